package io.rollcall.internal.catalog;

/** What a write does about a table that has its name already. */
public enum SaveMode {
  ERROR_IF_EXISTS,
  IGNORE,
  OVERWRITE,
  APPEND
}
