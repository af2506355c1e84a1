package io.rollcall.node.internal.jvm;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.secret.Secrets;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.TableLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/**
 * {@code jvm.hikari_pools}: the pools that the agent finds, those that register MBeans, and those
 * that a node observes. It must stay cheap, because the history reads it all day.
 */
final class PoolsTable {
  private static final String DOMAIN = "com.zaxxer.hikari";

  private PoolsTable() {}

  record Row(String name, int active, int idle, int waiting, int maxSize, int minIdle) {}

  static NodeTable create(Host host) {
    TableLayout layout =
        new BuiltIn<>(Row.class)
            .column("name", String.class, Row::name, "The pool's name")
            .column("active", Integer.class, Row::active, "The connections in use")
            .column("idle", Integer.class, Row::idle, "The open connections that nobody uses")
            .column(
                "waiting", Integer.class, Row::waiting, "The threads that wait for a connection")
            .column(
                "max_size", Integer.class, Row::maxSize, "The most connections that the pool opens")
            .column(
                "min_idle",
                Integer.class,
                Row::minIdle,
                "The idle connections that it tries to keep")
            .layout(JvmTables.SCHEMA, "hikari_pools", "The running HikariCP pools of each JVM");
    RunningPools running = new RunningPools(host);
    return ObjectTable.reading(layout, (columns, context) -> running.addTo(throughJmx(), context));
  }

  private static List<Row> throughJmx() {
    List<Row> rows = new ArrayList<>();
    for (MBeans.Bean bean : MBeans.matching(ObservedPools.PATTERN)) {
      read(bean, bean.name()).ifPresent(rows::add);
    }
    Set<String> observed = rows.stream().map(Row::name).collect(Collectors.toSet());
    for (MBeans.Bean bean : MBeans.matching(DOMAIN + ":*")) {
      // HikariCP names them "type=Pool (name)" or, if told to, "type=Pool,name=name".
      String name = bean.name().toString();
      String settings = name.replaceFirst("type=Pool(?= \\(|,|$)", "type=PoolConfig");
      if (!settings.equals(name)) {
        read(bean, MBeans.name(settings))
            .filter(row -> !observed.contains(row.name()))
            .ifPresent(rows::add);
      }
    }
    return rows;
  }

  private static Optional<Row> read(MBeans.Bean state, ObjectName settings) {
    MBeanServer server = state.server();
    try {
      if (!(server.getAttribute(settings, "PoolName") instanceof String name)) {
        return Optional.empty();
      }
      return Optional.of(
          new Row(
              Secrets.maskWithin(name),
              (Integer) server.getAttribute(state.name(), "ActiveConnections"),
              (Integer) server.getAttribute(state.name(), "IdleConnections"),
              (Integer) server.getAttribute(state.name(), "ThreadsAwaitingConnection"),
              (Integer) server.getAttribute(settings, "MaximumPoolSize"),
              (Integer) server.getAttribute(settings, "MinimumIdle")));
    } catch (InstanceNotFoundException closed) {
      return Optional.empty();
    } catch (JMException e) {
      throw ErrorCode.NODE_FAILURE
          .error("The pool %s cannot be read (%s).", state.name(), e)
          .causedBy(e);
    }
  }
}
