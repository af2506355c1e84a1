package io.rollcall.internal.executor.memory;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;

/**
 * The memory of some compiled expressions, and what stops them. They tell it of everything before
 * they allocate it. It serves one thread at a time.
 */
public final class Workspace implements AutoCloseable {
  /** Not counted, so that a small statement still runs while others have taken the budget. */
  public static final int FREE_BYTES = 16 << 10;

  private static final long LONGEST_VALUE = 1L << 29;

  /** A heap may have room enough, and yet not in one piece. */
  private static final long LARGEST_ARRAY = Runtime.getRuntime().maxMemory() / 8;

  private static final long MOST_SPARED = 4 << 20;
  private static final int GRAIN = 32 << 10;
  private static final long LARGEST_SHARE = 64 << 20;
  private static final long UNSHARED_LIMIT =
      Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 16);

  private final MemoryBudget budget;
  private final MemoryBudget.Reservation memory;
  private final Runnable checkpoint;
  private final int free;
  private long share = Long.MAX_VALUE;
  private long reserved;
  private long kept;
  private long spared;
  private long buffered;

  /** The checkpoint throws once the statement is cancelled. */
  public Workspace(MemoryBudget budget, Runnable checkpoint) {
    this(budget, checkpoint, FREE_BYTES);
  }

  /** For one of several that divide the free bytes among them. */
  public Workspace(MemoryBudget budget, Runnable checkpoint, int free) {
    this.budget = budget;
    this.checkpoint = checkpoint;
    this.free = free;
    memory = budget.reserve("An expression");
  }

  /** For an expression that no statement's budget covers. It need not be closed. */
  public static Workspace unshared(Runnable checkpoint) {
    return new Workspace(new MemoryBudget(UNSHARED_LIMIT, "simplify the expression"), checkpoint);
  }

  /** A function whose time grows with its text runs this as it works. */
  public void checkpoint() {
    checkpoint.run();
  }

  /** Counts what stays however few rows are computed at once, such as a compiled pattern. */
  public void keep(long change) {
    require(change);
    kept += change;
  }

  /** As {@link #keep}, for what only saves time. It gives false where memory is not plentiful. */
  public boolean trySpare(long change) {
    boolean granted =
        change <= 0
            || (spared + change <= Math.min(MOST_SPARED, budget.limit() / 16)
                && budget.used() < budget.limit() / 2);
    if (granted) {
      keep(change);
      spared += change;
    }
    return granted;
  }

  /** Counts a change in the buffers and the values of the current rows. */
  public void buffer(long change) {
    reserve(change);
    buffered += change;
  }

  /** Makes sure of room for what one value needs while it is made, beside all that is counted. */
  public void reserve(long bytes) {
    if (bytes > 0 && buffered + bytes > share) {
      throw ErrorCode.MEMORY_BUDGET.error("Too many rows are computed at once.");
    }
    require(bytes);
  }

  /** Makes sure of room for a text of that length. */
  public void reserveText(long length) {
    if (length > LONGEST_VALUE) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "A function would make a value of more than the limit of %,d characters.", LONGEST_VALUE);
    }
    if (Character.BYTES * length > LARGEST_ARRAY && budget.limit() > LARGEST_ARRAY) {
      throw ErrorCode.MEMORY_BUDGET.error(
          "A value would take more than an eighth of the heap; make it shorter, or raise -Xmx.");
    }
    reserve(Footprint.ofArray(Character.BYTES * length));
  }

  /** The same for a text that grows in a builder, which doubles and is then copied. */
  public void reserveBuilder(long length) {
    reserveText(2 * length);
    reserve(
        Footprint.ofArray(2L * Character.BYTES * length)
            + Footprint.ofArray(Character.BYTES * length));
  }

  /** While the rows could be fewer, buffers take only a part of the budget, and leave the rest. */
  public void leaveRoom(boolean couldBeFewer) {
    share = couldBeFewer ? fairShare() : Long.MAX_VALUE;
  }

  /** Whether twice as many rows at once are likely to fit. */
  public boolean hasRoomToDouble() {
    return buffered < fairShare() / 4 && budget.used() < budget.limit() / 2;
  }

  private long fairShare() {
    return Math.max(free, Math.min(LARGEST_SHARE, budget.limit() / 4));
  }

  private void require(long more) {
    long needed = kept + buffered + more - free;
    if (needed <= reserved) {
      return;
    }
    if (memory.tryResize(needed + GRAIN)) {
      reserved = needed + GRAIN;
    } else {
      memory.resize(needed);
      reserved = needed;
    }
  }

  /** Forgets all that was counted. The expressions must not be used again. */
  @Override
  public void close() {
    memory.close();
    reserved = 0;
    kept = 0;
    spared = 0;
    buffered = 0;
  }
}
