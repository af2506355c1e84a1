package io.rollcall.internal.catalog;

/** What is known of a table or view without its definition. The remark may be empty. */
public record TableEntry(TableName name, boolean view, String remark) {
  public static TableEntry table(TableName name) {
    return new TableEntry(name, false, "");
  }

  /** Whether it is one of the tables of information_schema. */
  public boolean isSystem() {
    return name.schema().equals(InformationTable.SCHEMA);
  }
}
