package io.rollcall.internal.gateway;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.grpc.ServerInterceptors;
import io.netty.util.NetUtil;
import io.rollcall.internal.catalog.EngineFactory;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.store.DataFolder;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.catalog.time.SystemScheduler;
import io.rollcall.internal.catalog.write.Janitor;
import io.rollcall.internal.engines.LiveEngine;
import io.rollcall.internal.engines.LocalEngine;
import io.rollcall.internal.engines.jdbc.DatabaseLogin;
import io.rollcall.internal.engines.jdbc.JdbcEngine;
import io.rollcall.internal.engines.memory.MemoryEngine;
import io.rollcall.internal.gateway.avatica.AvaticaEndpoint;
import io.rollcall.internal.gateway.client.ClientEndpoint;
import io.rollcall.internal.gateway.cluster.ClusterService;
import io.rollcall.internal.gateway.cluster.StatementObserver;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.gateway.config.Security;
import io.rollcall.internal.gateway.connections.Connections;
import io.rollcall.internal.gateway.connections.Leases;
import io.rollcall.internal.gateway.connections.StatementServices;
import io.rollcall.internal.gateway.console.ConsoleApi;
import io.rollcall.internal.gateway.console.ConsoleLogins;
import io.rollcall.internal.gateway.console.ServedFiles;
import io.rollcall.internal.gateway.history.HistoryTable;
import io.rollcall.internal.gateway.history.Upkeep;
import io.rollcall.internal.gateway.operations.Drain;
import io.rollcall.internal.gateway.operations.FailureLog;
import io.rollcall.internal.gateway.operations.Metrics;
import io.rollcall.internal.gateway.operations.Vitals;
import io.rollcall.internal.gateway.operations.WarmUp;
import io.rollcall.internal.gateway.pgcatalog.SystemEngine;
import io.rollcall.internal.gateway.port.Budgeted;
import io.rollcall.internal.gateway.port.Port;
import io.rollcall.internal.gateway.port.Routes;
import io.rollcall.internal.gateway.postgres.PostgresEndpoint;
import io.rollcall.internal.gateway.security.Logins;
import io.rollcall.internal.gateway.security.NodeGate;
import io.rollcall.internal.gateway.security.ServerToken;
import io.rollcall.internal.gateway.security.Tls;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.sql.service.SqlService;
import io.rollcall.jdbc.RollcallDriver;
import io.rollcall.jdbc.internal.Version;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A whole server in this JVM. */
public final class Server implements AutoCloseable {
  public static final String DEFAULT_ID = "server";

  /** The server ships with the driver of its own release. */
  public static final String VERSION = Version.DRIVER.text();

  private final SystemScheduler realTime = new SystemScheduler();
  private final ClusterService cluster;
  private final Store store;
  private final JdbcEngine databases;
  private final MemoryEngine memory;
  private final StatementServices services;
  private final Upkeep upkeep;
  private final Connections connections;
  private final Port port;
  private final WarmUp warmUp;
  private final String token;
  private final InetSocketAddress address;
  private final Drain drain = new Drain();
  private final AtomicBoolean ready = new AtomicBoolean();
  private volatile Runnable afterClosing = () -> {};

  private Server(
      ServerOptions options, @Nullable Scheduler moved, List<StatementObserver> observers)
      throws IOException {
    Scheduler scheduler = requireNonNullElse(moved, realTime);
    DataFolder.prepare(options.data());
    InetSocketAddress bind = options.bind();
    String id = options.id();
    Configuration configuration = options.configuration();
    Security security = configuration.security();
    boolean guardsNodes = !security.tokens().isEmpty() || security.tls() != null;
    token =
        guardsNodes && configuration.store() != null
            ? ServerToken.sharedIn(options.data())
            : ServerToken.random();
    store = openStore(options.data(), configuration.store());
    databases = new JdbcEngine(configuration.sources(), realTime);
    cluster = new ClusterService(id, scheduler, realTime);
    LocalEngine local =
        new LocalEngine(
            Stream.concat(cluster.localTables().stream(), Upkeep.tables(store, scheduler).stream())
                .toList());
    LiveEngine live = new LiveEngine(cluster, cluster.builtInTables());
    memory = new MemoryEngine(cluster, store, scheduler);
    SystemEngine pgCatalog = new SystemEngine();
    EngineFactory.Context places =
        new EngineFactory.Context(options.data(), cluster, options.files());
    Catalog catalog =
        new Catalog(
            store,
            Stream.concat(
                    Stream.of(pgCatalog, local, new HistoryTable(store), live),
                    databases.providers().stream())
                .toList(),
            List.of(pgCatalog, local, live, databases, memory),
            places,
            scheduler);
    // Before the port opens, or a statement could be answered without the nodes that are yet to
    // return.
    cluster.rememberIn(store, catalog.janitor().incarnation(), configuration.store() != null);
    MemoryBudget budget =
        new MemoryBudget(
            Runtime.getRuntime().maxMemory() / 2,
            "narrow the statement, or give the server a larger heap with -Xmx in JAVA_OPTS");
    services =
        new StatementServices(
            catalog,
            new SqlService(catalog, configuration.limits().planning()),
            cluster,
            budget,
            configuration.defaults(),
            configuration.limits(),
            new Logins(security.users()),
            scheduler);
    upkeep = new Upkeep(services, live, places, configuration, scheduler);
    connections = new Connections(id, services, options.leases(), realTime);
    Metrics metrics = new Metrics(cluster, connections, budget);
    observers.forEach(cluster::observe);
    List.of(metrics, drain, new FailureLog()).forEach(cluster::observe);
    ConsoleLogins browsers = new ConsoleLogins(services.logins(), scheduler);
    ConsoleApi console =
        new ConsoleApi(
            connections,
            browsers,
            budget,
            new ConsoleApi.Identity(id, VERSION, security.tls() != null));
    Routes routes =
        new Routes(
            new Budgeted(new ClientEndpoint(connections, VERSION), budget),
            new Budgeted(new AvaticaEndpoint(connections, VERSION), budget),
            new PostgresEndpoint(connections, services, security.tls(), VERSION),
            console.endpoints(),
            new ServedFiles(browsers, metrics),
            this::trouble,
            budget);
    NodeGate gate = new NodeGate(security.tokens(), token, security.tls() != null);
    try {
      port =
          new Port(
              bind,
              routes,
              security,
              connections.workers(),
              () -> ServerInterceptors.intercept(cluster.grpcService(), gate),
              ClusterService.MAX_MESSAGE_BYTES);
    } catch (IOException e) {
      connections.close();
      memory.close();
      cluster.close();
      catalog.close();
      realTime.close();
      throw e;
    }
    InetAddress host =
        bind.getAddress().isAnyLocalAddress()
            ? InetAddress.getLoopbackAddress()
            : bind.getAddress();
    address = new InetSocketAddress(host, port.number());
    warmUp = new WarmUp(services, id, () -> ready.get() && drain.isIdle(), realTime);
  }

  private static Store openStore(Path data, @Nullable DatabaseLogin postgres) {
    return postgres == null
        ? Store.inFolder(data)
        : Store.inPostgres(postgres.url(), postgres.user(), postgres.password());
  }

  /** A server on a free port of loopback. */
  public static Server start() throws IOException {
    return start(
        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), DEFAULT_ID, Leases.DEFAULTS);
  }

  /** A server that keeps nothing: its data folder is a temporary one, which closing deletes. */
  public static Server start(InetSocketAddress bind, String id, Leases leases) throws IOException {
    TemporaryFolder folder = new TemporaryFolder();
    try {
      Server server = start(bind, id, leases, folder.path(), Configuration.EMPTY);
      server.afterClosing = folder::close;
      return server;
    } catch (IOException | RuntimeException e) {
      folder.close();
      throw e;
    }
  }

  public static Server start(
      InetSocketAddress bind, String id, Leases leases, Path data, Configuration configuration)
      throws IOException {
    return start(new ServerOptions(bind, null, id, leases, data, List.of(), configuration));
  }

  /** Returns once the server has joined itself as a node, and is warm. */
  public static Server start(ServerOptions options, StatementObserver... observers)
      throws IOException {
    return start(new Server(options, null, List.of(observers)), options);
  }

  /**
   * A server whose {@code now()}, schedules and nodes' ages follow that scheduler. Pings, timeouts
   * and leases wait for real sockets, and so keep real time.
   */
  public static Server start(ServerOptions options, Scheduler scheduler) throws IOException {
    return start(new Server(options, scheduler, List.of()), options);
  }

  private static Server start(Server server, ServerOptions options) throws IOException {
    try {
      Janitor janitor = server.services.catalog().janitor();
      Tls tls = options.configuration().security().tls();
      List<Path> authorities = tls == null ? List.of() : tls.authorities();
      if (options.configuration().store() != null) {
        server.cluster.relayAs(options.advertised(server.port()), server.token, authorities);
        SharedFolder folder = new SharedFolder(options.data(), janitor);
        janitor.joinPeers(options.id(), options.advertised(server.port()));
        folder.check();
      }
      CompletableFuture<Void> planner = CompletableFuture.runAsync(server.services.sql()::warmUp);

      server.cluster.startOwnNode(server.address, server.token, authorities);
      planner.join();
      if (tls == null && !server.services.logins().areRequired()) {
        server.warmUpPort();
      }
      janitor.start();
    } catch (IOException | SQLException | RuntimeException e) {
      server.close();
      throw new IOException("The server did not start: " + e.getMessage(), e);
    }
    server.cluster.becomeReady();
    server.upkeep.start();
    server.ready.set(true);
    return server;
  }

  /** HOST:PORT, as a node takes it. */
  public String address() {
    return NetUtil.toSocketAddressString(NetUtil.toAddressString(address.getAddress()), port());
  }

  public int port() {
    return address.getPort();
  }

  public String url() {
    return "jdbc:rollcall://" + address();
  }

  /** What statements hold of the server's memory budget. */
  public long bytesInUse() {
    return services.budget().used();
  }

  public Vitals vitals() {
    return new Vitals(() -> !ready.get() || port.isServing(), cluster::pulse);
  }

  /** It needs no login, so the reason stays in the log. */
  private Optional<String> trouble() {
    return ready.get()
        ? store.failure().map(why -> "the store cannot be written; the log says why")
        : Optional.of("starting or stopping");
  }

  /** Takes no new work, and waits that long at most for the statements that have begun. */
  public void drain(Duration limit) {
    upkeep.drain();
    ready.set(false);
    connections.drain();
    drain.await(limit);
  }

  @Override
  public void close() {
    warmUp.close();
    upkeep.close();
    cluster.close();
    port.close();
    connections.close();
    memory.close();
    databases.close();
    services.catalog().close();
    realTime.close();
    afterClosing.run();
  }

  /** Loads the classes of a statement's whole way, without leaving it in the slow log. */
  private void warmUpPort() throws SQLException {
    String url = url() + "?slow_threshold_ms=999999999";
    try (Connection connection = requireNonNull(new RollcallDriver().connect(url, null));
        Statement statement = connection.createStatement()) {
      statement.execute("SELECT node_service, count(*) FROM cluster.nodes GROUP BY node_service");
    }
  }
}
