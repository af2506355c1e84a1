package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.Names;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that planning needs to know of a table. A plan holds for as long as its descriptors are
 * equal.
 *
 * @param id what a fragment calls the table
 * @param engine the name of the {@link Engine} that reads it; empty means {@link #DEFAULT_ENGINE}
 * @param clashes for each column that no statement can use, the sentence that says why
 * @param placementColumns how many leading columns say where a row lives, so that conditions on
 *     them alone choose what is read
 * @param options whatever else the engine needs to know of the table
 * @param storage where and how a stored table keeps its rows
 */
public record TableDescriptor(
    String id,
    TableName name,
    String engine,
    String remark,
    List<Column> columns,
    Map<String, String> clashes,
    int placementColumns,
    Map<String, String> options,
    Storage storage)
    implements Definition {
  public static final String DEFAULT_ENGINE = "parquet";

  public TableDescriptor {
    engine = engine.isEmpty() ? DEFAULT_ENGINE : engine;
    columns = List.copyOf(columns);
    clashes = Map.copyOf(clashes);
    options = Map.copyOf(options);
  }

  public TableDescriptor(
      String id,
      TableName name,
      String engine,
      String remark,
      List<Column> columns,
      Map<String, String> clashes,
      int placementColumns) {
    this(id, name, engine, remark, columns, clashes, placementColumns, Map.of());
  }

  public TableDescriptor(
      String id,
      TableName name,
      String engine,
      String remark,
      List<Column> columns,
      Map<String, String> clashes,
      int placementColumns,
      Map<String, String> options) {
    this(id, name, engine, remark, columns, clashes, placementColumns, options, Storage.NONE);
  }

  /** The position of the column with that name, in any case, or -1. */
  public int indexOf(String column) {
    return columns.stream()
        .map(each -> Names.fold(each.name()))
        .toList()
        .indexOf(Names.fold(column));
  }

  public TableDescriptor withIdentity(String newId, TableName newName) {
    return new TableDescriptor(
        newId, newName, engine, remark, columns, clashes, placementColumns, options, storage);
  }

  public TableDescriptor withColumns(List<Column> others) {
    return new TableDescriptor(
        id, name, engine, remark, others, clashes, placementColumns, options, storage);
  }

  public TableDescriptor withOptions(Map<String, String> others) {
    return new TableDescriptor(
        id, name, engine, remark, columns, clashes, placementColumns, others, storage);
  }

  public TableDescriptor withStorage(Storage other) {
    return new TableDescriptor(
        id, name, engine, remark, columns, clashes, placementColumns, options, other);
  }

  public TableDescriptor withTimeline(@Nullable Timeline timeline) {
    return withStorage(storage.withTimeline(timeline));
  }

  public TableDescriptor withParts(List<Part> parts) {
    return withStorage(storage.withParts(parts));
  }
}
