package com.acme;

import java.io.IOException;
import java.lang.ref.Reference;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/** What goes wrong in services. Each fault lasts until what it returns is closed. */
final class Faults {
  /** In all the data that faults handle, so that a test can see whether any of it gets out. */
  private static final String PRIVATE = "Tulip4711";

  private static final int LEAKED_ENTRIES = 50_000;
  private static final ReentrantLock INVENTORY = new ReentrantLock();

  private static volatile long price;
  private static volatile byte[] thumbnail = {};

  interface Work {
    void run() throws Exception;
  }

  private Faults() {}

  static AutoCloseable keepSessions() {
    IntStream.range(0, LEAKED_ENTRIES).forEach(i -> Store.logIn(PRIVATE, PRIVATE + i));
    return Store::clear;
  }

  static AutoCloseable keepSearches(Catalog catalog) {
    catalog.noteSearches(IntStream.range(0, LEAKED_ENTRIES).mapToObj(i -> PRIVATE + i).toList());
    return catalog::forgetSearches;
  }

  /** More exports than the pool has connections. */
  static AutoCloseable hoardConnections(DataSource database) {
    List<AutoCloseable> exports = new ArrayList<>();
    for (int i = 0; i < 7; i++) {
      exports.add(repeat("export-" + i, () -> exportOrders(database)));
    }
    return () -> closeAll(exports);
  }

  private static void exportOrders(DataSource database) throws Exception {
    try (Connection connection = database.getConnection()) {
      connection.createStatement().execute("SELECT count(*) FROM orders");
      Thread.sleep(Long.MAX_VALUE);
    }
  }

  /** Needs Java 21. The application is built for 17, hence the reflection. */
  static AutoCloseable blockInventory() throws Exception {
    ExecutorService buyers =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    CountDownLatch locked = new CountDownLatch(1);
    AutoCloseable holder = repeat("stock-take", () -> countStock(locked));
    locked.await();
    for (int i = 0; i < 300; i++) {
      buyers.submit(Faults::reserveItem);
    }
    return () -> {
      holder.close();
      buyers.shutdown();
    };
  }

  private static void countStock(CountDownLatch locked) throws InterruptedException {
    INVENTORY.lock();
    try {
      locked.countDown();
      Thread.sleep(Long.MAX_VALUE);
    } finally {
      INVENTORY.unlock();
    }
  }

  private static Object reserveItem() {
    INVENTORY.lock();
    INVENTORY.unlock();
    return "reserved";
  }

  static AutoCloseable floodMail(Executor mail) {
    CountDownLatch relayIsBack = new CountDownLatch(1);
    for (int i = 0; i < 250; i++) {
      mail.execute(new FutureTask<>(() -> sendMail(relayIsBack)));
    }
    return relayIsBack::countDown;
  }

  private static Object sendMail(CountDownLatch relayIsBack) throws InterruptedException {
    relayIsBack.await();
    return "sent";
  }

  static void reprice() {
    long sum = price;
    for (int i = 1; i < 5_000_000; i++) {
      sum = sum * 31 + sum % i;
    }
    price = sum;
  }

  /** Up to 500 MB a second. */
  static void renderThumbnails() throws InterruptedException {
    for (int i = 0; i < 512; i++) {
      thumbnail = new byte[10_000 + thumbnail.length % 2];
    }
    Thread.sleep(10);
  }

  /** Up to 10,000 exceptions a second. */
  static void parseCoupons() throws InterruptedException {
    for (int i = 0; i < 100; i++) {
      try {
        price += Integer.parseInt(PRIVATE);
      } catch (NumberFormatException swallowed) {
        // As in real life.
      }
    }
    Thread.sleep(10);
  }

  /** Both ends of 300 connections to itself. */
  static AutoCloseable leakSockets() throws IOException {
    List<AutoCloseable> sockets = new ArrayList<>();
    try (ServerSocket partner = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      for (int i = 0; i < 300; i++) {
        sockets.add(new Socket(partner.getInetAddress(), partner.getLocalPort()));
        sockets.add(partner.accept());
      }
    }
    return () -> closeAll(sockets);
  }

  /** Full collections of a heap with many small objects. */
  static AutoCloseable collectOften() {
    return repeat(
        "janitor",
        () -> {
          Object[] chain = {};
          for (int i = 0; i < 3_000_000; i++) {
            chain = new Object[] {chain};
          }
          while (!Thread.currentThread().isInterrupted()) {
            System.gc();
            Thread.sleep(300);
            Reference.reachabilityFence(chain);
          }
        });
  }

  static AutoCloseable repeat(String name, Work work) {
    Thread thread =
        new Thread(
            new FutureTask<>(
                () -> {
                  while (!Thread.currentThread().isInterrupted()) {
                    work.run();
                  }
                  return null;
                }),
            name);
    thread.setDaemon(true);
    thread.start();
    return () -> {
      thread.interrupt();
      thread.join();
    };
  }

  private static void closeAll(List<AutoCloseable> all) throws Exception {
    for (AutoCloseable each : all) {
      each.close();
    }
  }
}
