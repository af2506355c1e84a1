package io.rollcall.internal.gateway.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The tasks that await their Deliver call, by id. Thread-safe. */
final class AwaitedTasks {
  private static final int MARK_SHIFT = 48;

  private final SecureRandom random = new SecureRandom();
  private final Map<Long, NodeTask> waiting = new ConcurrentHashMap<>();

  private volatile long mark;

  /** From now on each id says which server awaits it, for a result that reaches another. */
  void markAsOf(String address) {
    mark = markOf(address);
  }

  static boolean isOf(String address, long id) {
    return id >>> MARK_SHIFT == markOf(address);
  }

  private static long markOf(String address) {
    return Hashing.murmur3_32_fixed().hashString(address, UTF_8).asInt() & 0xFFFF;
  }

  /** Returns the task's id. */
  long add(NodeTask task) {
    long id;
    do {
      id = mark << MARK_SHIFT | random.nextLong() >>> (Long.SIZE - MARK_SHIFT);
    } while (waiting.putIfAbsent(id, task) != null);
    return id;
  }

  /** Gives each task out once, so that no result counts twice. */
  @Nullable NodeTask take(long id) {
    return waiting.remove(id);
  }
}
