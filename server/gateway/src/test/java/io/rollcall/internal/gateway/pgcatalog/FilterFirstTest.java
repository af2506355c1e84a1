package io.rollcall.internal.gateway.pgcatalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.EngineFactory;
import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TableProvider;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.time.SystemScheduler;
import io.rollcall.internal.gateway.cluster.ClusterService;
import io.rollcall.internal.gateway.config.Limits;
import io.rollcall.internal.gateway.config.Security;
import io.rollcall.internal.gateway.connections.Connections;
import io.rollcall.internal.gateway.connections.Leases;
import io.rollcall.internal.gateway.connections.StatementServices;
import io.rollcall.internal.gateway.port.Port;
import io.rollcall.internal.gateway.port.Routes;
import io.rollcall.internal.gateway.postgres.PostgresEndpoint;
import io.rollcall.internal.gateway.security.Logins;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.sql.service.SqlService;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Looking at one table among 100,000 loads one definition, whichever way a tool asks. */
@Timeout(240)
class FilterFirstTest {
  private static final int TABLES = 100_000;
  private static final Set<TableName> LOADED = ConcurrentHashMap.newKeySet();
  private static final Deque<AutoCloseable> OPENED = new ArrayDeque<>();
  private static Connection client;

  private static final class Many implements TableProvider {
    private final List<TableEntry> entries =
        IntStream.range(0, TABLES)
            .mapToObj(i -> TableEntry.table(TableName.own("many", "t" + i)))
            .toList();

    @Override
    public CompletableFuture<List<String>> schemas() {
      return CompletableFuture.completedFuture(List.of("many"));
    }

    @Override
    public CompletableFuture<List<TableEntry>> names(NameScope scope) {
      return CompletableFuture.completedFuture(entries);
    }

    @Override
    public CompletableFuture<List<Definition>> describe(Set<TableName> names) {
      List<TableName> ours = names.stream().filter(name -> name.schema().equals("many")).toList();
      LOADED.addAll(ours);
      List<Column> columns = List.of(new Column("n", DataType.BIGINT, "A number"));
      return CompletableFuture.completedFuture(
          ours.stream()
              .<Definition>map(
                  name -> new TableDescriptor(name.table(), name, "none", "", columns, Map.of(), 0))
              .toList());
    }
  }

  @BeforeAll
  static void serve(@TempDir Path data) throws Exception {
    SystemScheduler time = keep(new SystemScheduler());
    ClusterService cluster = keep(new ClusterService("server", time, time));
    SystemEngine engine = new SystemEngine();
    Catalog catalog =
        keep(
            new Catalog(
                Store.inFolder(data),
                List.of(engine, new Many()),
                List.of(engine),
                new EngineFactory.Context(data, cluster, List.of()),
                time));
    MemoryBudget budget = new MemoryBudget(256 << 20, "");
    StatementServices services =
        new StatementServices(
            catalog,
            new SqlService(catalog, Duration.ofMinutes(1)),
            cluster,
            budget,
            Settings.DEFAULTS,
            Limits.DEFAULTS,
            new Logins(Map.of()),
            time);
    Connections connections = keep(new Connections("server", services, Leases.DEFAULTS, time));
    Routes routes =
        new Routes(
            null,
            null,
            new PostgresEndpoint(connections, services, null, "0"),
            Map.of(),
            null,
            Optional::empty,
            budget);
    Port port =
        keep(
            new Port(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                routes,
                Security.NONE,
                connections.workers(),
                cluster.grpcService(),
                1 << 20));
    client =
        keep(
            DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + port.number() + "/rollcall?user=ada"));
  }

  @AfterAll
  static void stop() throws Exception {
    for (AutoCloseable each : OPENED) {
      each.close();
    }
  }

  @BeforeEach
  void forget() {
    LOADED.clear();
  }

  @Test
  void namesLoadNothingAndHaveOidsOfTheirOwn() throws SQLException {
    assertThat(
            only(
                "SELECT count(DISTINCT oid) FROM pg_class WHERE relnamespace = 'many'::regnamespace"))
        .isEqualTo("" + TABLES);
    assertThat(client.getMetaData().getTables(null, "many", "t7", null).next()).isTrue();
    assertThat(LOADED).isEmpty();
  }

  @Test
  void byItsOidOrItsName() throws SQLException {
    String oid = only("SELECT 'many.t7'::regclass");
    assertThat(
            only(
                "SELECT col_description(attrelid, attnum) FROM pg_attribute WHERE attrelid = '"
                    + oid
                    + "'"))
        .isEqualTo("A number");
    assertThat(
            only(
                "SELECT data_type FROM information_schema.columns WHERE table_schema = 'many' AND table_name = 't7'"))
        .isEqualTo("bigint");
    assertThat(only("SELECT attname FROM pg_attribute WHERE attrelid = 'many.t7'::regclass"))
        .isEqualTo("n");
    assertThat(LOADED.size()).isEqualTo(1);
  }

  @Test
  void throughTheJoinsOfPgjdbc() throws SQLException {
    ResultSet columns = client.getMetaData().getColumns(null, "many", "t7", "%");
    assertThat(columns.next() ? columns.getString("REMARKS") : null).isEqualTo("A number");
    assertThat(LOADED.size()).isEqualTo(1);
  }

  private static String only(String sql) throws SQLException {
    try (Statement statement = client.createStatement()) {
      ResultSet rows = statement.executeQuery(sql);
      return rows.next() ? rows.getString(1) : null;
    }
  }

  private static <T extends AutoCloseable> T keep(T resource) {
    OPENED.push(resource);
    return resource;
  }
}
