package io.rollcall.examples.shop;

import com.zaxxer.hikari.HikariDataSource;
import io.rollcall.node.EventLog;
import io.rollcall.node.Node;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.concurrent.ThreadLocalRandom;
import javax.sql.DataSource;

/**
 * A shop with simulated customers: {@code Shop HOST:PORT ID}. It runs until its standard input
 * ends, so it cannot outlive the process that started it.
 */
public final class Shop {
  private static final int CUSTOMER_THREADS = 3;

  /** Work that is done again and again. */
  private interface Chore {
    void run() throws SQLException, InterruptedException;
  }

  private Shop() {}

  public static void main(String[] args) throws IOException, SQLException {
    if (args.length != 2) {
      System.err.println("Usage: Shop HOST:PORT ID");
      System.exit(2);
    }
    // These lines are all that Rollcall needs.
    Node node = Node.builder().server(args[0]).id(args[1]).service("shop").start();
    Store store = new Store(node.observe("orders-db", pool()));
    EventLog<Storefront.Request> requests =
        node.eventLog("requests", Storefront.Request.class, 100_000);
    Storefront storefront = new Storefront(store, requests::append);
    node.publish("carts", Storefront.Cart.class, storefront::carts);

    store.create();
    for (int i = 1; i <= CUSTOMER_THREADS; i++) {
      repeat("customers-" + i, 80, storefront::serveRandomVisit);
    }
    repeat("stock-take", 3000, store::takeStock);
    repeat("pricing", 500, store::adjustRandomPrice);
    repeat("archive", 30_000, store::dropOldOrders);

    System.in.transferTo(OutputStream.nullOutputStream());
    node.close();
  }

  private static DataSource pool() {
    HikariDataSource pool = new HikariDataSource();
    pool.setPoolName("orders-db");
    pool.setJdbcUrl("jdbc:h2:mem:shop;LOCK_TIMEOUT=10000;DB_CLOSE_ON_EXIT=FALSE");
    pool.setUsername("shop");
    pool.setMaximumPoolSize(5);
    return pool;
  }

  private static void repeat(String name, long meanPauseMillis, Chore chore) {
    Thread thread =
        new Thread(
            () -> {
              try {
                while (true) {
                  try {
                    chore.run();
                  } catch (SQLException e) {
                    System.err.println(name + " failed: " + e.getMessage());
                  }
                  Thread.sleep(
                      ThreadLocalRandom.current()
                          .nextLong(meanPauseMillis / 2, meanPauseMillis * 3 / 2));
                }
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              }
            },
            name);
    thread.setDaemon(true);
    thread.start();
  }
}
