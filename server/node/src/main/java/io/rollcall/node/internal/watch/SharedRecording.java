package io.rollcall.node.internal.watch;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Executor;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordingStream;
import org.jspecify.annotations.Nullable;

/**
 * The one recording that all of a node's watches read. It exists only while there are some, and
 * takes two threads: one keeps the time, and one reads the events. Thread-safe.
 */
final class SharedRecording {
  /** Also the heartbeat, by which we know how far the recording has been read. */
  static final String EXCEPTION_TOTAL = "jdk.ExceptionStatistics";

  private static final String DATA_LOSS = "jdk.DataLoss";
  private static final Map<String, Map<String, String>> SETTINGS =
      Map.of(
          EXCEPTION_TOTAL,
          Map.of("period", "50 ms"),
          DATA_LOSS,
          Map.of(),
          CpuWatch.IN_JAVA,
          Map.of("period", CpuWatch.PERIOD_MS + " ms"),
          CpuWatch.IN_NATIVE,
          Map.of("period", CpuWatch.PERIOD_MS + " ms"),
          AllocationWatch.EVENT,
          Map.of("stackTrace", "true", "throttle", "200/s"),
          LockWatch.MONITOR,
          Map.of("stackTrace", "true", "threshold", "1 ms"),
          LockWatch.PARK,
          Map.of("stackTrace", "true", "threshold", "1 ms"),
          ExceptionWatch.ERROR_EVENT,
          Map.of("stackTrace", "false"),
          ExceptionWatch.EVENT,
          ExceptionSampling.SETTINGS);

  private static final long TICK_MS = 20;
  private static final long PATIENCE_MS = 20_000;

  /** The JDK's reader keeps every stack of a chunk, and of the one before, on the heap. */
  private static final long MOST_READER_BYTES = 6 << 20;

  private static final int READER_BYTES_A_STACK = 8 << 10;
  private static final long CHUNK_MS = 15_000;

  private final Executor threads;
  private final Queue<Watch> arrivals = new ArrayDeque<>();
  private boolean running;

  SharedRecording(Executor threads) {
    this.threads = threads;
  }

  /** Returns at once. */
  synchronized void add(Watch watch, MemoryBudget budget) {
    if (!running) {
      MemoryBudget.Reservation memory = budget.reserve("Reading a recording");
      long bytes = Math.min(MOST_READER_BYTES, budget.limit() / 2);
      memory.resize(bytes);
      try {
        threads.execute(() -> new Run(bytes / READER_BYTES_A_STACK).record(memory));
      } catch (RuntimeException | OutOfMemoryError noThread) {
        memory.close();
        throw ErrorCode.TOO_BUSY.error("It cannot start a thread.").causedBy(noThread);
      }
      running = true;
    }
    arrivals.add(watch);
  }

  /** Moves the arrivals to the watches, and returns whether the recording goes on. */
  private synchronized boolean takeArrivals(List<Watch> watches, boolean lastTime) {
    watches.addAll(arrivals);
    arrivals.clear();
    running = !lastTime && !watches.isEmpty();
    return running;
  }

  /** From the first watch until there is none. */
  private final class Run {
    private final List<Watch> watches = new ArrayList<>();
    private final ExceptionSampling exceptions = new ExceptionSampling();
    private final Set<RecordedStackTrace> chunkStacks =
        Collections.newSetFromMap(new IdentityHashMap<>());
    private final long stacksInAChunk;
    private Set<String> enabled = Set.of();
    private long chunkStartMillis = System.currentTimeMillis();
    private long heardMillis;
    private volatile @Nullable Throwable failure;

    Run(long stacksInAChunk) {
      this.stacksInAChunk = stacksInAChunk;
    }

    void record(MemoryBudget.Reservation memory) {
      boolean over = false;
      try (memory;
          RecordingStream stream = new RecordingStream()) {
        open(stream);
        while (!over && failure == null) {
          over = !tick(stream);
          Thread.sleep(over ? 0 : TICK_MS);
        }
      } catch (Throwable thrown) {
        failure = thrown;
      }
      if (!over) {
        synchronized (this) {
          takeArrivals(watches, true);
          watches.forEach(watch -> giveUp(watch, "failed (" + failure + ")"));
          watches.clear();
        }
      }
    }

    private void open(RecordingStream stream) {
      // Our own recording's chunks are of no use once they have been read.
      stream.setMaxAge(Duration.ofMillis(2 * CHUNK_MS));
      stream.setOrdered(false);
      stream.setReuse(true);
      SETTINGS.keySet().forEach(name -> stream.onEvent(name, event -> deliver(name, event)));
      stream.onFlush(this::flushed);
      stream.onError(thrown -> failure = thrown);
      enable(stream, Set.of(EXCEPTION_TOTAL, DATA_LOSS));
      // The JDK makes the reader's thread, and the host's default handler might end the process.
      stream.onMetadata(
          metadata ->
              Thread.currentThread()
                  .setUncaughtExceptionHandler((dead, thrown) -> failure = thrown));
      stream.startAsync();
    }

    private boolean tick(RecordingStream stream) {
      long now = System.currentTimeMillis();
      boolean rotate;
      synchronized (this) {
        for (Watch watch : watches) {
          if (now - watch.endMillis() > PATIENCE_MS) {
            giveUp(watch, "stopped delivering events");
          }
        }
        watches.removeIf(watch -> watch.ended.isDone());
        if (!takeArrivals(watches, false)) {
          return false;
        }
        Set<String> wanted = new HashSet<>(Set.of(EXCEPTION_TOTAL, DATA_LOSS));
        watches.forEach(watch -> wanted.addAll(watch.events()));
        if (!exceptions.recordsAt(now)) {
          wanted.remove(ExceptionWatch.EVENT);
        }
        enable(stream, wanted);
        watches.forEach(watch -> watch.tick(watches.size()));
        rotate = chunkStacks.size() > stacksInAChunk || now - chunkStartMillis > CHUNK_MS;
        if (rotate) {
          chunkStacks.clear();
          chunkStartMillis = now;
        }
      }
      if (rotate) {
        // Starting any recording begins a new chunk.
        try (Recording brief = new Recording()) {
          brief.start();
        }
      }
      return true;
    }

    private void enable(RecordingStream stream, Set<String> events) {
      if (!events.equals(enabled)) {
        Map<String, String> settings = new HashMap<>();
        for (String event : events) {
          settings.put(event + "#enabled", "true");
          requireNonNull(SETTINGS.get(event))
              .forEach((key, value) -> settings.put(event + "#" + key, value));
        }
        stream.setSettings(settings);
        enabled = events;
      }
    }

    private synchronized void deliver(String name, RecordedEvent event) {
      if (name.equals(EXCEPTION_TOTAL)) {
        long millis = event.getStartTime().toEpochMilli();
        heardMillis = Math.max(heardMillis, millis);
        exceptions.counted(millis, event.getLong("throwables"));
      } else if (event.getStackTrace() != null) {
        chunkStacks.add(event.getStackTrace());
      }
      for (Watch watch : watches) {
        if (name.equals(DATA_LOSS)) {
          watch.warn(
              "Flight Recorder lost events, so some rows are missing; run fewer watches at once.");
        } else if (watch.events().contains(name) && !watch.ended.isDone()) {
          watch.accept(event);
        }
      }
    }

    private synchronized void flushed() {
      for (Watch watch : watches) {
        watch.stacks.forgetRecorded();
        if (watch.hasAllBefore(heardMillis)) {
          watch.ended.complete(true);
        }
      }
    }

    private void giveUp(Watch watch, String what) {
      watch.ended.completeExceptionally(
          ErrorCode.NODE_FAILURE.error(
              "Flight Recorder %s; it needs a temporary folder that it can write to.", what));
    }
  }
}
