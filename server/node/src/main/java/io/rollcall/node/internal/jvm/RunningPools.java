package io.rollcall.node.internal.jvm;

import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.jvm.PoolsTable.Row;
import io.rollcall.node.internal.reach.Fields;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.secret.Secrets;
import io.rollcall.node.internal.table.ScanContext;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The HikariCP pools that the agent finds. It tells of the pools that it cannot read. Thread-safe.
 */
final class RunningPools {
  private static final Integer SHUT_DOWN = 2;
  private static final Duration BETWEEN_WALKS = Duration.ofMinutes(10);
  private static final Pattern HOUSEKEEPER = Pattern.compile("(.*)[ :]housekeeper");

  /** For each kind of pool, a class that is loaded only once such a pool is used. */
  private static final Map<String, String> KINDS =
      Map.of(
          Reach.HIKARI_POOL,
          "HikariCP",
          "org.apache.commons.dbcp2.PoolableConnectionFactory",
          "DBCP",
          "org.apache.commons.dbcp.PoolableConnectionFactory",
          "DBCP",
          "org.apache.tomcat.dbcp.dbcp2.PoolableConnectionFactory",
          "DBCP",
          "org.apache.tomcat.jdbc.pool.FairBlockingQueue",
          "Tomcat JDBC",
          "com.mchange.v2.resourcepool.BasicResourcePool",
          "c3p0",
          "com.alibaba.druid.pool.DruidConnectionHolder",
          "Druid",
          "io.agroal.pool.ConnectionHandler",
          "Agroal",
          "io.r2dbc.pool.PooledConnection",
          "R2DBC",
          "oracle.ucp.common.UniversalConnectionPoolImpl",
          "UCP");

  private final Host host;

  /** A task is in no queue while it runs. Pools are equal only to themselves. */
  private final Set<Object> known = Collections.newSetFromMap(new WeakHashMap<>());

  private final Set<String> kinds = new TreeSet<>();
  private long classesAtLastLook = -1;
  private long nextWalk = System.nanoTime();

  RunningPools(Host host) {
    this.host = host;
  }

  /** The pools that JMX has shown, and the rest. */
  synchronized List<Row> addTo(List<Row> throughJmx, ScanContext context) {
    Reach reach = Reach.into(host);
    if (reach == null) {
      if (!Reach.isRollcallItself() && hasHousekeeperBeside(throughJmx)) {
        context.warn(
            "A HikariCP pool that is neither observed nor has registerMbeans cannot be seen "
                + Reach.NEEDS_AGENT);
      }
      return throughJmx;
    }
    List<Row> rows = new ArrayList<>();
    for (String kind : kindsInUse(reach)) {
      if (kind.equals(KINDS.get(Reach.HIKARI_POOL))) {
        search(reach, context);
      } else {
        context.warn(
            "A pool of "
                + kind
                + " is left out, as it is not HikariCP; see jvm.mbeans or jvm.metrics, or its waiters in jvm.threads.");
      }
    }
    for (Object pool : List.copyOf(known)) {
      Row row = read(pool, reach.fields());
      if (row == null) {
        known.remove(pool);
      } else {
        rows.add(row);
      }
    }
    List<String> found = rows.stream().map(Row::name).toList();
    throughJmx.stream().filter(row -> !found.contains(row.name())).forEach(rows::add);
    return rows;
  }

  private static boolean hasHousekeeperBeside(List<Row> seen) {
    return Reach.platformThreads().stream()
        .map(thread -> HOUSEKEEPER.matcher(Secrets.maskWithin(thread.getName())))
        .filter(Matcher::matches)
        .anyMatch(name -> seen.stream().noneMatch(row -> row.name().equals(name.group(1))));
  }

  private Set<String> kindsInUse(Reach reach) {
    long classes = ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
    if (classes != classesAtLastLook) {
      classesAtLastLook = classes;
      kinds.clear();
      for (Class<?> type : reach.loadedClasses()) {
        String kind = KINDS.get(type.getName());
        if (kind != null) {
          kinds.add(kind);
        }
      }
    }
    return kinds;
  }

  private void search(Reach reach, ScanContext context) {
    known.addAll(reach.hikariPools());
    // Its scheduler may be of another kind, or run on virtual threads.
    if (known.isEmpty() && System.nanoTime() - nextWalk >= 0) {
      nextWalk = System.nanoTime() + BETWEEN_WALKS.toNanos();
      reach.walk(
          context,
          found -> {
            if (found.object().getClass().getName().equals(Reach.HIKARI_POOL)) {
              known.add(found.object());
            }
          });
    }
  }

  /** Null if it has shut down. */
  private static @Nullable Row read(Object pool, Fields fields) {
    Object settings = fields.get(pool, "config");
    if (settings == null || SHUT_DOWN.equals(fields.get(pool, "poolState"))) {
      return null;
    }
    return new Row(
        Secrets.maskWithin(String.valueOf(fields.get(pool, "poolName"))),
        Getters.call(pool, "getActiveConnections", Integer.class),
        Getters.call(pool, "getIdleConnections", Integer.class),
        Getters.call(pool, "getThreadsAwaitingConnection", Integer.class),
        Getters.call(settings, "getMaximumPoolSize", Integer.class),
        Getters.call(settings, "getMinimumIdle", Integer.class));
  }
}
