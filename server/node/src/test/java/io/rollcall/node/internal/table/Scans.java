package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads tables as a fragment's scan does. */
public final class Scans {
  private Scans() {}

  public static ScanContext context() {
    return new ScanContext(new MemoryBudget(64 << 20, "raise it"));
  }

  /** Reads the named columns, or all if none is named. */
  public static List<List<Object>> rows(NodeTable table, ScanContext context, String... columns) {
    List<String> names = table.spec().columns().stream().map(Column::name).toList();
    int[] positions =
        (columns.length == 0 ? names.stream() : Stream.of(columns))
            .mapToInt(names::indexOf)
            .toArray();
    try (TableScan scan = table.scan(positions, context)) {
      return drain(scan);
    }
  }

  public static List<List<Object>> rows(NodeTable table, String... columns) {
    return rows(table, context(), columns);
  }

  static List<List<Object>> drain(TableScan scan) {
    List<List<Object>> rows = new ArrayList<>();
    for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
      for (int i = 0; i < batch.count(); i++) {
        rows.add(batch.values(i));
      }
    }
    return rows;
  }

  static TableLayout layout(Class<?> type) {
    return new TableLayout("app", "t", "", ClassFields.of(type));
  }
}
