package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Expression;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Each input row once for each value of some series, which go in step and become further columns.
 *
 * @param keepsEmpty whether a row without any values stays, with NULLs
 */
public record Expand(PlanNode input, List<Series> series, boolean keepsEmpty, PlanOutput output)
    implements PlanNode {
  static final int GUESSED_VALUES = 20;
  private static final int BATCH_BYTES = 1 << 20;

  public static Expand of(PlanNode input, List<Series> series, boolean keepsEmpty) {
    PlanOutput given = input.output();
    PlanOutput added =
        new PlanOutput(
            series.stream().map(each -> each.source().name().toLowerCase(Locale.ROOT)).toList(),
            series.stream().map(Series::type).toList(),
            0);
    return new Expand(
        input, series, keepsEmpty, given.concat(added, given.rows() * GUESSED_VALUES));
  }

  /** The same over another input, to which the mapping leads the arguments. */
  public Expand over(PlanNode other, UnaryOperator<Expression> mapping) {
    return of(
        other,
        series.stream()
            .map(
                each ->
                    new Series(
                        each.source(),
                        each.arguments().stream().map(mapping).toList(),
                        each.type()))
            .toList(),
        keepsEmpty);
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public List<Expression> expressions() {
    return series.stream().flatMap(each -> each.arguments().stream()).toList();
  }

  @Override
  public String label() {
    return "Expand";
  }

  @Override
  public String info() {
    return series.stream()
        .map(each -> each.text(input.output().names()))
        .collect(Collectors.joining(", "));
  }

  @Override
  public BatchSource open(PlanRun run) {
    return run.compiling(compile -> new Rows(this, run, compile));
  }

  private static final class Rows implements BatchSource {
    private final Expand plan;
    private final ZoneId zone;
    private final List<List<Evaluator>> arguments = new ArrayList<>();
    private final Vector[] columns;
    private final int width;
    private final BatchSource input;
    private final MemoryBudget.Reservation memory;
    private int[] origins = new int[16];
    private List<List<Vector>> given = List.of();
    private List<Iterator<?>> values = List.of();
    private @Nullable Batch batch;
    private int position;
    private long ordinal;

    Rows(Expand plan, PlanRun run, PlanRun.Compile compile) {
      this.plan = plan;
      zone = run.zone();
      List<DataType> types = plan.input.output().types();
      width = types.size();
      plan.series.forEach(
          each ->
              arguments.add(
                  each.arguments().stream().map(value -> compile.over(value, types)).toList()));
      columns = plan.output.types().stream().map(type -> Vector.of(type, 0)).toArray(Vector[]::new);
      input = run.open(plan.input);
      memory = run.resources().budget().reserve("The rows of a function");
    }

    @Override
    public @Nullable Batch next() {
      while (true) {
        if (batch == null || position == batch.count()) {
          Batch next = input.next();
          if (next == null) {
            return null;
          }
          given =
              arguments.stream()
                  .map(each -> each.stream().map(value -> value.evaluate(next)).toList())
                  .toList();
          batch = next;
          position = 0;
        }
        int count = fill(batch);
        if (count > 0) {
          for (int c = 0; c < width; c++) {
            columns[c].reset(count);
            columns[c].gather(0, batch.column(c), origins, 0, count);
          }
          return Batch.of(columns, count);
        }
      }
    }

    /** Fills the series' columns, until the input's batch ends or theirs is full. */
    private int fill(Batch rows) {
      Arrays.stream(columns, width, columns.length).forEach(column -> column.reset(origins.length));
      int count = 0;
      long bytes = 0;
      while (position < rows.count() && count < Batch.MAX_ROWS && bytes < BATCH_BYTES) {
        int row = rows.rows()[position];
        if (ordinal == 0) {
          values = start(row);
        }
        boolean more = values.stream().anyMatch(Iterator::hasNext);
        if (more || (ordinal == 0 && plan.keepsEmpty)) {
          origins = count < origins.length ? origins : Arrays.copyOf(origins, 2 * count);
          origins[count] = row;
          bytes = put(count++, more);
        }
        ordinal = more ? ordinal + 1 : 0;
        position += more ? 0 : 1;
      }
      memory.resize(bytes);
      return count;
    }

    /** Gives the size of the series' columns. */
    private long put(int at, boolean numbered) {
      long bytes = 0;
      for (int s = 0; s < values.size(); s++) {
        Vector column = columns[width + s];
        boolean counts = numbered && plan.series.get(s).source() == Series.Source.ORDINALITY;
        column.ensureCapacity(origins.length);
        column.set(
            at,
            counts
                ? Long.valueOf(ordinal + 1)
                : values.get(s).hasNext() ? values.get(s).next() : null);
        bytes += column.bytes();
      }
      return bytes;
    }

    private List<Iterator<?>> start(int row) {
      List<Iterator<?>> started = new ArrayList<>();
      for (List<Vector> vectors : given) {
        List<Object> known = new ArrayList<>();
        vectors.forEach(vector -> Optional.ofNullable(vector.get(row)).ifPresent(known::add));
        started.add(
            known.size() < vectors.size()
                ? Collections.emptyIterator()
                : plan.series.get(started.size()).values(known, zone));
      }
      return started;
    }

    @Override
    public void close() {
      input.close();
      memory.close();
    }
  }
}
