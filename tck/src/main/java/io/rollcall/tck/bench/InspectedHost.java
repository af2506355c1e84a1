package io.rollcall.tck.bench;

import io.rollcall.node.Node;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A JVM with a million sessions, which it also publishes. For each line of input it prints the
 * nanoseconds of a call of {@link #price}. Argument: the server's address.
 */
public final class InspectedHost {
  static final int SESSIONS = 1_000_000;

  private static final int CALLS = 20_000_000;
  private static final Map<Integer, Session> sessions = new ConcurrentHashMap<>();
  private static long total;

  record Session(String tenant, long bytes) {}

  private InspectedHost() {}

  public static void main(String[] arguments) throws IOException {
    for (int i = 0; i < SESSIONS; i++) {
      sessions.put(i, new Session(("tenant-" + i % 100).intern(), i));
    }
    Node.builder()
        .server(arguments[0])
        .start()
        .publish("sessions", Session.class, sessions::values);
    while (System.in.read() >= 0) {
      long best = Long.MAX_VALUE;
      for (int run = 0; run < 15; run++) {
        best = Math.min(best, timeCalls());
      }
      System.out.println("nanos " + (double) best / CALLS);
    }
  }

  private static long timeCalls() {
    long start = System.nanoTime();
    long sum = total;
    for (int i = 0; i < CALLS; i++) {
      sum = price(sum, i);
    }
    total = sum;
    return System.nanoTime() - start;
  }

  static long price(long sum, int cents) {
    return (sum ^ cents) * 31 + (sum >>> 7);
  }
}
