package io.rollcall.tck.bench;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** {@code LargeHost threads|objects|virtual}: holds much of that, and waits for a line. */
public final class LargeHost {
  /** Each is five objects: a map's node, its key, an order, a list and its array. */
  static final int ORDERS = 1_000_000;

  static final int VIRTUAL_THREADS = 100_000;

  private static final Map<Long, Order> OPEN = new HashMap<>();
  private static final Semaphore NEVER = new Semaphore(0);

  private record Order(List<String> items) {}

  private LargeHost() {}

  public static void main(String[] arguments)
      throws IOException, InterruptedException, ReflectiveOperationException {
    switch (arguments[0]) {
      case "threads" -> {
        hold(ORDERS / 5);
        park(task -> new Thread(task).start(), 3000, 100);
      }
      case "objects" -> hold(ORDERS);
      default ->
          park(
              (Executor) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null),
              VIRTUAL_THREADS,
              10);
    }
    System.gc();
    System.out.println("running");
    System.in.read();
    System.exit(0);
  }

  static String classPath() {
    String location =
        LargeHost.class.getProtectionDomain().getCodeSource().getLocation().toString();
    return Path.of(URI.create(location)).toString();
  }

  private static void hold(int orders) {
    for (long id = 0; id < orders; id++) {
      OPEN.put(id, new Order(new ArrayList<>(List.of("tea"))));
    }
  }

  private static void park(Executor threads, int count, int depth) throws InterruptedException {
    for (int i = 0; i < count; i++) {
      threads.execute(() -> descend(depth));
    }
    while (NEVER.getQueueLength() < count) {
      Thread.sleep(100);
    }
  }

  private static void descend(int depth) {
    if (depth > 0) {
      descend(depth - 1);
    } else {
      NEVER.acquireUninterruptibly();
    }
  }
}
