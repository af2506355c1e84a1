package io.rollcall.internal.sql.create;

import io.rollcall.internal.catalog.Storage;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What holds for a new table in every engine. */
final class TableRules {
  private TableRules() {}

  /** Checks the names in the clauses, and respells them as the columns are declared. */
  static TableDescriptor checked(TableDescriptor table) {
    Set<String> names = new HashSet<>();
    for (Column column : table.columns()) {
      if (!names.add(Transaction.keyOfNew(column.name()))) {
        throw ErrorCode.DUPLICATE_COLUMN.error(
            "Table %s would have two columns named %s; rename one.", table.name(), column.name());
      }
    }
    Storage storage = table.storage();
    List<String> partitions = declared(table, storage.partitionColumns(), "PARTITIONED BY");
    if (partitions.size() == names.size()) {
      throw ErrorCode.INVALID_STATEMENT.error(
          "A table cannot be partitioned by all of its columns.");
    }
    Storage.Buckets buckets = storage.buckets();
    if (buckets != null) {
      buckets =
          new Storage.Buckets(
              declared(table, buckets.columns(), "CLUSTERED BY"),
              declared(table, buckets.sortColumns(), "SORTED BY"),
              buckets.count(),
              buckets.function());
      for (String column : partitions) {
        if (buckets.columns().contains(column) || buckets.sortColumns().contains(column)) {
          throw ErrorCode.INVALID_STATEMENT.error(
              "Column %s is a partition column, so it cannot also cluster or sort the buckets.",
              column);
        }
      }
    }
    return table.withStorage(storage.withPartitionColumns(partitions).withBuckets(buckets));
  }

  /** Rows that are to be dropped in time must have one, and be ours to drop. */
  static void checkKeep(TableDescriptor table) {
    Storage storage = table.storage();
    if (storage.timeline() == null) {
      return;
    }
    if (storage.readOnly()) {
      throw ErrorCode.WRONG_OBJECT.error(
          "A table over existing files takes no KEEP, since Rollcall only reads them.");
    }
    if (Timeline.timeColumnOf(table) < 0) {
      throw ErrorCode.INVALID_STATEMENT.error(
          "To keep snapshots, table %s needs a column snapshot_at TIMESTAMP WITH TIME ZONE.",
          table.name());
    }
    if (storage.parts().stream().anyMatch(part -> part.times() == null)) {
      throw ErrorCode.INVALID_STATEMENT.error(
          "Some rows of %s have no known snapshot_at; rewrite it with INSERT OVERWRITE, without those where it is NULL.",
          table.name());
    }
  }

  /** The declared spelling of columns that a clause names. */
  static List<String> declared(TableDescriptor table, List<String> columns, String clause) {
    Set<String> found = new LinkedHashSet<>();
    for (String column : columns) {
      int index = table.indexOf(column);
      if (index < 0) {
        throw ErrorCode.UNKNOWN_COLUMN.error(
            "%s names the column %s, which table %s does not have.", clause, column, table.name());
      }
      if (!found.add(table.columns().get(index).name())) {
        throw ErrorCode.DUPLICATE_COLUMN.error("%s names the column %s twice.", clause, column);
      }
    }
    return List.copyOf(found);
  }

  /** An append may repeat its table's clauses or leave them out, but not contradict them. */
  static void checkAppend(
      CreateTableAsSelect node, TableDescriptor table, UnaryOperator<TableDescriptor> engineRules) {
    Storage said = node.descriptor().storage();
    Storage own = table.storage();
    refuseIf(!node.engine().isEmpty() && !node.engine().equals(table.engine()), "USING", table);
    List<Column> listed = node.descriptor().columns();
    refuseIf(
        !listed.isEmpty() && !typesByName(listed).equals(typesByName(table.columns())),
        "list of columns",
        table);
    Storage spelled = checked(table.withStorage(said)).storage();
    refuseIf(
        !said.partitionColumns().isEmpty()
            && !spelled.partitionColumns().equals(own.partitionColumns()),
        "PARTITIONED BY",
        table);
    refuseIf(
        said.buckets() != null && !Objects.equals(spelled.buckets(), own.buckets()),
        "CLUSTERED BY",
        table);
    Timeline timeline = said.timeline();
    if (timeline != null) {
      checkKeep(table.withTimeline(timeline));
      refuseIf(
          timeline.schedule() == null
              && (own.timeline() == null
                  || !Objects.equals(own.timeline().keep(), timeline.keep())),
          "KEEP",
          table);
    }
    String location = said.location();
    refuseIf(location != null && own.location() == null, "LOCATION", table);
    if (location != null || !node.descriptor().options().isEmpty()) {
      // Only the engine knows which spellings of an option or a path mean the same.
      Map<String, String> options = new HashMap<>(table.options());
      options.putAll(node.descriptor().options());
      TableDescriptor asked = table.withOptions(options);
      TableDescriptor meant =
          engineRules.apply(location == null ? asked : asked.withStorage(own.at(location, false)));
      refuseIf(!Objects.equals(meant.storage().location(), own.location()), "LOCATION", table);
      refuseIf(!meant.options().equals(table.options()), "OPTIONS", table);
    }
  }

  private static Map<String, DataType> typesByName(List<Column> columns) {
    Map<String, DataType> types = new HashMap<>();
    columns.forEach(column -> types.put(Names.fold(column.name()), column.type()));
    return types;
  }

  private static void refuseIf(boolean differs, String clause, TableDescriptor table) {
    if (differs) {
      throw ErrorCode.INVALID_STATEMENT.error(
          "The statement's %s differs from that of %s, to which it would append; leave it out, or use OR REPLACE.",
          clause, table.name());
    }
  }
}
