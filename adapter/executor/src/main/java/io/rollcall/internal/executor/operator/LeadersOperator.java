package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.keys.KeyTable;
import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.rows.RankBars;
import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.executor.rows.RowOrder;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Leaders;
import io.rollcall.internal.protocol.wire.SortKey;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first few rows of each partition. Most rows are turned away by the rank of their first
 * key, or by the last of their partition; the others are sorted out when they have doubled. Where
 * it reaches its budget, it gives what it has and starts over.
 */
public final class LeadersOperator implements BatchSource {
  private final Intake input;
  private final List<DataType> types;
  private final Leaders plan;
  private final long places;
  private final Resources resources;
  private final RowOrder order;
  private final RowOrder partitionAndOrder;
  private final Selection groupOfRow = new Selection();
  private final Selection chosen = new Selection();
  private final LongVector groupColumn = new LongVector(DataType.BIGINT, 0);
  private final Vector[] out;
  private Round round;
  private int given;

  /** What is held between two starts. */
  private final class Round {
    final KeyTable groups = new KeyTable(plan.getPartitionList().stream().map(types::get).toList());

    /** With a further column, the number of the row's partition. */
    final RowBuffer rows =
        new RowBuffer(Stream.concat(types.stream(), Stream.of(DataType.BIGINT)).toList());

    final RankBars bars = new RankBars(plan.getOrderList(), places);

    /** By partition, the row that took its last place when they were sorted, plus one. */
    int[] last = {};

    int sorted;

    long bytes() {
      return rows.bytes()
          + 2 * (groups.bytes() + bars.bytes() + (long) Integer.BYTES * last.length);
    }
  }

  public LeadersOperator(
      BatchSource input, List<DataType> types, Leaders plan, long places, Resources resources) {
    this.types = types;
    this.plan = plan;
    this.places = places;
    this.resources = resources;
    order = new RowOrder(plan.getOrderList());
    SortKey partition = SortKey.newBuilder().setColumn(types.size()).build();
    partitionAndOrder =
        new RowOrder(Stream.concat(Stream.of(partition), plan.getOrderList().stream()).toList());
    out = RowBuffer.vectors(types);
    round = new Round();
    long bytesPerRow =
        2L * Footprint.CELL * (types.size() + 2 * plan.getPartitionCount() + 2)
            + 2 * round.bars.bytesPerPartition();
    this.input = new Intake(input, resources.budget(), "The first rows", true, bytesPerRow);
  }

  @Override
  public @Nullable Batch next() {
    if (given == round.rows.size() && !input.isExhausted()) {
      round = new Round();
      given = 0;
      for (Batch batch = input.next(0, false);
          batch != null;
          batch = input.next(round.bytes(), true)) {
        accept(batch);
      }
      sortOut();
    }
    int count = Math.min(Batch.MAX_ROWS, round.rows.size() - given);
    if (count == 0) {
      return null;
    }
    int[] rows = chosen.array(count);
    Selection.fillFrom(given, count, rows);
    for (int c = 0; c < out.length; c++) {
      RowBuffer.gather(round.rows.columns()[c], rows, 0, count, out[c]);
    }
    given += count;
    return Batch.of(out, count);
  }

  private void accept(Batch batch) {
    Vector[] keys = new Vector[plan.getPartitionCount()];
    Arrays.setAll(keys, k -> batch.column(plan.getPartition(k)));
    int[] groups = groupOfRow.array(batch.span());
    round.groups.insert(batch.withColumns(keys), groups);
    int[] rows = chosen.array(batch.count());
    Batch contenders = round.bars.raise(batch, groups, round.groups.size(), rows);
    groupColumn.reset(batch.span());
    Vector[] columns = Arrays.copyOf(batch.columns(), types.size() + 1);
    columns[types.size()] = groupColumn;
    int count = beforeTheLast(contenders, groups, rows);
    round.rows.append(batch.withColumns(columns).select(rows, count));
    if (round.rows.size() >= 2 * round.sorted + Batch.MAX_ROWS) {
      sortOut();
    }
  }

  private int beforeTheLast(Batch batch, int[] groups, int[] kept) {
    int most = plan.getTies() ? 0 : -1;
    int count = 0;
    for (int i = 0; i < batch.count(); i++) {
      int row = batch.rows()[i];
      int last = groups[row] < round.last.length ? round.last[groups[row]] - 1 : -1;
      if (last < 0 || order.compare(batch.columns(), row, round.rows.columns(), last) <= most) {
        groupColumn.values()[row] = groups[row];
        kept[count++] = row;
      }
    }
    return count;
  }

  private void sortOut() {
    RowBuffer buffer = round.rows;
    int[] rows = new int[buffer.size()];
    buffer.retain(rows, round.bars.reaching(buffer.columns(), partitions(), buffer.size(), rows));
    rows = partitionAndOrder.sort(buffer, resources.cancellation());
    round.last = new int[round.groups.size()];
    buffer.retain(rows, keepFirst(rows, partitions()));
    round.sorted = buffer.size();
  }

  private long[] partitions() {
    return ((LongVector) round.rows.columns()[types.size()]).values();
  }

  /** Narrows the sorted rows in place, and returns how many are left. */
  private int keepFirst(int[] rows, long[] partitions) {
    Vector[] columns = round.rows.columns();
    int count = 0;
    long place = 0;
    for (int row : rows) {
      place = count > 0 && partitions[row] == partitions[rows[count - 1]] ? place + 1 : 1;
      if (place <= places
          || (plan.getTies() && order.compare(columns, row, columns, rows[count - 1]) == 0)) {
        rows[count++] = row;
      }
      if (place == places) {
        round.last[(int) partitions[row]] = count;
      }
    }
    return count;
  }

  @Override
  public void close() {
    input.close();
  }
}
