package io.rollcall.node.internal.inspect.traffic;

import static java.util.Objects.requireNonNull;

import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.table.ScanContext;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Tells whether connections are out that were borrowed before the agent came. Thread-safe. */
final class EarlierLoans {
  private static final long SECOND_LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final String HIKARI_POOL = "com.zaxxer.hikari.pool.HikariPool";
  private static final String REMEDY = "; -javaagent with inspect sees a JVM from its start.";

  /** Classes that the other pools load when they make their first connection. */
  private static final List<String> OTHER_POOLS =
      List.of(
          ".dbcp2.PoolableConnection",
          ".tomcat.jdbc.pool.PooledConnection",
          ".c3p0.impl.NewPooledConnection",
          ".druid.pool.DruidConnectionHolder",
          ".agroal.pool.ConnectionHandler");

  private final Host host;
  private final boolean hadHikari;
  private final boolean hadOtherPool;
  private volatile boolean allAreBack;

  EarlierLoans(Host host) {
    this.host = host;
    List<String> classes =
        requireNonNull(Reach.into(host)).loadedClasses().stream().map(Class::getName).toList();
    hadHikari = classes.contains(HIKARI_POOL);
    hadOtherPool = classes.stream().anyMatch(name -> OTHER_POOLS.stream().anyMatch(name::endsWith));
  }

  void warnOfAny(Collection<Loan> known, ScanContext context) {
    if (hadOtherPool) {
      context.warn(
          "Any connection that was borrowed before the agent was attached is not listed" + REMEDY);
    } else if (hadHikari && !allAreBack) {
      allAreBack = !hikariHasOthers(known);
      if (!allAreBack) {
        context.warn(
            "Connections that were borrowed before the agent was attached are still out, and not listed"
                + REMEDY);
      }
    }
  }

  /** Looks twice, since a pool lends a connection a moment before we hear of it. */
  private boolean hikariHasOthers(Collection<Loan> known) {
    List<Object> pools = requireNonNull(Reach.into(host)).hikariPools();
    try {
      IdentityHashMap<Object, Object> first = unheardOf(pools, known);
      if (!first.isEmpty()) {
        LockSupport.parkNanos(SECOND_LOOK_NANOS);
      }
      return unheardOf(pools, known).entrySet().stream()
          .anyMatch(again -> again.getValue().equals(first.get(again.getKey())));
    } catch (IllegalAccessException closedModule) {
      return true;
    }
  }

  private static IdentityHashMap<Object, Object> unheardOf(
      List<Object> pools, Collection<Loan> known) throws IllegalAccessException {
    IdentityHashMap<Object, Object> borrowed = Hikari.borrowed(pools);
    known.forEach(loan -> borrowed.remove(loan.hikariEntry()));
    return borrowed;
  }
}
