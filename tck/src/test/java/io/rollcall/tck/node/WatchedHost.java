package io.rollcall.tck.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/** Knows nothing of Rollcall. Each line of input names some work, which it starts or does. */
public final class WatchedHost {
  static final int THROWS = 300;
  static final int STORM = 200_000;
  static final int BUFFERS = 3000;
  static final int BUFFER_BYTES = 100_000;
  static final int BUYERS = 200;

  private static final Object LEDGER = new Object();
  private static final ReentrantLock STOCK = new ReentrantLock();
  private static volatile Object sink;

  static final class Refused extends IllegalStateException {
    Refused() {
      super("card Tulip4711");
    }
  }

  private WatchedHost() {}

  public static void main(String[] args) throws Exception {
    System.out.println("running");
    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      switch (line) {
        case "spin" -> System.out.println("cpu " + spin());
        case "allocate" -> allocate();
        case "throw" -> swallow(THROWS, 1);
        case "storm" -> swallow(STORM, 300);
        case "lock" -> jamLocks();
        case "contend" -> contend();
        default -> throw new IllegalArgumentException(line);
      }
      System.out.println("done " + line);
    }
  }

  /** For 600 ms of CPU time, in a thread that ends. */
  private static long spin() throws InterruptedException {
    AtomicLong millis = new AtomicLong();
    Runnable work =
        () -> {
          while (millis.get() < 600) {
            hotMethod();
            millis.set(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1_000_000);
          }
          sleep(600);
        };
    start("spinner", work).join();
    return millis.get();
  }

  private static void hotMethod() {
    long sum = 1;
    for (int i = 1; i < 1_000_000; i++) {
      sum = sum * 31 + sum % i;
    }
    sink = sum;
  }

  private static void allocate() {
    for (int i = 0; i < BUFFERS; i++) {
      sink = new byte[BUFFER_BYTES];
      sleep(i % 10 == 0 ? 1 : 0);
    }
  }

  private static void swallow(int times, int atOnce) {
    for (int i = 0; i < times; i++) {
      sink = i % 3 == 0 ? new AssertionError("Tulip4711") : new Refused();
      sleep(i % atOnce == 0 ? 3 : 0);
    }
  }

  /**
   * Waits that never end: for a monitor, for a lock, and by virtual threads where there are any.
   */
  private static void jamLocks() throws Exception {
    STOCK.lock();
    CountDownLatch held = new CountDownLatch(1);
    start("auditor", () -> book(held, Long.MAX_VALUE));
    held.await();
    start("clerk", () -> book(held, 0));
    start("buyer", WatchedHost::buy);
    start("idle", () -> new CompletableFuture<>().join());
    for (int i = 0; i < BUYERS && Runtime.version().feature() >= 21; i++) {
      Runnable buy = WatchedHost::buy;
      Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, buy);
    }
    sleep(200);
  }

  private static void book(CountDownLatch held, long millis) {
    synchronized (LEDGER) {
      held.countDown();
      sleep(millis);
    }
  }

  private static void buy() {
    STOCK.lock();
  }

  /** Five waits of at least 100 ms, which end. */
  private static void contend() throws InterruptedException {
    for (int i = 0; i < 5; i++) {
      StringBuilder till = new StringBuilder();
      Thread payer;
      synchronized (till) {
        payer = start("payer", () -> pay(till));
        while (payer.getState() != Thread.State.BLOCKED) {
          sleep(1);
        }
        sleep(100);
      }
      payer.join();
    }
  }

  private static void pay(StringBuilder till) {
    synchronized (till) {
      till.append('$');
    }
  }

  private static Thread start(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  private static void sleep(long millis) {
    try {
      if (millis > 0) {
        Thread.sleep(millis);
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
