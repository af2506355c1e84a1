package io.rollcall.internal.gateway.cluster;

import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The tasks that await their Deliver call, by id. Thread-safe. */
final class AwaitedTasks {
  private final SecureRandom random = new SecureRandom();
  private final Map<Long, NodeTask> waiting = new ConcurrentHashMap<>();

  /** Returns the task's id. */
  long add(NodeTask task) {
    long id;
    do {
      id = random.nextLong();
    } while (waiting.putIfAbsent(id, task) != null);
    return id;
  }

  /** Gives each task out once, so that no result counts twice. */
  @Nullable NodeTask take(long id) {
    return waiting.remove(id);
  }
}
