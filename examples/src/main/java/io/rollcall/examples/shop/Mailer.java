package io.rollcall.examples.shop;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Sends the shops' receipts, and knows nothing of Rollcall. It has a common flaw for the agent to
 * find: see {@link #send}. It runs until its standard input ends.
 */
public final class Mailer {
  private static final Semaphore RELAY_CONNECTIONS = new Semaphore(5);
  private static final Executor SENDERS =
      new ThreadPoolExecutor(
          2,
          2,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(500),
          new ThreadPoolExecutor.DiscardPolicy());

  private Mailer() {}

  public static void main(String[] args) throws IOException {
    for (int order = 1; order <= 400; order++) {
      String address = order % 10 == 0 ? "unknown" : "customer-" + order + "@example.com";
      SENDERS.execute(() -> send(address));
    }
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }

  /** Keeps its connection if the address is bad, so after five of those nothing is sent. */
  private static void send(String address) {
    RELAY_CONNECTIONS.acquireUninterruptibly();
    if (!address.contains("@")) {
      return;
    }
    RELAY_CONNECTIONS.release();
  }
}
