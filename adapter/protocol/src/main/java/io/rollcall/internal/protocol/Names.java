package io.rollcall.internal.protocol;

import java.util.Locale;

/** Names match in any case, and keep their declared spelling. */
public final class Names {
  public static final String OWN_CATALOG = "rollcall";

  /** The columns that a server puts before those of every live table start with this. */
  public static final String NODE_PREFIX = "node_";

  private Names() {}

  /** The form under which two spellings of one name are equal. */
  public static String fold(String name) {
    return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  /** The id of a table that nodes offer, which follows from its name. */
  public static String liveTableId(String schema, String table) {
    return fold(schema) + "." + fold(table);
  }
}
