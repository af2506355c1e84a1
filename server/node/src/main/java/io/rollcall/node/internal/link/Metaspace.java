package io.rollcall.node.internal.link;

import io.rollcall.internal.protocol.ErrorCode;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.Optional;

/**
 * The host's room for classes. Where it is capped, the classes that a node loads could use it up,
 * and an OutOfMemoryError may end the JVM even though the node catches it.
 */
public final class Metaspace {
  /** Joining loads 21 MB of classes, and all kinds of statement together 6 MB more. */
  private static final long TO_JOIN = 30 << 20;

  private static final long TO_INSPECT = 12 << 20;
  private static final long TO_ANSWER = 8 << 20;
  private static final long TO_WATCH = 16 << 20;

  private Metaspace() {}

  /** Apart, for a Java without JMX. Asking for pools starts neither logging nor an MBean server. */
  private static final class Pool {
    static final Optional<MemoryPoolMXBean> IF_CAPPED =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getName().equals("Metaspace") && pool.getUsage().getMax() > 0)
            .findAny();

    private Pool() {}

    static long free() {
      MemoryUsage usage = IF_CAPPED.map(MemoryPoolMXBean::getUsage).orElse(null);
      return usage == null ? Long.MAX_VALUE : usage.getMax() - usage.getCommitted();
    }
  }

  /** Why the node must not start, as a sentence. */
  static Optional<String> tooSmallToJoin() {
    return shortfall(TO_JOIN);
  }

  /** Why the node must do without {@code inspect}, as a sentence. */
  public static Optional<String> tooSmallToInspect() {
    return shortfall(TO_JOIN + TO_INSPECT);
  }

  static void checkRoomToAnswer() {
    checkRoom(TO_ANSWER);
  }

  public static void checkRoomToWatch() {
    checkRoom(TO_WATCH);
  }

  private static void checkRoom(long needed) {
    shortfall(needed)
        .ifPresent(
            sentence -> {
              throw ErrorCode.MEMORY_BUDGET.error("%s", sentence);
            });
  }

  private static Optional<String> shortfall(long needed) {
    long free = Links.HAS_JMX ? Pool.free() : Long.MAX_VALUE;
    return free >= needed
        ? Optional.empty()
        : Optional.of(
            "The JVM has "
                + (free >> 20)
                + " MB of metaspace left, and the node wants "
                + (needed >> 20)
                + " MB; raise -XX:MaxMetaspaceSize.");
  }
}
