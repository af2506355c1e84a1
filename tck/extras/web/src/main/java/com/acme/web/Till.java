package com.acme.web;

import java.util.concurrent.locks.LockSupport;

/** Methods to watch, and threads that call them. */
final class Till {
  static volatile boolean hot;

  static void open() {
    Till till = new Till();
    start(
        () -> {
          till.ring(Stock.TEA, "hunter2");
          ring(7, 0.5);
          try {
            ring(-1, 0.5);
          } catch (IllegalArgumentException expected) {
            // As the watch should show.
          }
          LockSupport.parkNanos(5_000_000);
        });
    start(
        () -> {
          if (hot) {
            beep(1);
          } else {
            LockSupport.parkNanos(5_000_000);
          }
        });
  }

  static void stall() {
    start(Till::hang);
  }

  private static void start(Runnable step) {
    Thread thread =
        new Thread(
            () -> {
              while (true) {
                step.run();
              }
            },
            "cashier");
    thread.setDaemon(true);
    thread.start();
  }

  Stock.Item ring(Stock.Item item, String password) {
    return item;
  }

  private static long ring(int cents, double rate) {
    if (cents < 0) {
      throw new IllegalArgumentException("Negative") {
        @Override
        public String getMessage() {
          return Stock.trip("getMessage");
        }
      };
    }
    return cents * 2L;
  }

  static int beep(int times) {
    return times + 1;
  }

  static void hang() {
    LockSupport.parkNanos(Long.MAX_VALUE);
  }
}
