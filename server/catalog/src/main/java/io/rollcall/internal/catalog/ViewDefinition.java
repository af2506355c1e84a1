package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.Column;
import java.util.List;

/**
 * A view of our own. The views of a source are tables to us.
 *
 * @param sql the query, as it was written
 * @param path where the query's unqualified names are looked for
 * @param columnNames the names that were listed after the view's, or none
 * @param columns what the query gave when the view was created
 */
public record ViewDefinition(
    String id,
    TableName name,
    String sql,
    SchemaName path,
    List<String> columnNames,
    List<Column> columns)
    implements Definition {
  public ViewDefinition {
    columnNames = List.copyOf(columnNames);
    columns = List.copyOf(columns);
  }
}
