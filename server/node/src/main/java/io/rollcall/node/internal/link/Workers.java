package io.rollcall.node.internal.link;

import io.netty.channel.EventLoop;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.node.internal.config.NodeConfig;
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
  /** Threads beyond the places, for those that are stuck in the host's code. */
  private static final int SPARE_THREADS = 32;

  private static final long TICK_MS = 50;
  private static final int TICKS_UNTIL_STUCK = 4;

  /** How long a task waits for its table while the scans that fill it stand still. */
  private static final int TICKS_UNTIL_REFUSED = 60;

  private final ThreadPoolExecutor pool;
  private final EventLoop loop;
  private final int places;
  private final int maxTasks;
  private final Duration deadline;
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
    long claimedAt;
    long workedNanos;
    long steps;
    int stillTicks;
    int runTicks;
    int shutOutTicks;
    boolean begun;
    volatile boolean turnIsOver;

    Slot(FragmentTask task) {
      this.task = task;
    }

    boolean isStuck() {
      return stillTicks >= TICKS_UNTIL_STUCK;
    }

    boolean isShutOut() {
      return !begun && !task.table().hasRoomForScan();
    }
  }

  Workers(ThreadFactory threads, EventLoop loop, NodeConfig config) {
    this.loop = loop;
    places = config.workers();
    maxTasks = config.maxFragments();
    deadline = config.deadline();
    stallLimit = config.stallLimit();
    pool =
        new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, 30, TimeUnit.SECONDS, new SynchronousQueue<>(), threads);
  }

  /** Called on the socket thread. */
  synchronized void submit(FragmentTask task) {
    Slot slot = new Slot(task);
    if (countLive() >= maxTasks) {
      // Statements that pile up behind a blocked supplier must not shut out the other tables.
      Slot hopeless =
          queued.stream()
              .filter(other -> isBlocked(other) && !sameTable(slot, other))
              .findFirst()
              .orElseThrow(this::busy);
      hopeless.task.fail(busy());
    }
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
    if (queued.isEmpty() || running.size() >= places + SPARE_THREADS || !hasFreePlace()) {
      return null;
    }
    for (Iterator<Slot> waiting = queued.iterator(); waiting.hasNext(); ) {
      Slot slot = waiting.next();
      if (countRunning(other -> sameTable(slot, other)) < places && !slot.isShutOut()) {
        waiting.remove();
        slot.begun = true;
        slot.resumed = false;
        slot.stillTicks = 0;
        slot.runTicks = 0;
        slot.turnIsOver = false;
        slot.claimedAt = System.nanoTime();
        running.add(slot);
        return slot;
      }
    }
    return null;
  }

  /** An aggregate cannot pause, so when long ones hold every place there is one more. */
  private boolean hasFreePlace() {
    int busy = countRunning(slot -> !slot.isStuck());
    return busy < places
        || (busy == places && countRunning(slot -> slot.runTicks < TICKS_UNTIL_STUCK) == 0);
  }

  private void work(Slot first) {
    for (Slot slot = first; slot != null; ) {
      Slot current = slot;
      boolean over;
      try {
        over = current.task.pump(() -> current.turnIsOver);
      } catch (OutOfMemoryError evenToSaySo) {
        // The links are made anew, but the table outlives them, and must get its scan back.
        current.task.release();
        throw evenToSaySo;
      }
      slot = handBack(current, over);
    }
  }

  /** Returns the worker's next task, if there is one. */
  private synchronized @Nullable Slot handBack(Slot slot, boolean over) {
    running.remove(slot);
    turnover = true;
    slot.workedNanos += System.nanoTime() - slot.claimedAt;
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
    loop.schedule(this::tick, TICK_MS, TimeUnit.MILLISECONDS);
    ticking = true;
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
      if (slot.task.awaitsTable()) {
        slot.task.tick(now, true);
      } else if (slot.parked && now - slot.parkedAt > stallLimit.toNanos()) {
        slot.task.fail(
            ErrorCode.CANCELLED.error(
                "Its rows lay unread for more than %,d ms.", stallLimit.toMillis()));
      } else if (running.contains(slot)
          && slot.workedNanos + now - slot.claimedAt > deadline.toNanos()) {
        slot.task.fail(
            ErrorCode.TIME_BUDGET.error(
                "The statement has worked there for more than the deadline of %,d ms; raise it with the node's deadline, or the agent's option deadline_ms.",
                deadline.toMillis()));
      } else if (running.contains(slot)) {
        slot.task.tick(now, slot.stillTicks == 0);
      } else if (slot.isShutOut() && countRunning(other -> sameTable(slot, other)) == 0) {
        awaitRoom(slot, now);
      } else {
        // Waiting in a queue that moves is progress; waiting behind a blocked supplier is not.
        slot.task.tick(now, !slot.parked && queueMoves && !isBlocked(slot));
      }
    }
    dispatch();
  }

  private static void awaitRoom(Slot slot, long now) {
    if (++slot.shutOutTicks < TICKS_UNTIL_REFUSED) {
      slot.task.tick(now, true);
    } else {
      slot.task.fail(
          ErrorCode.TOO_BUSY.error(
              "Other statements hold copies of the table's rows that their clients are slow to read; close those results, or try again."));
    }
  }

  /** A stopped task that is stuck in the host's code may never end. */
  private int countLive() {
    return slots.size() - countRunning(slot -> slot.task.isStopped());
  }

  private boolean isBlocked(Slot slot) {
    return countRunning(other -> other.isStuck() && sameTable(slot, other)) >= places;
  }

  private RollcallException busy() {
    return ErrorCode.TOO_BUSY.error(
        "It is busy with its limit of %,d fragments; raise it with the node's maxFragments, or the agent's option max_fragments.",
        maxTasks);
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
