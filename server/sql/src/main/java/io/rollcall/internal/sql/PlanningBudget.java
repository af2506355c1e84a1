package io.rollcall.internal.sql;

import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stops planning that takes too long or too much memory, or whose statement is cancelled. Calcite
 * passes no context of ours along, so the budget is the thread's. Its time runs only within {@link
 * #timed}, and so not while a catalog is awaited.
 */
public final class PlanningBudget implements AutoCloseable {
  private static final ThreadLocal<@Nullable PlanningBudget> CURRENT = new ThreadLocal<>();

  /**
   * Less than this is not counted, so that a server whose memory is taken still plans a KILL or a
   * look at who took it.
   */
  public static final long FREE_BYTES = 1 << 20;

  private static final int TICKS_PER_LOOK = 64;

  private final @Nullable PlanningBudget outer = CURRENT.get();
  private final Duration limit;
  private final Cancellation cancellation;
  private final MemoryBudget.Reservation memory;
  private long bytes;
  private long spentNanos;
  private long startedAt;
  private int depth;
  private int ticks;

  private PlanningBudget(Duration limit, MemoryBudget heap, Cancellation cancellation) {
    memory = heap.reserve("Planning the statement");
    this.limit = limit;
    this.cancellation = cancellation;
  }

  /** For what this thread plans until the budget is closed. */
  public static PlanningBudget set(Duration limit, MemoryBudget heap, Cancellation cancellation) {
    PlanningBudget budget = new PlanningBudget(limit, heap, cancellation);
    CURRENT.set(budget);
    return budget;
  }

  public static <T> T timed(Supplier<T> step) {
    PlanningBudget budget = CURRENT.get();
    if (budget == null) {
      return step.get();
    }
    if (budget.depth++ == 0) {
      budget.startedAt = System.nanoTime();
    }
    try {
      return step.get();
    } finally {
      if (--budget.depth == 0) {
        budget.spentNanos += System.nanoTime() - budget.startedAt;
      }
    }
  }

  /** Notes an estimate of what planning has come to hold. A short text can expand without bound. */
  public static void grew(long more) {
    PlanningBudget budget = CURRENT.get();
    if (budget != null) {
      budget.bytes += more;
      budget.memory.resize(Math.max(0, budget.bytes - FREE_BYTES));
      tick();
    }
  }

  /** Called from what every kind of planning does often. */
  public static void tick() {
    tick(1);
  }

  /** For work that is so many times as long. */
  public static void tick(int weight) {
    PlanningBudget budget = CURRENT.get();
    if (budget != null && budget.depth > 0) {
      budget.ticks += weight;
      if (budget.ticks >= TICKS_PER_LOOK) {
        budget.ticks = 0;
        budget.look();
      }
    }
  }

  private void look() {
    cancellation.check();
    if (spentNanos + System.nanoTime() - startedAt > limit.toNanos()) {
      throw ErrorCode.TOO_COMPLEX.error(
          "Planning the statement takes longer than the limit of %,d ms; simplify it, or raise planning_ms.",
          limit.toMillis());
    }
  }

  @Override
  public void close() {
    memory.close();
    CURRENT.set(outer);
  }
}
