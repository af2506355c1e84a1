package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds its right input and streams its left, which it opens only then, lest nodes stand waiting.
 */
public final class HashJoin implements BatchSource {
  private final Plan plan;
  private final Supplier<BatchSource> leftOpener;
  private final BatchSource right;
  private final Cancellation cancellation;
  private final MemoryBudget.Reservation memory;
  private final JoinTable table;
  private final Vector[] pairs;
  private final int[] leftRows = new int[Batch.MAX_ROWS];
  private final int[] rightRows = new int[Batch.MAX_ROWS];
  private final int[] candidate = new int[Batch.MAX_ROWS];
  private final Selection selection = new Selection();
  private final BitSet matchedLeft = new BitSet();
  private final BitSet matchedRight = new BitSet();
  private @Nullable BatchSource left;
  private @Nullable Batch probe;
  private int position;
  private int mostPairs;
  private boolean leftExhausted;
  private int nextUnmatchedRight;

  /** The condition, over the left and then the right columns, is what the keys do not cover. */
  public record Plan(
      JoinType type,
      List<DataType> leftTypes,
      List<DataType> rightTypes,
      List<JoinKey> keys,
      @Nullable Evaluator condition) {}

  public HashJoin(Plan plan, Supplier<BatchSource> left, BatchSource right, Resources resources) {
    this.plan = plan;
    this.right = right;
    leftOpener = left;
    cancellation = resources.cancellation();
    memory = resources.budget().reserve("A join");
    table = new JoinTable(plan.rightTypes, plan.keys);
    pairs =
        RowBuffer.vectors(
            Stream.concat(plan.leftTypes.stream(), plan.rightTypes.stream()).toList());
  }

  @Override
  public @Nullable Batch next() {
    if (left == null) {
      for (Batch batch = right.next(); batch != null; batch = right.next()) {
        table.add(batch, memory);
      }
      right.close();
      left = leftOpener.get();
    }
    while (!leftExhausted) {
      cancellation.check();
      if (probe == null) {
        begin(left.next());
        continue;
      }
      Batch result = position < probe.count() ? nextPairs(probe) : finish(probe);
      if (result.count() > 0) {
        return result;
      }
    }
    return plan.type.keepsUnmatchedRight() ? unmatchedRight() : null;
  }

  private void begin(@Nullable Batch batch) {
    probe = batch;
    leftExhausted = batch == null;
    if (batch != null) {
      table.findFirst(batch, candidate);
      matchedLeft.clear();
      position = 0;
    }
  }

  private Batch nextPairs(Batch batch) {
    int count = 0;
    while (position < batch.count() && count < Batch.MAX_ROWS) {
      int row = batch.rows()[position];
      boolean settled =
          !plan.type.givesPairs()
              && (matchedLeft.get(row)
                  || (plan.condition == null && count > 0 && leftRows[count - 1] == row));
      if (candidate[row] == JoinTable.END || settled) {
        position++;
      } else {
        leftRows[count] = row;
        rightRows[count++] = candidate[row];
        candidate[row] = table.next(candidate[row]);
      }
    }
    Batch matches = assemble(batch, count);
    if (plan.condition != null && count > 0) {
      int[] selected = selection.array(count);
      matches = matches.select(selected, plan.condition.select(matches, selected));
    }
    for (int i = 0; i < matches.count(); i++) {
      matchedLeft.set(leftRows[matches.rows()[i]]);
      matchedRight.set(rightRows[matches.rows()[i]]);
    }
    return plan.type.givesPairs() ? matches : matches.slice(0, 0);
  }

  /** The rows that are due once it is known which rows of a left batch have a match. */
  private Batch finish(Batch batch) {
    probe = null;
    Batch due =
        selection.where(
            batch,
            row ->
                matchedLeft.get(row) ? plan.type == JoinType.SEMI : plan.type.keepsUnmatchedLeft());
    if (!plan.type.givesPairs()) {
      return due;
    }
    System.arraycopy(due.rows(), 0, leftRows, 0, due.count());
    Arrays.fill(rightRows, 0, due.count(), JoinTable.END);
    return assemble(batch, due.count());
  }

  private @Nullable Batch unmatchedRight() {
    int count = 0;
    for (;
        nextUnmatchedRight < table.rows().size() && count < Batch.MAX_ROWS;
        nextUnmatchedRight++) {
      if (!matchedRight.get(nextUnmatchedRight)) {
        leftRows[count] = JoinTable.END;
        rightRows[count++] = nextUnmatchedRight;
      }
    }
    return count == 0 ? null : assemble(Batch.of(pairs, 0), count);
  }

  private Batch assemble(Batch batch, int count) {
    if (count > mostPairs) {
      mostPairs = Math.max(count, 2 * mostPairs);
      memory.resize(table.bytes() + Footprint.ofVectors(pairs.length, mostPairs));
    }
    int width = plan.leftTypes.size();
    for (int c = 0; c < width; c++) {
      RowBuffer.gather(batch.column(c), leftRows, 0, count, pairs[c]);
    }
    for (int c = width; c < pairs.length; c++) {
      RowBuffer.gather(table.rows().columns()[c - width], rightRows, 0, count, pairs[c]);
    }
    return Batch.of(pairs, count);
  }

  @Override
  public void close() {
    right.close();
    if (left != null) {
      left.close();
    }
    memory.close();
  }
}
