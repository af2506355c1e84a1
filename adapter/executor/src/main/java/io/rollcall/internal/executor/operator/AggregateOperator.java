package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.aggregate.Groups;
import io.rollcall.internal.executor.aggregate.RunningCall;
import io.rollcall.internal.executor.keys.KeyTable;
import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Aggregate;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A hash aggregate. A partial one that reaches its budget gives what it has and starts over, since
 * the merge accepts a group any number of times.
 */
public final class AggregateOperator implements BatchSource {
  /** What a new group may add for each key and call, while their arrays double. */
  private static final int BYTES_PER_PART = 64;

  private static final int RESULT_BYTES_AT_ONCE = 1 << 20;

  private final Intake input;
  private final Aggregate plan;
  private final List<DataType> keyTypes;
  private final Selection groupOfRow = new Selection();
  private final Selection tally = new Selection();
  private final Selection emitted = new Selection();
  private final Vector[] out;
  private KeyTable groups;
  private List<RunningCall> calls;
  private long held;
  private int groupCount;
  private int given;

  public AggregateOperator(
      BatchSource input, Aggregate plan, List<DataType> outputTypes, Resources resources) {
    this.plan = plan;
    keyTypes = outputTypes.subList(0, plan.getKeysCount());
    out = RowBuffer.vectors(outputTypes);
    groups = new KeyTable(keyTypes);
    calls = freshCalls();
    this.input =
        new Intake(input, resources.budget(), "An aggregate", plan.getPartial(), bytesPerRow());
  }

  @Override
  public @Nullable Batch next() {
    if (given == groupCount && !input.isExhausted()) {
      if (given > 0) {
        groups = new KeyTable(keyTypes);
        calls = freshCalls();
        given = 0;
      }
      consume();
    }
    return given == groupCount ? null : emit();
  }

  private List<RunningCall> freshCalls() {
    return plan.getCallsList().stream()
        .map(call -> new RunningCall(call, !keyTypes.isEmpty()))
        .toList();
  }

  private long bytesPerRow() {
    long bytes = BYTES_PER_PART * (1L + keyTypes.size());
    for (int c = 0; c < calls.size(); c++) {
      bytes += plan.getCalls(c).getDistinct() ? 2 * BYTES_PER_PART : BYTES_PER_PART;
      bytes += keyTypes.isEmpty() ? 0 : calls.get(c).accumulator().bytesPerGroup();
    }
    return bytes;
  }

  private void consume() {
    held = 0;
    for (Batch batch = input.next(0, false); batch != null; batch = input.next(held, true)) {
      // Twice the size, because the next batch may double every array.
      held = 2 * accept(batch);
    }
    groupCount = keyTypes.isEmpty() && !plan.getPartial() ? 1 : groups.size();
    calls.forEach(call -> call.accumulator().ensureGroups(groupCount));
  }

  private long accept(Batch batch) {
    Vector[] keys = new Vector[keyTypes.size()];
    Arrays.setAll(keys, k -> batch.column(plan.getKeys(k)));
    int[] groupNumbers = groupOfRow.array(batch.span());
    groups.insert(batch.withColumns(keys), groupNumbers);
    Groups grouped = Groups.of(batch, groupNumbers, groups.size(), tally);
    long bytes = groups.bytes();
    for (RunningCall call : calls) {
      call.accumulator().ensureGroups(groups.size());
      call.accept(batch, grouped);
      bytes += call.bytes();
    }
    return bytes;
  }

  /** How many groups to finish next. A result such as that of string_agg may exceed its state. */
  private int reserveResults() {
    int most = Math.min(Batch.MAX_ROWS, groupCount - given);
    int count = 0;
    long bytes = 0;
    for (; count < most && bytes < RESULT_BYTES_AT_ONCE; count++) {
      for (int c = 0; c < calls.size(); c++) {
        bytes += calls.get(c).accumulator().resultBytes(given + count);
      }
    }
    input.hold(held + Footprint.ofArray(bytes));
    return count;
  }

  private Batch emit() {
    int count = plan.getPartial() ? Math.min(Batch.MAX_ROWS, groupCount - given) : reserveResults();
    int[] chosen = emitted.array(count);
    Selection.fillFrom(given, count, chosen);
    int column = 0;
    for (Vector key : groups.keys()) {
      RowBuffer.gather(key, chosen, 0, count, out[column++]);
    }
    for (RunningCall call : calls) {
      if (plan.getPartial()) {
        for (Vector state : call.accumulator().state()) {
          RowBuffer.gather(state, chosen, 0, count, out[column++]);
        }
      } else {
        finish(call, count, out[column++]);
      }
    }
    given += count;
    return Batch.of(out, count);
  }

  private void finish(RunningCall call, int count, Vector values) {
    values.reset(count);
    for (int i = 0; i < count; i++) {
      call.accumulator().finish(given + i, values, i);
    }
  }

  @Override
  public void close() {
    input.close();
  }
}
