package io.rollcall.node.internal.inspect.calls;

import io.rollcall.node.internal.inspect.rewrite.Gaps;
import io.rollcall.node.internal.inspect.rewrite.Hook;
import io.rollcall.node.internal.inspect.rewrite.Probe;
import io.rollcall.node.internal.inspect.rewrite.Rewriter;
import io.rollcall.node.internal.table.ScanContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Keeps each method rewritten for as long as any watch listens to it. Thread-safe. */
final class Taps {
  /** Rewriting stops the host. This much of the time may be spent at once, then its share. */
  private static final long ALLOWANCE_NANOS = TimeUnit.SECONDS.toNanos(20);

  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private final Rewriter rewriter;
  private final int maxPausePercent;
  private final Map<String, Tap> byMethod = new HashMap<>();
  private long paidUpTo = System.nanoTime() - ALLOWANCE_NANOS;

  private static final class Tap implements Probe {
    /** Showing an object may load a class, and so call the watched method of a loader. */
    private static final ThreadLocal<Boolean> RECORDING = ThreadLocal.withInitial(() -> false);

    final List<Probe> listeners = new CopyOnWriteArrayList<>();
    final Hook hook;

    Tap(WatchedMethod method) {
      hook = Hook.named(method.className, method.name + "(", this, new Gaps());
    }

    @Override
    public @Nullable Exit enter(Object self, Object[] arguments) throws Throwable {
      if (RECORDING.get()) {
        return null;
      }
      List<Exit> exits = new ArrayList<>(1);
      RECORDING.set(true);
      try {
        for (Probe listener : listeners) {
          Exit exit = listener.enter(self, arguments);
          if (exit != null) {
            exits.add(exit);
          }
        }
      } finally {
        RECORDING.set(false);
      }
      return exits.isEmpty() ? null : (result, thrown) -> exit(exits, result, thrown);
    }

    private static void exit(List<Exit> exits, @Nullable Object result, @Nullable Throwable thrown)
        throws Throwable {
      for (Exit exit : exits) {
        exit.exit(result, thrown);
      }
    }
  }

  Taps(Rewriter rewriter, int maxPausePercent) {
    this.rewriter = rewriter;
    this.maxPausePercent = maxPausePercent;
  }

  /** Returns once the method reports to the listener, with what it may fail to report. */
  Gaps listen(WatchedMethod method, Probe listener, ScanContext context) {
    while (true) {
      context.cancellation().check();
      Gaps gaps = tryToListen(method, listener);
      if (gaps != null) {
        return gaps;
      }
      context.advance();
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  private synchronized @Nullable Gaps tryToListen(WatchedMethod method, Probe listener) {
    Tap tap = byMethod.get(method.key());
    if (tap == null) {
      if (paidUpTo - System.nanoTime() > 0) {
        return null;
      }
      tap = new Tap(method);
      byMethod.put(method.key(), tap);
      pay(rewriter.add(List.of(tap.hook)));
    }
    tap.listeners.add(listener);
    return tap.hook.gaps();
  }

  /** May block, while the class is restored. */
  synchronized void leave(WatchedMethod method, Probe listener) {
    Tap tap = byMethod.get(method.key());
    if (tap != null && tap.listeners.remove(listener) && tap.listeners.isEmpty()) {
      byMethod.remove(method.key());
      pay(rewriter.remove(List.of(tap.hook)));
    }
  }

  private void pay(Duration pause) {
    long earliest = System.nanoTime() - ALLOWANCE_NANOS;
    paidUpTo =
        (paidUpTo - earliest > 0 ? paidUpTo : earliest) + pause.toNanos() * 100 / maxPausePercent;
  }
}
