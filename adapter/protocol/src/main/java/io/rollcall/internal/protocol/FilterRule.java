package io.rollcall.internal.protocol;

/** One rule of a {@link TableFilter}. */
record FilterRule(
    String text, boolean admits, NamePattern catalog, NamePattern schema, NamePattern table) {
  boolean matchesSchema(String catalogName, String schemaName) {
    return catalog.matches(catalogName) && schema.matches(schemaName);
  }
}
