package io.rollcall.internal.gateway.operations;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.gateway.cluster.RunningStatement;
import io.rollcall.internal.gateway.cluster.StatementObserver;
import io.rollcall.internal.gateway.connections.Connections;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the running statements, so that a server which is stopping can wait for them. */
public final class Drain implements StatementObserver {
  private static final Logger LOG = LoggerFactory.getLogger(Drain.class);
  private final Set<String> running = new HashSet<>();
  private boolean draining;

  @Override
  public synchronized RunningStatement began(Execution execution, String db, String sql) {
    if (draining) {
      throw Connections.stopping();
    }
    running.add(execution.id());
    return (rows, failure) -> ended(execution.id());
  }

  public synchronized boolean isIdle() {
    return running.isEmpty() && !draining;
  }

  /** Refuses statements from now on, and returns when none runs or the time is up. */
  public synchronized void await(Duration limit) {
    draining = true;
    if (running.isEmpty()) {
      LOG.info("Stopping.");
      return;
    }
    LOG.info("Stopping once the statements {} have ended.", running);
    long deadline = System.nanoTime() + limit.toNanos();
    try {
      while (!running.isEmpty() && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
      if (running.isEmpty()) {
        // A statement ends just before its last frame is sent.
        Thread.sleep(250);
      } else {
        LOG.warn("Stopping the statements {}, which ran on.", running);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void ended(String id) {
    running.remove(id);
    notifyAll();
  }
}
