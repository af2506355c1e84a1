package io.rollcall.internal.sql.create;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.sql.plan.Explanation;
import io.rollcall.internal.sql.plan.Plan;
import io.rollcall.internal.sql.schema.CreateText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A write that has passed every check, and has not begun. */
public final class PlannedWrite {
  private final TableName name;
  private final SaveMode mode;
  private final @Nullable Destination destination;
  private final Rows rows;

  /** What is written. The plan is null if there is no query, or only VALUES. */
  record Rows(@Nullable Plan plan, long listed, Supplier<BatchSource> start) {
    static final Rows NONE = new Rows(null, 0, () -> BatchSource.of(List.of()));
  }

  /** Without a destination, the table exists and the statement is to leave it alone. */
  PlannedWrite(TableName name, SaveMode mode, @Nullable Destination destination, Rows rows) {
    this.name = name;
    this.mode = mode;
    this.destination = destination;
    this.rows = rows;
  }

  /** Whether it would have appended, had the table been there when it was planned. */
  public boolean createsToAppend() {
    return mode == SaveMode.APPEND && destination != null && !destination.exists();
  }

  /** Gives the number of rows written. The action runs when the last has been read. */
  public long run(Runnable afterReading, Execution execution) {
    return destination == null
        ? 0
        : destination.write(() -> rows.start.get().closing(afterReading), execution);
  }

  /** The rows of EXPLAIN: this node above its query's plan. */
  public List<List<@Nullable Object>> explain() {
    List<List<@Nullable Object>> query =
        rows.plan == null ? List.of() : Explanation.rows(rows.plan, null);
    List<List<@Nullable Object>> lines = new ArrayList<>();
    lines.add(
        Arrays.asList(
            destination != null && destination.inserts() ? "Insert" : "CreateTableAsSelect",
            query.isEmpty() ? Long.valueOf(rows.listed) : query.get(0).get(1),
            "root",
            info()));
    for (List<@Nullable Object> line : query) {
      List<@Nullable Object> indented = new ArrayList<>(line);
      indented.set(0, (lines.size() == 1 ? "└─" : "  ") + line.get(0));
      lines.add(indented);
    }
    return lines;
  }

  private String info() {
    String head = name + ", mode " + mode.name().toLowerCase(Locale.ROOT);
    return destination == null
        ? head + ": it exists, so nothing runs"
        : head + ", " + CreateText.definition(destination.table());
  }
}
