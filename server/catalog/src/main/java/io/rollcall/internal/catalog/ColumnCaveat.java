package io.rollcall.internal.catalog;

/**
 * A use of a column whose answer may not be what its user means, as where text stands in for a type
 * that we lack. An engine puts the warning among a table's options, and the planner gives it.
 */
public enum ColumnCaveat {
  ORDERED,
  /** For equality. */
  COMPARED;

  private static final String PREFIX = "caveat.";

  public static boolean anyIn(TableDescriptor table) {
    return table.options().keySet().stream().anyMatch(key -> key.startsWith(PREFIX));
  }

  /** The option that holds a column's warning. */
  public String key(String column) {
    return PREFIX + name() + "." + column;
  }
}
