package io.rollcall.node.internal.jvm;

import org.jspecify.annotations.Nullable;

/** An observed HikariCP pool. The attributes have the names that HikariCP's own MBeans use. */
public interface ObservedPoolMBean {
  /** Null if the pool has not started, or has closed. */
  @Nullable String getPoolName();

  int getActiveConnections();

  int getIdleConnections();

  int getThreadsAwaitingConnection();

  int getMaximumPoolSize();

  int getMinimumIdle();
}
