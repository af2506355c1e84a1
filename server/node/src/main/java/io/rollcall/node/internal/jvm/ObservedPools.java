package io.rollcall.node.internal.jvm;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Offers the HikariCP pools that a node observes as MBeans. The {@code jvm} tables may be read from
 * another node of this JVM, in another class loader, and JMX is where the two can meet.
 * Thread-safe.
 */
public final class ObservedPools {
  static final String PATTERN = "io.rollcall:type=ObservedPool,*";

  private static final String HIKARI = "com.zaxxer.hikari.HikariDataSource";

  private final Map<ObjectName, Pool> registered = new HashMap<>();
  private boolean closed;

  /** Does nothing for a data source that neither is nor wraps a HikariCP pool. */
  public synchronized void add(String name, DataSource dataSource) {
    Object hikari = closed ? null : hikariIn(dataSource);
    if (hikari == null) {
      return;
    }
    unregister(Pool::isGone);
    if (registered.values().stream().anyMatch(pool -> pool.source.refersTo(hikari))) {
      return;
    }
    Pool pool = new Pool(hikari);
    ObjectName beanName =
        MBeans.name(
            PATTERN.replace("*", "name=" + ObjectName.quote(name) + ",id=" + UUID.randomUUID()));
    try {
      ManagementFactory.getPlatformMBeanServer()
          .registerMBean(new StandardMBean(pool, ObservedPoolMBean.class), beanName);
      registered.put(beanName, pool);
    } catch (JMException | SecurityException refused) {
      // The host's data source must work all the same.
    }
  }

  public synchronized void close() {
    closed = true;
    unregister(pool -> true);
  }

  private void unregister(Predicate<Pool> condition) {
    for (Map.Entry<ObjectName, Pool> entry : Map.copyOf(registered).entrySet()) {
      if (condition.test(entry.getValue())) {
        registered.remove(entry.getKey());
        try {
          ManagementFactory.getPlatformMBeanServer().unregisterMBean(entry.getKey());
        } catch (JMException alreadyGone) {
          // The host has swept its MBean server.
        }
      }
    }
  }

  /** By reflection, because HikariCP is the host's, in whatever version and class loader. */
  private static @Nullable Object hikariIn(DataSource dataSource) {
    for (ClassLoader loader :
        Arrays.asList(
            dataSource.getClass().getClassLoader(),
            Thread.currentThread().getContextClassLoader())) {
      try {
        Class<?> type = Class.forName(HIKARI, false, loader);
        if (type.isInstance(dataSource)) {
          return dataSource;
        }
        if (dataSource.isWrapperFor(type)) {
          return dataSource.unwrap(type);
        }
      } catch (ClassNotFoundException | SQLException | RuntimeException | LinkageError none) {
        // Not a pool that we know.
      }
    }
    return null;
  }

  private static final class Pool implements ObservedPoolMBean {
    final WeakReference<Object> source;

    Pool(Object source) {
      this.source = new WeakReference<>(source);
    }

    boolean isGone() {
      return !(get(source.get(), "isClosed") instanceof Boolean shut) || shut;
    }

    @Override
    public @Nullable String getPoolName() {
      return isGone() || state() == null ? null : (String) get(source.get(), "getPoolName");
    }

    @Override
    public int getActiveConnections() {
      return count(state(), "getActiveConnections");
    }

    @Override
    public int getIdleConnections() {
      return count(state(), "getIdleConnections");
    }

    @Override
    public int getThreadsAwaitingConnection() {
      return count(state(), "getThreadsAwaitingConnection");
    }

    @Override
    public int getMaximumPoolSize() {
      return count(settings(), "getMaximumPoolSize");
    }

    @Override
    public int getMinimumIdle() {
      return count(settings(), "getMinimumIdle");
    }

    private @Nullable Object state() {
      return get(source.get(), "getHikariPoolMXBean");
    }

    private @Nullable Object settings() {
      return get(source.get(), "getHikariConfigMXBean");
    }

    private static int count(@Nullable Object target, String getter) {
      return get(target, getter) instanceof Integer count ? count : 0;
    }

    private static @Nullable Object get(@Nullable Object target, String getter) {
      return target == null ? null : Getters.call(target, getter);
    }
  }
}
