package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.aggregate.Groups;
import io.rollcall.internal.executor.aggregate.RunningCall;
import io.rollcall.internal.executor.rows.KeyTable;
import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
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
  private final BatchSource input;
  private final Aggregate plan;
  private final List<DataType> keyTypes;
  private final MemoryBudget.Reservation memory;
  private final Resources resources;
  private final Selection groupOfRow = new Selection();
  private final Selection tally = new Selection();
  private final Selection emitted = new Selection();
  private final Vector[] out;
  private KeyTable groups;
  private List<RunningCall> calls;
  private boolean exhausted;
  private int groupCount;
  private int given;

  public AggregateOperator(
      BatchSource input, Aggregate plan, List<DataType> outputTypes, Resources resources) {
    this.input = input;
    this.plan = plan;
    keyTypes = outputTypes.subList(0, plan.getKeysCount());
    memory = resources.budget().reserve("An aggregate");
    this.resources = resources;
    out = RowBuffer.vectors(outputTypes);
    groups = new KeyTable(keyTypes);
    calls = freshCalls();
  }

  @Override
  public @Nullable Batch next() {
    if (given == groupCount && !exhausted) {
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
    return plan.getCallsList().stream().map(RunningCall::new).toList();
  }

  private void consume() {
    for (Batch batch = input.next(); batch != null; batch = input.next()) {
      // Twice the size, because the next batch may double every array.
      if (!resources.hold(memory, 2 * accept(batch), plan.getPartial())) {
        groupCount = groups.size();
        return;
      }
    }
    input.close();
    exhausted = true;
    groupCount = keyTypes.isEmpty() && !plan.getPartial() ? 1 : groups.size();
    calls.forEach(call -> call.accumulator().ensureGroups(groupCount));
  }

  private long accept(Batch batch) {
    Vector[] keys = new Vector[keyTypes.size()];
    Arrays.setAll(keys, k -> batch.column(plan.getKeys(k)));
    int[] groupNumbers = groupOfRow.array(batch.span());
    boolean single = groups.insert(batch.withColumns(keys), groupNumbers);
    Groups grouped = new Groups(batch, groupNumbers, groups.size(), single, tally);
    long bytes = groups.bytes();
    for (RunningCall call : calls) {
      call.accumulator().ensureGroups(groups.size());
      call.accept(batch, grouped);
      bytes += call.bytes();
    }
    return bytes;
  }

  private Batch emit() {
    int count = Math.min(Batch.MAX_ROWS, groupCount - given);
    int[] chosen = emitted.array(count);
    for (int i = 0; i < count; i++) {
      chosen[i] = given + i;
    }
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
        Vector values = out[column++];
        values.reset(count);
        for (int i = 0; i < count; i++) {
          call.accumulator().finish(given + i, values, i);
        }
      }
    }
    given += count;
    return Batch.of(out, count);
  }

  @Override
  public void close() {
    input.close();
    memory.close();
  }
}
