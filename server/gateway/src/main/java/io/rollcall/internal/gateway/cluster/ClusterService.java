package io.rollcall.internal.gateway.cluster;

import io.grpc.BindableService;
import io.grpc.ServerServiceDefinition;
import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.LocalTable;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.node.internal.NodeRuntime;
import io.rollcall.node.internal.config.NodeConfig;
import io.rollcall.node.internal.link.NodeRpc;
import io.rollcall.node.internal.statement.Feed;
import io.rollcall.node.internal.statement.RedactableSql;
import io.rollcall.node.internal.statement.StatementFeed;
import io.rollcall.node.internal.store.ChunkStore;
import io.rollcall.node.internal.table.Text;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The nodes of one server. Thread-safe. */
public final class ClusterService implements Cluster, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterService.class);
  public static final int MAX_MESSAGE_BYTES = NodeRpc.MAX_MESSAGE_BYTES;

  private static final int HEAP_SHARE_FOR_CHUNKS = 5;
  private static final Duration OWN_JOIN_LIMIT = Duration.ofSeconds(60);

  private final String serverId;
  private final Scheduler realTime;
  private final Scheduler.Task calling;
  private final Timing timing;
  private final Roster roster;
  private final AwaitedTasks awaited = new AwaitedTasks();
  private final StatementNodes history = new StatementNodes();
  private final List<StatementObserver> observers = new CopyOnWriteArrayList<>();
  private volatile @Nullable NodeRuntime ownNode;
  private volatile @Nullable RosterMemory memory;
  private volatile @Nullable Relay relay;

  /**
   * A node's state is dated and aged by the clock, which a test may move. What waits for a socket
   * or the store keeps real time.
   */
  public ClusterService(String serverId, Scheduler clock, Scheduler realTime) {
    this(serverId, Timing.DEFAULT, clock, realTime);
  }

  ClusterService(String serverId, Timing timing, Scheduler clock, Scheduler realTime) {
    this.serverId = Text.checkName("A server's id", serverId);
    this.timing = timing;
    this.realTime = realTime;
    roster = new Roster(serverId, timing, clock, realTime);
    calling = realTime.every(timing.pingInterval(), timing.pingInterval(), roster::callRoll);
  }

  /** Its handlers never block, so they may run on the transport's own threads. */
  public BindableService grpcService() {
    return () ->
        ServerServiceDefinition.builder(NodeRpc.SERVICE)
            .addMethod(NodeRpc.JOIN, (call, headers) -> NodeLink.accept(call, roster))
            .addMethod(
                NodeRpc.DELIVER,
                (call, headers) ->
                    DeliverCall.accept(
                        call, awaited, headers.containsKey(Relay.RELAYED) ? null : relay))
            .build();
  }

  /** {@code cluster.nodes} and {@code cluster.statement_nodes}. */
  public List<LocalTable> localTables() {
    return List.of(new LocalTable(RosterEntry.TABLE, rights -> roster.rows()), history.table());
  }

  /** The live tables that exist even when no node offers them. */
  public List<TableSpec> builtInTables() {
    return NodeRuntime.builtInTables();
  }

  /**
   * Awaits the nodes that the store remembers, and keeps it up to date from now on.
   *
   * @param shared whether other servers may use the store; the nodes are then told of them all
   */
  public void rememberIn(Store store, String incarnation, boolean shared) {
    memory = new RosterMemory(roster, store, incarnation, shared, realTime);
  }

  /** Takes part in passing results to the server that asked, among those that share a store. */
  public void relayAs(String address, String token, List<Path> authorities) throws IOException {
    awaited.markAsOf(address);
    relay = new Relay(address, roster::servers, token, authorities);
  }

  /**
   * Joins the server, which must be serving at that address, as a node. Waits until it has. With
   * authorities, it joins other servers over TLS.
   */
  public void startOwnNode(InetSocketAddress address, String token, List<Path> authorities) {
    boolean wildcard = !address.isUnresolved() && address.getAddress().isAnyLocalAddress();
    NodeConfig.Builder config =
        new NodeConfig.Builder()
            .token(token)
            .ownServer(
                wildcard
                    ? new InetSocketAddress(InetAddress.getLoopbackAddress(), address.getPort())
                    : address)
            .id(serverId)
            .service(Member.SERVER_SERVICE);
    authorities.forEach(config::tlsCa);
    NodeRuntime node = NodeRuntime.start(config.build(), LOG::warn);
    node.tables()
        .put(
            new ChunkStore(
                Runtime.getRuntime().maxMemory() / HEAP_SHARE_FOR_CHUNKS,
                "drop a table, or start nodes with --store"));
    node.keepThroughExit();
    node.statements();
    ownNode = node;
    Set<String> tables = Set.of("jvm.runtime", "cluster.slow_query", "cluster.processlist");
    if (!roster.await(
        member ->
            member.service().equals(Member.SERVER_SERVICE)
                && member.tables().keySet().containsAll(tables),
        OWN_JOIN_LIMIT)) {
      throw ErrorCode.NODE_FAILURE.error("The server could not join itself at %s.", address);
    }
  }

  /** Lists a statement in {@code cluster.processlist}, once the server's own node is there. */
  public RunningStatement statementBegan(Execution execution, String db, String sql) {
    List<RunningStatement> told = new ArrayList<>();
    RunningStatement all = (rows, failure) -> told.forEach(each -> each.end(rows, failure));
    try {
      for (StatementObserver observer : observers) {
        told.add(observer.began(execution, db, sql));
      }
      told.add(list(execution, db, sql));
    } catch (RollcallException refused) {
      all.end(0, refused);
      throw refused;
    }
    return all;
  }

  /** Adds one that is told of every statement of this server. */
  public void observe(StatementObserver observer) {
    observers.add(observer);
  }

  private RunningStatement list(Execution execution, String db, String sql) {
    NodeRuntime node = ownNode;
    if (node == null) {
      return (rows, failure) -> {};
    }
    StatementFeed.Source source =
        new StatementFeed.Source(Feed.SERVER, execution.rights().user(), db, true);
    RedactableSql text = RedactableSql.of(sql, RedactableSql.Dialect.STANDARD);
    StatementFeed.Canceller canceller =
        () ->
            execution
                .cancellation()
                .cancel(ErrorCode.CANCELLED.error("The statement was cancelled by KILL."));
    StatementFeed.Running running =
        node.statements().began(execution.id(), source, text, text.digest(), canceller);
    Duration threshold = Duration.ofMillis(execution.settings().millis(Setting.SLOW_THRESHOLD_MS));
    return (rows, failure) ->
        running.end(threshold, rows, failure == null ? null : failure.code().sqlState());
  }

  @Override
  public List<Member> roster() {
    return roster.members();
  }

  @Override
  public List<Departure> departures() {
    return roster.departures();
  }

  /** Whether the node is lost, or so lately gone that answers say so. */
  public boolean isMissed(String nodeId) {
    return roster.isMissed(nodeId);
  }

  /** The listener runs under the roster's lock, so it must not block. */
  public void onNodeEvent(Consumer<NodeEvent> listener) {
    roster.onEvent(listener);
  }

  /** Grows for as long as the server calls the roll and is up as a node itself. */
  public long pulse() {
    return roster.roundsWithAServer();
  }

  /** From now on, the nodes that the store remembers have their time to return. */
  public void becomeReady() {
    roster.becomeReady();
  }

  @Override
  public Deliveries scatter(
      TableName table, List<Assignment> assignments, boolean wholeNodes, Execution execution) {
    return start(
        new Scatter(
            table,
            wholeNodes ? Scatter.Need.WHOLE_NODES : Scatter.Need.ANY_ROWS,
            execution,
            history,
            timing),
        assignments);
  }

  @Override
  public Deliveries scatterToAll(
      TableName table, List<Assignment> assignments, Execution execution) {
    return start(
        new Scatter(table, Scatter.Need.ALL_NODES, execution, history, timing), assignments);
  }

  private Scatter start(Scatter scatter, List<Assignment> assignments) {
    scatter.start(assignments, roster, awaited);
    return scatter;
  }

  @Override
  public void forget(String nodeId) {
    RosterEntry.State state = roster.forget(nodeId);
    if (state == null) {
      throw ErrorCode.UNKNOWN_NAME.error(
          "There is no node '%.100s'; cluster.nodes has the ids.", nodeId);
    }
    if (state == RosterEntry.State.UP) {
      throw ErrorCode.WRONG_OBJECT.error(
          "Node %s is up, and only a lost node can be forgotten.", nodeId);
    }
  }

  @Override
  public void kill(String statementId, Execution execution) {
    new Kill(statementId, roster, execution).run();
  }

  /**
   * Ends every node's link. Call it before the port closes, so that the own node's goodbye arrives.
   */
  @Override
  public void close() {
    NodeRuntime node = ownNode;
    if (node != null) {
      node.close();
    }
    RosterMemory remembering = memory;
    if (remembering != null) {
      remembering.close();
    }
    roster.close();
    calling.cancel();
    Relay relaying = relay;
    if (relaying != null) {
      relaying.close();
    }
  }
}
