package io.rollcall.node.internal.jvm;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.secret.Secrets;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A reading of the platform threads, with so many frames of each. */
record PlatformThreads(int depth, boolean deadlocks)
    implements PauseBudget.Source<List<SeenThread>> {

  /** Stacks are taken a few threads at a time, which bounds each pause and the memory. */
  private static final int FRAMES_PER_PAUSE = 16_384;

  private static final int THREAD_BYTES = 300;
  private static final int FRAME_BYTES = 100;

  /** Without stacks and deadlocks, the JVM answers while its threads run. */
  boolean stopsTheJvm() {
    return depth > 0 || deadlocks;
  }

  @Override
  public List<SeenThread> read(
      PauseBudget.@Nullable Stopwatch pauses, MemoryBudget.Reservation memory) {
    ThreadMXBean jvm = ManagementFactory.getThreadMXBean();
    Set<Long> deadlocked = pauses != null && deadlocks ? pauses.time(() -> stuck(jvm)) : Set.of();
    long[] ids = jvm.getAllThreadIds();
    int step = FRAMES_PER_PAUSE / Math.max(1, depth);
    List<SeenThread> threads = new ArrayList<>();
    Stacks stacks = new Stacks();
    for (int from = 0; from < ids.length; from += step) {
      long[] some = Arrays.copyOfRange(ids, from, Math.min(ids.length, from + step));
      long kept = (long) (from + some.length) * THREAD_BYTES + stacks.bytes;
      memory.resize(kept + (long) some.length * depth * FRAME_BYTES / 2);
      ThreadInfo[] infos =
          pauses == null || depth == 0
              ? jvm.getThreadInfo(some, 0)
              : pauses.time(() -> jvm.getThreadInfo(some, depth));
      for (ThreadInfo info : infos) {
        // Null if it has ended meanwhile.
        if (info != null) {
          threads.add(seen(info, deadlocked, stacks.shared(info.getStackTrace())));
        }
      }
    }
    memory.resize((long) threads.size() * THREAD_BYTES + stacks.bytes);
    return threads;
  }

  /** The threads of a pool have the same frames, and often the same stacks. */
  private static final class Stacks {
    private final Map<List<StackTraceElement>, StackTraceElement[]> stacks = new HashMap<>();
    private final Map<StackTraceElement, StackTraceElement> frames = new HashMap<>();
    long bytes;

    StackTraceElement[] shared(StackTraceElement[] stack) {
      StackTraceElement[] known = stacks.putIfAbsent(Arrays.asList(stack), stack);
      if (known != null) {
        return known;
      }
      int before = frames.size();
      Arrays.setAll(stack, i -> frames.computeIfAbsent(stack[i], frame -> frame));
      bytes += (long) (frames.size() - before + 1) * FRAME_BYTES + 4L * stack.length;
      return stack;
    }
  }

  private SeenThread seen(ThreadInfo info, Set<Long> deadlocked, StackTraceElement[] stack) {
    String owner = info.getLockOwnerName();
    return new SeenThread(
        info.getThreadId(),
        Secrets.maskWithin(info.getThreadName()),
        info.getThreadState(),
        info.isDaemon(),
        false,
        info.getLockName(),
        owner == null ? null : Secrets.maskWithin(owner),
        JvmTables.known(info.getLockOwnerId()),
        deadlocks ? deadlocked.contains(info.getThreadId()) : null,
        info.getBlockedCount(),
        stack);
  }

  private static Set<Long> stuck(ThreadMXBean jvm) {
    long[] ids =
        jvm.isSynchronizerUsageSupported()
            ? jvm.findDeadlockedThreads()
            : jvm.findMonitorDeadlockedThreads();
    return ids == null ? Set.of() : LongStream.of(ids).boxed().collect(Collectors.toSet());
  }
}
