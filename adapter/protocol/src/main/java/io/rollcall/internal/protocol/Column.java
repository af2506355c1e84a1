package io.rollcall.internal.protocol;

import io.rollcall.internal.protocol.wire.ColumnSpec;
import java.util.List;

/** A column of a table. The remark, which may be empty, is what tools show beside it. */
public record Column(String name, DataType type, String remark) {
  public Column(String name, DataType type) {
    this(name, type, "");
  }

  public static Column fromWire(ColumnSpec spec) {
    return new Column(spec.getName(), DataType.fromWire(spec.getType()), spec.getRemark());
  }

  public static List<DataType> types(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }

  public ColumnSpec toWire() {
    return ColumnSpec.newBuilder().setName(name).setType(type.toWire()).setRemark(remark).build();
  }
}
