package io.rollcall.node.internal;

import io.rollcall.internal.protocol.TableFilter;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.config.NodeConfig;
import io.rollcall.node.internal.config.Notices;
import io.rollcall.node.internal.inspect.Inspection;
import io.rollcall.node.internal.inspect.Uninspected;
import io.rollcall.node.internal.jvm.JvmTables;
import io.rollcall.node.internal.jvm.ObservedPools;
import io.rollcall.node.internal.link.Links;
import io.rollcall.node.internal.link.Metaspace;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.statement.ObservedDataSource;
import io.rollcall.node.internal.statement.StatementFeed;
import io.rollcall.node.internal.table.EventLogsTable;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.Tables;
import io.rollcall.node.internal.watch.WatchFunctions;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A running node: what the library, the agent and a server's own node have in common. */
public final class NodeRuntime implements AutoCloseable {
  private final NodeConfig config;
  private final Arrival arrival;
  private final Notices problems;
  private final Tables tables;
  private final Links links;
  private final Thread exitHook;
  private volatile @Nullable StatementFeed statements;
  private volatile @Nullable Inspection inspection;
  private @Nullable ObservedPools pools;

  /** How a node came into its JVM. */
  public enum Arrival {
    LIBRARY,
    AGENT_AT_START,
    AGENT_ATTACHED
  }

  private NodeRuntime(NodeConfig config, Arrival arrival, Notices problems) {
    this.config = config;
    this.arrival = arrival;
    this.problems = problems;
    tables = new Tables(Objects.requireNonNullElse(config.rules(), TableFilter.ALL));
    links = new Links(config, arrival != Arrival.LIBRARY, tables, new Chores(), problems);
    exitHook = new Thread(null, links::exit, "rollcall-goodbye", 0, false);
  }

  /** Returns at once. */
  public static NodeRuntime start(NodeConfig config, Notices problems) {
    return start(config, Arrival.LIBRARY, problems);
  }

  /** Returns at once, or with {@code inspect} as soon as its probes are in place. */
  public static NodeRuntime start(NodeConfig config, Arrival arrival, Notices problems) {
    NodeRuntime node = new NodeRuntime(config, arrival, problems);
    try {
      Runtime.getRuntime().addShutdownHook(node.exitHook);
    } catch (IllegalStateException exiting) {
      // Joining now would end without a goodbye, and statements would await a dead node.
      return node;
    }
    if (!config.inspect().isEmpty()) {
      node.inspect();
    }
    node.links.start();
    return node;
  }

  /** The tables that exist even when no node offers them. */
  public static List<TableSpec> builtInTables() {
    return Stream.of(
            JvmTables.all(Host.withDefaults()),
            Uninspected.jvmTables(),
            WatchFunctions.all(Host.withDefaults(), () -> {}),
            new StatementFeed().tables(),
            List.of(EventLogsTable.over(List.of())))
        .flatMap(List::stream)
        .map(NodeTable::spec)
        .toList();
  }

  /** For a node whose owner still needs it while the JVM exits, and then closes it. */
  public void keepThroughExit() {
    Runtime.getRuntime().removeShutdownHook(exitHook);
  }

  public Tables tables() {
    return tables;
  }

  /** The first call makes the node offer the tables of statements. */
  public synchronized StatementFeed statements() {
    if (statements == null) {
      statements = new StatementFeed();
      statements.tables().forEach(tables::put);
    }
    return statements;
  }

  public DataSource observe(String name, DataSource dataSource) {
    watchPool(name, dataSource);
    ObservedDataSource.Policy policy =
        new ObservedDataSource.Policy(
            config.slowThreshold(), config.keepsLiterals(), config.allowsKill());
    return ObservedDataSource.wrap(name, dataSource, statements(), policy);
  }

  private void inspect() {
    Optional<String> obstacle = Metaspace.tooSmallToInspect();
    if (obstacle.isPresent()) {
      problems.report("The option inspect stays off. " + obstacle.get());
      return;
    }
    try {
      Inspection begun = new Inspection(config, links.host(), arrival == Arrival.AGENT_ATTACHED);
      inspection = begun;
      statements = begun.statements();
      begun.tables().forEach(tables::put);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      problems.report("The option inspect stays off. " + e);
    }
  }

  private final class Chores implements Links.Owner {
    @Override
    public void beforeJoining() {
      if (!Links.HAS_JMX) {
        problems.report(
            "This Java lacks the module java.management, so the node has no jvm tables.");
        return;
      }
      JvmTables.start(links.host()).forEach(tables::put);
      WatchFunctions.all(links.host(), Metaspace::checkRoomToWatch).forEach(tables::put);
      if (inspection != null) {
        return;
      }
      Uninspected.jvmTables().forEach(Reach.isRollcallItself() ? tables::withhold : tables::put);
      Instrumentation agent = links.host().instrumentation();
      if (arrival != Arrival.LIBRARY && agent != null && !Reach.isRollcallItself()) {
        Uninspected.statementTables(agent).forEach(tables::put);
      }
    }

    @Override
    public void eachSecond() {
      Optional.ofNullable(inspection).ifPresent(Inspection::tidy);
    }

    @Override
    public Optional<StatementFeed.Running> findStatement(String id) {
      return Optional.ofNullable(statements).flatMap(feed -> feed.find(id));
    }
  }

  private synchronized void watchPool(String name, DataSource dataSource) {
    if (pools == null && Links.HAS_JMX) {
      pools = new ObservedPools();
    }
    if (pools != null) {
      pools.add(name, dataSource);
    }
  }

  @Override
  public void close() {
    links.close();
    Optional.ofNullable(inspection).ifPresent(Inspection::close);
    synchronized (this) {
      if (pools != null) {
        pools.close();
      }
    }
    try {
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IllegalStateException exiting) {
      // The hook is running too, and needs no removing.
    }
  }
}
