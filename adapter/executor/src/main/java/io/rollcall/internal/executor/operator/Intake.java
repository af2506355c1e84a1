package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.MemoryBudget;
import org.jspecify.annotations.Nullable;

/**
 * The input of an operator that keeps rows. It hands out only as many as it has reserved room for.
 * A partial operator is asked to give up what it has when it passes half the budget or finds it
 * spent: it can make do with less, and others cannot.
 */
final class Intake implements AutoCloseable {
  private final BatchSource input;
  private final Slices slices;
  private final MemoryBudget.Reservation memory;
  private final long most;
  private final boolean partial;
  private final long bytesPerRow;
  private final int mostRows;
  private boolean exhausted;

  Intake(
      BatchSource input, MemoryBudget budget, String purpose, boolean partial, long bytesPerRow) {
    this.input = input;
    this.partial = partial;
    this.bytesPerRow = bytesPerRow;
    slices = new Slices(input);
    memory = budget.reserve(purpose);
    most = budget.limit() / 2;
    long share = Math.max(Workspace.FREE_BYTES, budget.limit() / 8);
    mostRows = (int) Math.max(1, Math.min(Batch.MAX_ROWS, share / bytesPerRow));
  }

  /**
   * Null at the end, or where a partial operator must first give up its rows.
   *
   * @param held the bytes that the operator holds, and would need to double its arrays
   */
  @Nullable Batch next(long held, boolean hasRows) {
    boolean canGiveUp = partial && hasRows;
    // Before the input moves on, since until then it counts the texts that were kept.
    if (canGiveUp && (held > most || !tryHold(held))) {
      return null;
    }
    hold(held);
    int span = Math.min(mostRows, slices.span());
    if (span == 0) {
      exhausted = true;
      input.close();
      return null;
    }
    while (!tryHold(held + bytesFor(span))) {
      if (canGiveUp) {
        return null;
      } else if (span == 1) {
        hold(held + bytesFor(span));
      }
      span = Math.max(1, span / 4);
    }
    Batch rows = slices.peek(span);
    slices.skip(rows);
    return rows;
  }

  boolean isExhausted() {
    return exhausted;
  }

  /** Holds that many bytes in all, or fails the statement. */
  void hold(long bytes) {
    memory.resize(Math.max(0, bytes - Workspace.FREE_BYTES));
  }

  private boolean tryHold(long bytes) {
    return memory.tryResize(Math.max(0, bytes - Workspace.FREE_BYTES));
  }

  private long bytesFor(int span) {
    return span * bytesPerRow + slices.bytesToPeek(span);
  }

  @Override
  public void close() {
    input.close();
    memory.close();
  }
}
