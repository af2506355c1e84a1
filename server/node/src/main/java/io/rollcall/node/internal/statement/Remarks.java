package io.rollcall.node.internal.statement;

/** The remarks of the columns that the tables of statements share. */
final class Remarks {
  static final String DB =
      "The observed data source, the database in a log, or the schema of a Rollcall statement";
  static final String DIGEST =
      "The same for statements that differ only in constants, spacing, case or the lengths of lists";
  static final String QUERY = "Its text, with ? for each literal unless the node keeps literals";
  static final String FEED = "server, application or log";

  private Remarks() {}
}
