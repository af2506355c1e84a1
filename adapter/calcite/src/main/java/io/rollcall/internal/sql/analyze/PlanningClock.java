package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stops planning that takes too long, or whose statement is cancelled. Calcite passes no context of
 * ours along, so the clock is the thread's. It runs only within {@link Analysis#guarded}, and so
 * not while a catalog is awaited.
 */
public final class PlanningClock implements AutoCloseable {
  private static final ThreadLocal<@Nullable PlanningClock> CURRENT = new ThreadLocal<>();
  private static final int TICKS_PER_LOOK = 64;

  private final @Nullable PlanningClock outer = CURRENT.get();
  private final Duration limit;
  private final Cancellation cancellation;
  private long spentNanos;
  private long startedAt;
  private int depth;
  private int ticks;

  private PlanningClock(Duration limit, Cancellation cancellation) {
    this.limit = limit;
    this.cancellation = cancellation;
  }

  /** For what this thread plans until the clock is closed. */
  public static PlanningClock set(Duration limit, Cancellation cancellation) {
    PlanningClock clock = new PlanningClock(limit, cancellation);
    CURRENT.set(clock);
    return clock;
  }

  static <T> T timed(Supplier<T> step) {
    PlanningClock clock = CURRENT.get();
    if (clock == null) {
      return step.get();
    }
    if (clock.depth++ == 0) {
      clock.startedAt = System.nanoTime();
    }
    try {
      return step.get();
    } finally {
      if (--clock.depth == 0) {
        clock.spentNanos += System.nanoTime() - clock.startedAt;
      }
    }
  }

  /** Called from what every kind of planning does often. */
  public static void tick() {
    PlanningClock clock = CURRENT.get();
    if (clock != null && clock.depth > 0 && ++clock.ticks % TICKS_PER_LOOK == 0) {
      clock.look();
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
    CURRENT.set(outer);
  }
}
