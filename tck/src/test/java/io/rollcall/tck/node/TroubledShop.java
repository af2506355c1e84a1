package io.rollcall.tck.node;

import com.zaxxer.hikari.HikariDataSource;
import io.rollcall.node.EventLog;
import io.rollcall.node.Node;
import java.lang.ref.Reference;
import java.sql.Connection;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import javax.sql.DataSource;

/** {@code TroubledShop HOST:PORT NUMBER}: the third has all that the cookbook looks for. */
final class TroubledShop {
  private static final Object STOCK = new Object();

  private TroubledShop() {}

  record Request(Instant time, String customer, int status, double latencyMs) {}

  public static void main(String[] args) throws Exception {
    boolean troubled = args[1].equals("3");
    System.setProperty("shop.timeout", troubled ? "1" : "30");
    Node node =
        Node.builder()
            .server(args[0])
            .id("shop-" + args[1])
            .service("shop")
            .label("version", troubled ? "2" : "1")
            .start();
    EventLog<Request> requests = node.eventLog("requests", Request.class, 1000);
    for (int i = 0; i < (troubled ? 1500 : 1000); i++) {
      boolean bad = troubled && i % 20 == 0;
      requests.append(new Request(Instant.now(), "c" + i % 7, bad ? 503 : 200, bad ? 900 : i % 50));
    }
    long[] hoard = new long[troubled ? 4_000_000 : 0];
    if (troubled) {
      System.setProperty("shop.debug", "true");
      exhaustPool(node);
      contend();
    }
    System.out.println("running");
    System.in.readAllBytes();
    Reference.reachabilityFence(hoard);
  }

  private static void exhaustPool(Node node) throws Exception {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl("jdbc:h2:mem:shop;LOCK_TIMEOUT=600000;DB_CLOSE_ON_EXIT=FALSE");
    pool.setPoolName("orders");
    pool.setMaximumPoolSize(2);
    pool.setConnectionTimeout(600_000);
    DataSource orders = node.observe("orders-db", pool);
    Connection holder = orders.getConnection().unwrap(org.h2.jdbc.JdbcConnection.class);
    holder.createStatement().execute("CREATE TABLE stock AS SELECT 1 n");
    holder.setAutoCommit(false);
    holder.createStatement().execute("UPDATE stock SET n = 2");
    Connection blocked = orders.getConnection();
    start("checkout", () -> blocked.createStatement().execute("UPDATE stock SET n = 3"));
    start("latecomer", orders::getConnection);
  }

  private static void contend() throws Exception {
    CyclicBarrier locked = new CyclicBarrier(2);
    start(
        "restock",
        () -> {
          synchronized (STOCK) {
            locked.await();
            Thread.sleep(Long.MAX_VALUE);
            return null;
          }
        });
    locked.await();
    for (int i = 0; i < 5; i++) {
      start(
          "buyer-" + i,
          () -> {
            synchronized (STOCK) {
              return null;
            }
          });
    }
    Object cart = new Object();
    Object price = new Object();
    start("add", () -> lockBoth(cart, price, locked));
    start("reprice", () -> lockBoth(price, cart, locked));
  }

  private static Object lockBoth(Object first, Object second, CyclicBarrier between)
      throws Exception {
    synchronized (first) {
      between.await();
      synchronized (second) {
        return second;
      }
    }
  }

  private static void start(String name, Callable<?> work) {
    Thread thread = new Thread(new FutureTask<>(work), name);
    thread.setDaemon(true);
    thread.start();
  }
}
