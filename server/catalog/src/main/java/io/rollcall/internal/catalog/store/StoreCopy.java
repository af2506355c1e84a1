package io.rollcall.internal.catalog.store;

import static java.util.stream.Collectors.joining;

import io.rollcall.internal.catalog.TableDescriptor;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a store held at one moment, apart from what concerns the servers that were running. */
public final class StoreCopy {
  /** Each before those that refer to it. */
  private static final List<String> COPIED =
      List.of(
          "rollcall_schemas",
          "rollcall_tables",
          "rollcall_old_views",
          "rollcall_jobs",
          "rollcall_alerts",
          "rollcall_node_events");

  private final Map<String, List<List<@Nullable Object>>> rows = new LinkedHashMap<>();

  /** Nothing changes while it is taken. */
  public StoreCopy(Store store) {
    store.apply(
        change ->
            COPIED.forEach(
                table ->
                    rows.put(
                        table,
                        change.query("SELECT * FROM " + table, List.of(), StoreCopy::values))));
  }

  /** Makes a store in SQLite, with every job paused, and gives the tables that it defines. */
  public List<TableDescriptor> writeTo(Path folder) {
    try (Store copy = Store.inFolder(folder)) {
      return copy.change(
          change -> {
            change.update("DELETE FROM rollcall_schemas");
            rows.forEach((table, all) -> all.forEach(row -> insert(change, table, row)));
            change.jobs().all().forEach(job -> change.jobs().put(job.withPaused(true)));
            return change.tableIds(0).stream().flatMap(id -> change.table(id).stream()).toList();
          });
    }
  }

  private static List<@Nullable Object> values(ResultSet row) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>();
    for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
      values.add(row.getObject(column));
    }
    return values;
  }

  private static void insert(Transaction store, String table, List<@Nullable Object> row) {
    String places = row.stream().map(value -> value == null ? "NULL" : "?").collect(joining(", "));
    store.update(
        "INSERT INTO " + table + " VALUES (" + places + ")",
        row.stream().filter(Objects::nonNull).toArray());
  }
}
