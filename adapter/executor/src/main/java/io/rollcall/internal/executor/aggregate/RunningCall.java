package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.executor.keys.KeyTable;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.AggregateCall;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call of an aggregate operator at work: it picks the rows that count, and accumulates them.
 */
public final class RunningCall {
  private final AggregateCall call;
  private final boolean hasGroups;
  private final Accumulator accumulator;
  private final @Nullable KeyTable seen;
  private final Selection counted = new Selection();
  private final Selection seenNumbers = new Selection();
  private final LongVector groupColumn = new LongVector(DataType.BIGINT, 0);

  public RunningCall(AggregateCall call, boolean hasGroups) {
    this.hasGroups = hasGroups;
    this.call = call;
    List<DataType> arguments = argumentTypes(call);
    accumulator =
        AggregateFunction.named(call.getFunction())
            .create(arguments, DataType.fromWire(call.getResultType()));
    seen =
        call.getDistinct()
            ? new KeyTable(
                Stream.concat(
                        arguments.stream(), hasGroups ? Stream.of(DataType.BIGINT) : Stream.empty())
                    .toList())
            : null;
  }

  public static List<DataType> argumentTypes(AggregateCall call) {
    return call.getArgumentTypesList().stream().map(DataType::fromWire).toList();
  }

  public Accumulator accumulator() {
    return accumulator;
  }

  public long bytes() {
    return accumulator.bytes() + (seen == null ? 0 : seen.bytes());
  }

  /** The groups are indexed by row, and the accumulator has room for them. */
  public void accept(Batch batch, int[] groups) {
    accept(batch, new Groups(batch, groups, Integer.MAX_VALUE, false, counted));
  }

  public void accept(Batch batch, Groups grouped) {
    int[] groups = grouped.byRow();
    Vector[] inputs = new Vector[call.getInputsCount()];
    Arrays.setAll(inputs, i -> batch.column(call.getInputs(i)));
    Batch rows = batch;
    if (call.hasFilter()) {
      rows = counted.whereTrue(rows, batch.column(call.getFilter()));
    }
    int skipping = call.getMerge() ? 1 : accumulator.nullSkippingArguments();
    for (int i = 0; i < Math.min(skipping, inputs.length); i++) {
      rows = counted.withoutNulls(rows, inputs[i]);
    }
    if (seen != null) {
      rows = firstSightings(seen, rows, inputs, groups);
    }
    if (rows.count() == 0) {
      return;
    }
    if (call.getMerge()) {
      accumulator.merge(inputs, rows.rows(), rows.count(), groups);
      return;
    }
    if (accumulator instanceof Count counting) {
      grouped.count(rows, counting.counts());
    }
    if (grouped.isSingle()) {
      accumulator.addToOneGroup(inputs, rows.rows(), rows.count(), groups);
    } else {
      accumulator.add(inputs, rows.rows(), rows.count(), groups);
    }
  }

  private Batch firstSightings(KeyTable table, Batch rows, Vector[] inputs, int[] groups) {
    Vector[] key = inputs;
    if (hasGroups) {
      groupColumn.reset(rows.span());
      widen(groups, rows.rows(), rows.count(), groupColumn.values());
      key = Arrays.copyOf(inputs, inputs.length + 1);
      key[inputs.length] = groupColumn;
    }
    return table.insert(rows.withColumns(key), seenNumbers.array(rows.span()));
  }

  private static void widen(int[] groups, int[] rows, int count, long[] into) {
    for (int i = 0; i < count; i++) {
      into[rows[i]] = groups[rows[i]];
    }
  }
}
