package io.rollcall.tck.node;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.zaxxer.hikari.HikariDataSource;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import org.apache.commons.dbcp2.BasicDataSource;

/**
 * Holds a connection of a DBCP2 pool that registers MBeans, and from then on prints DISTURBED for
 * each call that reaches the driver. It also has a cache of Guava's, and a HikariCP pool whose
 * housekeeper is a virtual thread, if there are such.
 */
final class PooledHost {
  static final Cache<Integer, String> PRICES = CacheBuilder.newBuilder().build();
  static final HikariDataSource REPORTS = new HikariDataSource();

  private static volatile boolean borrowed;

  private PooledHost() {}

  public static void main(String[] args) throws Exception {
    BasicDataSource pool = new BasicDataSource();
    pool.setDriver(
        new org.h2.Driver() {
          @Override
          public Connection connect(String url, Properties settings) throws SQLException {
            return telling(super.connect(url, settings));
          }
        });
    pool.setUrl("jdbc:h2:mem:;DB_CLOSE_ON_EXIT=FALSE");
    pool.setJmxName("shop:type=Pool");
    pool.getConnection().setAutoCommit(false);
    borrowed = true;

    PRICES.put(1, "5");
    PRICES.put(2, "7");
    REPORTS.setJdbcUrl("jdbc:h2:mem:;DB_CLOSE_ON_EXIT=FALSE");
    REPORTS.setPoolName("reports");
    REPORTS.setMaximumPoolSize(1);
    REPORTS.setThreadFactory(newestThreads());
    REPORTS.getConnection();
    System.gc();
    System.out.println("running");
    while (System.in.read() >= 0) {
      System.gc();
    }
  }

  private static ThreadFactory newestThreads() throws ReflectiveOperationException {
    if (Runtime.version().feature() < 21) {
      return Executors.defaultThreadFactory();
    }
    Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
    return (ThreadFactory)
        Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
  }

  private static Connection telling(Connection real) {
    return (Connection)
        Proxy.newProxyInstance(
            PooledHost.class.getClassLoader(),
            new Class<?>[] {Connection.class},
            (proxy, method, arguments) -> {
              if (borrowed) {
                System.out.println("DISTURBED by " + method.getName());
              }
              return method.invoke(real, arguments);
            });
  }
}
