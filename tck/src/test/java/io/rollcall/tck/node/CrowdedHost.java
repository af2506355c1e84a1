package io.rollcall.tck.node;

import io.rollcall.node.EventLog;
import io.rollcall.node.Node;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/**
 * A node with little heap to spare: {@code CrowdedHost HOST:PORT ID}. For each line of input it
 * keeps its heap full for five seconds.
 */
final class CrowdedHost {
  record Number(long n) {}

  record Visit(Instant time) {}

  private static Object[] ballast;

  private CrowdedHost() {}

  public static void main(String[] args) throws IOException {
    List<Number> million =
        LongStream.range(0, 1_000_000).mapToObj(n -> new Number(n * 0x9E3779B97F4A7C15L)).toList();
    Node node = Node.builder().server(args[0]).id(args[1]).start();
    EventLog<Visit> visits = node.eventLog("visits", Visit.class, 1000);
    Instant now = Instant.now();
    for (int age = 10_000; age > 0; age--) {
      visits.append(new Visit(now.minusSeconds(age)));
    }
    node.publish("live", Number.class, () -> million);
    node.publish("copies", Number.class, () -> new ArrayList<>(million));
    while (System.in.read() >= 0) {
      fillHeap();
      System.out.println("freed");
    }
  }

  private static void fillHeap() {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(5);
    int size = 1 << 16;
    while (size > 1 || System.nanoTime() < end) {
      try {
        Object[] more = new Object[size];
        more[0] = ballast;
        ballast = more;
      } catch (OutOfMemoryError full) {
        size = size > 16 ? size / 16 : 1;
      }
    }
    ballast = null;
  }
}
