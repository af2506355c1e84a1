package io.rollcall.internal.catalog;

/** What is known of a table or view without its definition. The remark may be empty. */
public record TableEntry(TableName name, boolean view, String remark) {
  public static TableEntry table(TableName name) {
    return new TableEntry(name, false, "");
  }
}
