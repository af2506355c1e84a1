package io.rollcall.internal.protocol;

import java.util.concurrent.atomic.AtomicLong;

/** The heap that all statements or fragments of one process may hold together. Thread-safe. */
public final class MemoryBudget {
  private final long limit;
  private final String remedy;
  private final AtomicLong used = new AtomicLong();

  /** The remedy ends the refusal's sentence, as in "raise it with the option memory". */
  public MemoryBudget(long limit, String remedy) {
    this.limit = limit;
    this.remedy = remedy;
  }

  public long limit() {
    return limit;
  }

  public long used() {
    return used.get();
  }

  /** An empty share of the budget, for a purpose such as "A sort". */
  public Reservation reserve(String purpose) {
    return new Reservation(purpose);
  }

  /** What one operator holds. */
  public final class Reservation implements AutoCloseable {
    private final String purpose;
    private long held;

    private Reservation(String purpose) {
      this.purpose = purpose;
    }

    /** Holds that many bytes in all, or changes nothing and returns false. */
    public synchronized boolean tryResize(long bytes) {
      long growth = bytes - held;
      if (used.addAndGet(growth) > limit && growth > 0) {
        used.addAndGet(-growth);
        return false;
      }
      held = bytes;
      return true;
    }

    /** Holds that many bytes in all, or fails the statement. */
    public void resize(long bytes) {
      if (!tryResize(bytes)) {
        throw ErrorCode.MEMORY_BUDGET.error(
            "%s needs more memory than is left of the budget of %,d bytes; %s.",
            purpose, limit, remedy);
      }
    }

    @Override
    public void close() {
      resize(0);
    }
  }
}
