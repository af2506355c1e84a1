package io.rollcall.internal.engines;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.TableSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Joins what several nodes say of one table into one definition. */
final class TableUnion {
  static final List<Column> NODE_COLUMNS =
      List.of(
          new Column("node_id", DataType.VARCHAR, "The node that holds the row"),
          new Column("node_service", DataType.VARCHAR, "The service that the node belongs to"));

  private static final int NAMED_IN_A_CLASH = 3;

  private final Map<String, Column> firstSeen = new LinkedHashMap<>();
  private final Map<String, Map<DataType, List<String>>> holdersByType = new HashMap<>();
  private @Nullable TableSpec first;

  void add(String holder, TableSpec spec) {
    if (first == null) {
      first = spec;
    }
    for (Column column : spec.columns()) {
      String key = Names.fold(column.name());
      firstSeen.putIfAbsent(key, column);
      holdersByType
          .computeIfAbsent(key, unused -> new LinkedHashMap<>())
          .computeIfAbsent(column.type(), unused -> new ArrayList<>())
          .add(holder);
    }
  }

  /** Empty if nothing was added. */
  Optional<TableDescriptor> descriptor() {
    if (first == null) {
      return Optional.empty();
    }
    TableName name = LocalEngine.nameOf(first);
    List<Column> columns = new ArrayList<>(NODE_COLUMNS);
    Map<String, String> clashes = new HashMap<>();
    firstSeen.forEach(
        (key, column) -> {
          Map<DataType, List<String>> holders = requireNonNull(holdersByType.get(key));
          Optional<DataType> widest = widest(holders.keySet());
          columns.add(new Column(column.name(), widest.orElse(column.type()), column.remark()));
          if (widest.isEmpty()) {
            clashes.put(column.name(), describeClash(name, column, holders));
          }
        });
    return Optional.of(
        new TableDescriptor(
            first.id(),
            name,
            LiveEngine.NAME,
            first.remark(),
            columns,
            clashes,
            NODE_COLUMNS.size()));
  }

  private static Optional<DataType> widest(Set<DataType> types) {
    Optional<DataType> widest = types.stream().findFirst();
    for (DataType type : types) {
      widest = widest.flatMap(sofar -> wider(sofar, type));
    }
    return widest;
  }

  /** The type that holds the values of both; empty if they clash. */
  static Optional<DataType> wider(DataType one, DataType other) {
    if (one.equals(other)) {
      return Optional.of(one);
    }
    if (one.kind() == Kind.TIMESTAMP && other.kind() == Kind.TIMESTAMP) {
      // An older node offers a LocalDateTime as a moment in UTC.
      return Optional.of(DataType.LOCAL_TIMESTAMP);
    }
    return one.kind().isNumeric() && other.kind().isNumeric()
        ? Optional.of(one.widen(other))
        : Optional.empty();
  }

  private static String describeClash(
      TableName table, Column column, Map<DataType, List<String>> holders) {
    StringJoiner sides = new StringJoiner(" but ");
    holders.forEach(
        (type, names) -> {
          int named = Math.min(NAMED_IN_A_CLASH, names.size());
          String others = names.size() > named ? " and " + (names.size() - named) + " more" : "";
          sides.add(type + " on " + String.join(", ", names.subList(0, named)) + others);
        });
    return "Column '" + column.name() + "' of " + table + " is " + sides + ".";
  }
}
