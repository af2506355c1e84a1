package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.executor.rows.KeyTable;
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
  private final Accumulator accumulator;
  private final @Nullable KeyTable seen;
  private final Selection counted = new Selection();
  private final Selection seenNumbers = new Selection();
  private final LongVector groupColumn = new LongVector(DataType.BIGINT, 0);

  public RunningCall(AggregateCall call) {
    this.call = call;
    List<DataType> arguments = argumentTypes(call);
    accumulator =
        AggregateFunction.named(call.getFunction())
            .create(arguments, DataType.fromWire(call.getResultType()));
    seen =
        call.getDistinct()
            ? new KeyTable(Stream.concat(arguments.stream(), Stream.of(DataType.BIGINT)).toList())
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
      Vector truth = batch.column(call.getFilter());
      rows = counted.where(rows, row -> Selection.isTrue(truth, row));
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
    groupColumn.reset(rows.span());
    for (int i = 0; i < rows.count(); i++) {
      groupColumn.values()[rows.rows()[i]] = groups[rows.rows()[i]];
    }
    Vector[] key = Arrays.copyOf(inputs, inputs.length + 1);
    key[inputs.length] = groupColumn;
    return table.insertNew(rows.withColumns(key), seenNumbers, counted);
  }
}
