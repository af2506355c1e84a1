package io.rollcall.internal.protocol;

import io.rollcall.internal.protocol.wire.OfferedTable;
import java.util.List;

/** A table as one node offers it, without {@code node_id} and {@code node_service}. */
public record TableSpec(
    String schema,
    String name,
    String remark,
    List<Column> columns,
    List<TableParameter> parameters) {
  public TableSpec {
    columns = List.copyOf(columns);
    parameters = List.copyOf(parameters);
  }

  public TableSpec(String schema, String name, String remark, List<Column> columns) {
    this(schema, name, remark, columns, List.of());
  }

  public boolean isFunction() {
    return !parameters.isEmpty();
  }

  /** Refuses a call that does not fit, and shows one that does. */
  public void checkArguments(List<String> arguments) {
    if (arguments.size() != parameters.size()) {
      throw isFunction()
          ? ErrorCode.UNKNOWN_FUNCTION.error(
              "%s is a function; call it as in %1$s('%s').",
              id(), String.join("', '", parameters.stream().map(TableParameter::example).toList()))
          : ErrorCode.WRONG_OBJECT.error("%s is a table, and takes no arguments.", id());
    }
    for (int i = 0; i < arguments.size(); i++) {
      if (parameters.get(i).watchTime()) {
        TableParameter.watchTime(arguments.get(i));
      }
    }
  }

  public OfferedTable toWire() {
    return OfferedTable.newBuilder()
        .setSchema(schema)
        .setName(name)
        .setRemark(remark)
        .addAllColumns(columns.stream().map(Column::toWire).toList())
        .addAllParameters(parameters.stream().map(TableParameter::toWire).toList())
        .build();
  }

  public String id() {
    return Names.liveTableId(schema, name);
  }
}
