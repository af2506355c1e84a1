package io.rollcall.internal.gateway.cluster;

import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The tasks that await their Deliver call, by id. Thread-safe. */
final class Legs {
  private final SecureRandom random = new SecureRandom();
  private final Map<Long, Leg> waiting = new ConcurrentHashMap<>();

  /** Returns the task's id. */
  long add(Leg leg) {
    long task;
    do {
      task = random.nextLong();
    } while (waiting.putIfAbsent(task, leg) != null);
    return task;
  }

  /** Gives each task out once, so that no result counts twice. */
  @Nullable Leg take(long task) {
    return waiting.remove(task);
  }
}
