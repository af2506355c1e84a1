package io.rollcall.internal.catalog.store;

import com.google.protobuf.InvalidProtocolBufferException;
import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.catalog.store.format.StoredColumn;
import io.rollcall.internal.catalog.store.format.StoredTable;
import io.rollcall.internal.catalog.store.format.StoredView;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Definitions to and from the messages of definition.proto. */
final class Definitions {
  private Definitions() {}

  static byte[] encode(TableDescriptor table) {
    return Storages.encode(table.storage())
        .setEngine(table.engine())
        .addAllColumns(encode(table.columns()))
        .putAllOptions(table.options())
        .build()
        .toByteArray();
  }

  static byte[] encode(ViewDefinition view) {
    return StoredView.newBuilder()
        .setSql(view.sql())
        .setCatalog(view.path().catalog())
        .setSchema(view.path().schema())
        .addAllColumnNames(view.columnNames())
        .addAllColumns(encode(view.columns()))
        .build()
        .toByteArray();
  }

  private static List<StoredColumn> encode(List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                StoredColumn.newBuilder()
                    .setName(column.name())
                    .setTypeSpec(column.type().toWire().toByteString())
                    .setRemark(column.remark())
                    .build())
        .toList();
  }

  static Definition decode(StoredEntry entry, byte[] bytes) {
    try {
      if (entry.view()) {
        StoredView view = StoredView.parseFrom(bytes);
        return new ViewDefinition(
            entry.id(),
            entry.name(),
            view.getSql(),
            new SchemaName(view.getCatalog(), view.getSchema()),
            view.getColumnNamesList(),
            decode(view.getColumnsList()));
      }
      StoredTable table = StoredTable.parseFrom(bytes);
      return new TableDescriptor(
          entry.id(),
          entry.name(),
          table.getEngine(),
          entry.remark(),
          decode(table.getColumnsList()),
          Map.of(),
          0,
          table.getOptionsMap(),
          Storages.decode(table));
    } catch (InvalidProtocolBufferException | IllegalArgumentException | RollcallException e) {
      return new Definition.Unreadable(
          entry.name(),
          ErrorCode.STORE_FAILURE,
          "The stored definition of " + entry.name() + " is damaged; drop it and create it again.");
    }
  }

  private static List<Column> decode(List<StoredColumn> stored)
      throws InvalidProtocolBufferException {
    if (stored.isEmpty()) {
      throw new IllegalArgumentException("no columns");
    }
    List<Column> columns = new ArrayList<>();
    for (StoredColumn column : stored) {
      DataType type =
          column.getType().isEmpty()
              ? DataType.fromWire(TypeSpec.parseFrom(column.getTypeSpec()))
              : new DataType(
                  Kind.valueOf(column.getType()), column.getPrecision(), column.getScale());
      columns.add(new Column(column.getName(), type, column.getRemark()));
    }
    return columns;
  }
}
