package io.rollcall.node.internal.jvm;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.reach.VirtualThreads;
import io.rollcall.node.internal.secret.Secrets;
import io.rollcall.node.internal.table.ScanContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The platform threads, read under the budget for pauses, and then the virtual ones. Each of those
 * is read as it is iterated, which stops only that thread and keeps nothing. For one thread.
 */
public final class ThreadReading implements Iterable<SeenThread>, AutoCloseable {
  private static final StackTraceElement[] NO_FRAMES = {};
  private static final int LONGEST_CYCLE = 32;

  private final Host host;
  private final int depth;
  private final ScanContext context;
  private final boolean withPlatform;
  private final Predicate<Thread> wanted;
  private final MemoryBudget.Reservation memory;
  private final PauseBudget.@Nullable Share<List<SeenThread>> share;

  private ThreadReading(
      Host host,
      int depth,
      @Nullable PlatformThreads platform,
      Predicate<Thread> wanted,
      ScanContext context) {
    this.wanted = wanted;
    this.host = host;
    this.depth = depth;
    this.context = context;
    withPlatform = platform != null;
    memory = context.budget().reserve("A list of threads");
    share =
        platform != null && platform.stopsTheJvm()
            ? PauseBudget.OF_JVM.request(platform, host, context)
            : null;
  }

  /** Asks for a fresh one, with up to so many frames of each thread. Returns at once. */
  public static ThreadReading take(Host host, int depth, boolean deadlocks, ScanContext context) {
    return new ThreadReading(
        host, depth, new PlatformThreads(depth, deadlocks), any -> true, context);
  }

  /** Never waits, as it does not stop the JVM. A stack is taken only of a thread that is wanted. */
  public static ThreadReading virtualOnly(
      Host host, int depth, Predicate<Thread> wanted, ScanContext context) {
    return new ThreadReading(host, depth, null, wanted, context);
  }

  /** Completes, in any way, when iterating will not wait. */
  public CompletableFuture<?> ready() {
    return share == null ? CompletableFuture.completedFuture(true) : share.ready();
  }

  /** Waits for them, or fails with 53400 if that would take too long. */
  public List<SeenThread> platform() {
    if (share != null) {
      return share.value();
    }
    return withPlatform ? new PlatformThreads(0, false).read(null, memory) : List.of();
  }

  /** Warns if there are virtual threads that it cannot see. */
  @Override
  public Iterator<SeenThread> iterator() {
    return iterator(any -> true);
  }

  /** The test sees each virtual thread without its stack, which is taken only if it passes. */
  Iterator<SeenThread> iterator(Predicate<SeenThread> needed) {
    return FlatMapped.<Iterable<SeenThread>, SeenThread>of(
            List.of(platform(), () -> virtualThreads(needed)), part -> part)
        .iterator();
  }

  @Override
  public void close() {
    memory.close();
    if (share != null) {
      share.close();
    }
  }

  private Iterator<SeenThread> virtualThreads(Predicate<SeenThread> needed) {
    if (Runtime.version().feature() < 21) {
      return Collections.emptyIterator();
    }
    Reach reach = Reach.into(host);
    if (reach == null) {
      if (VirtualThreads.areInUse()) {
        context.warn("Virtual threads are left out, as they cannot be seen " + Reach.NEEDS_AGENT);
      }
      return Collections.emptyIterator();
    }
    if (VirtualThreads.areUntracked() && VirtualThreads.areInUse()) {
      context.warn(
          "Virtual threads that no executor started are left out; start the JVM without -Djdk.trackAllThreads=false.");
    }
    return FlatMapped.<Thread, SeenThread>of(
            reach::virtualThreads, each -> read(each, needed, reach))
        .iterator();
  }

  private List<SeenThread> read(Thread thread, Predicate<SeenThread> needed, Reach reach) {
    context.cancellation().check();
    context.advance();
    SeenThread seen = wanted.test(thread) ? look(thread, NO_FRAMES, reach) : null;
    if (seen == null || !needed.test(seen)) {
      return List.of();
    }
    seen = depth == 0 ? seen : look(thread, thread.getStackTrace(), reach);
    return seen == null ? List.of() : List.of(seen);
  }

  /** Null if it has ended. */
  private @Nullable SeenThread look(Thread thread, StackTraceElement[] stack, Reach reach) {
    Thread.State state = thread.getState();
    if (state == Thread.State.NEW || state == Thread.State.TERMINATED) {
      return null;
    }
    Object lock = state == Thread.State.RUNNABLE ? null : LockSupport.getBlocker(thread);
    Thread owner = ownerOf(lock, reach);
    return new SeenThread(
        thread.getId(),
        Secrets.maskWithin(thread.getName()),
        state,
        true,
        true,
        lock == null
            ? null
            : lock.getClass().getName() + "@" + Integer.toHexString(System.identityHashCode(lock)),
        owner == null ? null : Secrets.maskWithin(owner.getName()),
        owner == null ? null : (Long) reach.fields().get(owner, "tid"),
        // Twice, as the threads run while the chain is followed.
        state == Thread.State.BLOCKED
            ? null
            : owner != null && waitsForItself(thread, reach) && waitsForItself(thread, reach),
        null,
        stack.length > depth ? Arrays.copyOf(stack, depth) : stack);
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean waitsForItself(Thread thread, Reach reach) {
    Thread next = thread;
    for (int i = 0; i < LONGEST_CYCLE && next != null; i++) {
      Object lock = next.getState() == Thread.State.WAITING ? LockSupport.getBlocker(next) : null;
      next = ownerOf(lock, reach);
      if (next == thread) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Thread ownerOf(@Nullable Object lock, Reach reach) {
    return lock instanceof AbstractOwnableSynchronizer
            && reach.fields().get(lock, "exclusiveOwnerThread") instanceof Thread owner
        ? owner
        : null;
  }
}
