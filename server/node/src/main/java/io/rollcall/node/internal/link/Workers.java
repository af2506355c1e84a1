package io.rollcall.node.internal.link;

import io.netty.channel.EventLoop;
import io.rollcall.internal.protocol.ErrorCode;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides which tasks run. A task whose reader is slow holds no thread, and one that is stuck in
 * the host's code gives its place to the tasks of other tables. Thread-safe.
 */
final class Workers {
  static final int MAX_TASKS = 128;

  private static final int PLACES =
      Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors() / 2));
  private static final int MAX_THREADS = 16;
  private static final long TICK_MS = 50;
  private static final int TICKS_UNTIL_STUCK = 4;

  private final ThreadPoolExecutor pool;
  private final EventLoop loop;
  private final Duration stallLimit;
  private final Map<FragmentTask, Slot> slots = new HashMap<>();
  private final Deque<Slot> queued = new ArrayDeque<>();
  private final List<Slot> running = new ArrayList<>();
  private boolean ticking;
  private boolean turnover;

  /** A task that is neither queued nor running is parked until its reader catches up. */
  private static final class Slot {
    final FragmentTask task;
    boolean parked;
    boolean resumed;
    long parkedAt;
    long steps;
    int stillTicks;
    int runTicks;
    volatile boolean turnIsOver;

    Slot(FragmentTask task) {
      this.task = task;
    }

    boolean isStuck() {
      return stillTicks >= TICKS_UNTIL_STUCK;
    }
  }

  Workers(ThreadFactory threads, EventLoop loop, Duration stallLimit) {
    this.loop = loop;
    this.stallLimit = stallLimit;
    pool =
        new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, 30, TimeUnit.SECONDS, new SynchronousQueue<>(), threads);
  }

  /** Called on the socket thread. */
  synchronized void submit(FragmentTask task) {
    if (slots.size() >= MAX_TASKS) {
      throw ErrorCode.TOO_BUSY.error(
          "It is busy with %d fragments, which is its limit.", MAX_TASKS);
    }
    Slot slot = new Slot(task);
    slots.put(task, slot);
    queued.add(slot);
    dispatch();
    if (!ticking) {
      scheduleTick();
    }
  }

  synchronized void resume(FragmentTask task) {
    Slot slot = slots.get(task);
    if (slot == null) {
      return;
    }
    slot.resumed = true;
    if (slot.parked) {
      slot.parked = false;
      queued.add(slot);
      dispatch();
    }
  }

  /** Starts the stall limit afresh: a window of rows may take a slow reader longer than that. */
  synchronized void readerIsAlive(FragmentTask task) {
    Slot slot = slots.get(task);
    if (slot != null) {
      slot.parkedAt = System.nanoTime();
    }
  }

  /** Drops a stopped task. If it is running, its worker does so: host code is not interrupted. */
  synchronized void withdraw(FragmentTask task) {
    Slot slot = slots.get(task);
    if (slot != null && !running.contains(slot)) {
      queued.remove(slot);
      drop(slot);
    }
  }

  void close() {
    List<FragmentTask> tasks;
    synchronized (this) {
      tasks = List.copyOf(slots.keySet());
    }
    tasks.forEach(FragmentTask::abandon);
    pool.shutdownNow();
  }

  private void dispatch() {
    for (Slot slot = claim(); slot != null; slot = claim()) {
      Slot first = slot;
      try {
        pool.execute(() -> work(first));
      } catch (RejectedExecutionException | OutOfMemoryError noThread) {
        running.remove(slot);
        slot.task.fail(ErrorCode.TOO_BUSY.error("It cannot start a thread.").causedBy(noThread));
      }
    }
  }

  /** Moves the first queued task that may run now to the running ones. */
  private @Nullable Slot claim() {
    if (queued.isEmpty() || running.size() >= MAX_THREADS || !hasFreePlace()) {
      return null;
    }
    for (Iterator<Slot> waiting = queued.iterator(); waiting.hasNext(); ) {
      Slot slot = waiting.next();
      if (countRunning(other -> sameTable(slot, other)) < PLACES) {
        waiting.remove();
        slot.resumed = false;
        slot.stillTicks = 0;
        slot.runTicks = 0;
        slot.turnIsOver = false;
        running.add(slot);
        return slot;
      }
    }
    return null;
  }

  /** An aggregate cannot pause, so when long ones hold every place there is one more. */
  private boolean hasFreePlace() {
    int busy = countRunning(slot -> !slot.isStuck());
    return busy < PLACES
        || (busy == PLACES && countRunning(slot -> slot.runTicks < TICKS_UNTIL_STUCK) == 0);
  }

  private void work(Slot first) {
    for (Slot slot = first; slot != null; ) {
      Slot current = slot;
      slot = handBack(current, current.task.pump(() -> current.turnIsOver));
    }
  }

  /** Returns the worker's next task, if there is one. */
  private synchronized @Nullable Slot handBack(Slot slot, boolean over) {
    running.remove(slot);
    turnover = true;
    if (over || slot.task.isStopped()) {
      drop(slot);
    } else if (slot.resumed || slot.turnIsOver) {
      queued.add(slot);
    } else {
      slot.parked = true;
      slot.parkedAt = System.nanoTime();
    }
    return claim();
  }

  private void drop(Slot slot) {
    slots.remove(slot.task);
    slot.task.release();
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void scheduleTick() {
    ticking = true;
    loop.schedule(this::tick, TICK_MS, TimeUnit.MILLISECONDS);
  }

  private synchronized void tick() {
    ticking = false;
    if (slots.isEmpty()) {
      return;
    }
    scheduleTick();
    long now = System.nanoTime();
    for (Slot slot : running) {
      long steps = slot.task.steps();
      slot.stillTicks = steps == slot.steps ? slot.stillTicks + 1 : 0;
      slot.steps = steps;
      slot.runTicks++;
      slot.turnIsOver |= !queued.isEmpty();
    }
    boolean queueMoves = turnover || countRunning(slot -> slot.stillTicks == 0) > 0;
    turnover = false;
    for (Slot slot : List.copyOf(slots.values())) {
      if (slot.parked && now - slot.parkedAt > stallLimit.toNanos()) {
        slot.task.fail(
            ErrorCode.CANCELLED.error(
                "Its rows lay unread for more than %,d ms.", stallLimit.toMillis()));
      } else if (running.contains(slot)) {
        slot.task.tick(now, slot.stillTicks == 0);
      } else {
        // Waiting in a queue that moves is progress; waiting behind a blocked supplier is not.
        boolean blocked =
            countRunning(other -> other.isStuck() && sameTable(slot, other)) >= PLACES;
        slot.task.tick(now, !slot.parked && queueMoves && !blocked);
      }
    }
    dispatch();
  }

  private int countRunning(Predicate<Slot> condition) {
    int count = 0;
    for (Slot slot : running) {
      count += condition.test(slot) ? 1 : 0;
    }
    return count;
  }

  private static boolean sameTable(Slot one, Slot other) {
    return one.task.table().equals(other.task.table());
  }
}
