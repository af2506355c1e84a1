package io.rollcall.tck.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rollcall.node.Node;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged server, started in an empty working directory, with the source {@code shop}. */
class CatalogOverJdbcIT {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  @TempDir static Path directory;
  private static ChildJvm server;
  private static String address;

  record Secret(String word) {}

  @BeforeAll
  static void start() throws Exception {
    String source = "jdbc:sqlite:" + directory.resolve("shop.db");
    try (Connection shop = DriverManager.getConnection(source)) {
      run(shop, "CREATE TABLE orders (id INTEGER)", "CREATE VIEW recent AS SELECT * FROM orders");
    }
    Files.writeString(
        directory.resolve("rollcall.toml"), "[catalogs.shop]\nurl = '" + source + "'\n");
    serve();
  }

  private static ChildJvm launch() {
    return ChildJvm.start(
        ServerProcess.command("server", "--port", "0", "--config", "rollcall.toml")
            .directory(directory.toFile()));
  }

  private static void serve() {
    server = launch();
    address = server.awaitLine("ready ", PATIENCE).replaceFirst(".*//", "");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void whatWasAcknowledgedSurvivesAKillAndASecondServerIsRefused() throws SQLException {
    try (ChildJvm second = launch()) {
      assertThat(second.awaitExit(PATIENCE)).isNotZero();
      assertThat(second.output()).contains("Another server is using", "rollcall-data");
    }
    Connection before = connect("driver", "");
    run(before, "CREATE SCHEMA kept", "CREATE VIEW kept.v AS SELECT 42");
    server.kill();
    server.awaitExit(PATIENCE);
    before.close();
    serve();
    try (Connection after =
        DriverManager.getConnection("jdbc:rollcall://" + address + "/rollcall/kept")) {
      assertThat(query(after, "SELECT * FROM v")).containsExactly("42");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"driver", "json", "protobuf"})
  void metadataListsWhatTheRulesAdmit(String client) throws SQLException {
    String rules = client + ".*;jvm./^gc$|x;/;shop.*.*";
    try (Connection connection = connect(client, rules)) {
      run(
          connection,
          "CREATE SCHEMA " + client,
          "CREATE VIEW " + client + ".pauses AS SELECT node_id, total_ms FROM jvm.gc");
      DatabaseMetaData meta = connection.getMetaData();
      assertThat(rows(meta.getCatalogs(), 1)).containsExactly("rollcall", "shop");
      assertThat(rows(meta.getSchemas(), 2, 1))
          .containsExactlyInAnyOrder("rollcall " + client, "rollcall jvm", "shop main");
      assertThat(rows(meta.getTables(null, null, "%", null), 4, 1, 3))
          .containsExactly(
              "TABLE rollcall gc", "TABLE shop orders", "VIEW rollcall pauses", "VIEW shop recent");
      assertThat(rows(meta.getTables("shop", "main", null, new String[] {"VIEW"}), 3))
          .containsExactly("recent");
      assertThat(rows(meta.getColumns(null, client, "PAUSES", null), 4, 6, 18))
          .containsExactly("node_id VARCHAR NO", "total_ms BIGINT YES");
      assertThat(rows(meta.getColumns(null, "jvm", "threads", null), 4)).isEmpty();
      assertState("42P01", () -> query(connection, "SELECT * FROM jvm.threads"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"driver", "json"})
  void aConnectionMovesBetweenCatalogs(String client) throws SQLException {
    try (Connection connection = connect(client, "");
        Statement statement = connection.createStatement()) {
      connection.setCatalog("SHOP");
      assertThat(statement.executeQuery("SELECT id FROM orders").getMetaData().getCatalogName(1))
          .isEqualTo("shop");
      assertThat(connection.getCatalog() + "." + connection.getSchema()).isEqualTo("shop.main");
      run(connection, "USE rollcall.jvm");
      connection.setAutoCommit(true);
      assertThat(query(connection, "SELECT count(*) > 0 FROM gc")).containsExactly("true");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"driver", "json"})
  void aReadOnlyConnectionChangesNothing(String client) throws SQLException {
    try (Connection connection = connect(client, "")) {
      run(connection, "CREATE VIEW guarded AS SELECT 1");
      connection.setReadOnly(true);
      for (String change :
          List.of(
              "DROP VIEW guarded",
              "CREATE SCHEMA s",
              "ALTER TABLE guarded RENAME TO g",
              "CREATE OR REPLACE VIEW guarded AS SELECT 2")) {
        assertState("25006", () -> run(connection, change));
      }
      assertThat(query(connection, "SELECT * FROM guarded")).containsExactly("1");
      connection.setReadOnly(false);
      run(connection, "DROP VIEW guarded");
    }
  }

  @Test
  void aPreparedStatementFollowsItsView() throws SQLException {
    try (Connection connection = connect("driver", "");
        Connection other = connect("driver", "")) {
      PreparedStatement create = other.prepareStatement("CREATE VIEW moving AS SELECT 1 AS n");
      assertState("42P01", () -> connection.prepareStatement("SELECT * FROM moving"));
      assertThat(create.executeUpdate()).isZero();
      PreparedStatement select = connection.prepareStatement("SELECT * FROM moving WHERE n > ?");
      select.setInt(1, 0);
      assertThat(rows(select.executeQuery(), 1)).containsExactly("1");
      run(other, "CREATE OR REPLACE VIEW moving AS SELECT 'new' AS s, 2 AS n");
      assertThat(rows(select.executeQuery(), 1, 2)).containsExactly("new 2");
      run(other, "DROP VIEW moving");
      assertState("42P01", select::executeQuery);
    }
  }

  @Test
  void aWrongRuleRefusesTheConnection() {
    assertThatThrownBy(() -> connect("driver", "my-app.*"))
        .hasMessageContainingAll("'my-app.*'", "character 3");
    assertThatThrownBy(() -> connect("driver", "@rollcall.toml"))
        .hasMessageContaining("only the server's configuration");
    assertThatThrownBy(() -> Node.builder().rules("orders"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("'orders'");
  }

  @Test
  void aNodeOffersOnlyWhatItsRulesAdmit() throws SQLException {
    String agent = "server=" + address + ",id=agent,rules=jvm./^(gc|runtime)$/;!jvm.gc";
    String jar = ServerProcess.home().resolve("rollcall-node.jar").toString();
    try (Node node =
            Node.builder()
                .server(address)
                .id("library")
                .rules("*.*", "!app.secret*", "!jvm.threads")
                .start();
        ChildJvm host = ChildJvm.start(Idle.class, List.of("-javaagent:" + jar + "=" + agent));
        Connection connection = connect("driver", "")) {
      node.publish("secrets", Secret.class, () -> List.of(new Secret("hidden")));
      node.publish("notices", Secret.class, () -> List.of(new Secret("shown")));
      await()
          .atMost(PATIENCE)
          .ignoreExceptionsInstanceOf(SQLException.class)
          .until(
              () ->
                  query(connection, "SELECT count(*) FROM jvm.runtime, app.notices")
                      .equals(List.of("3")));
      assertState("42P01", () -> query(connection, "SELECT * FROM app.secrets"));
      assertThat(query(connection, "SELECT DISTINCT node_id FROM jvm.threads"))
          .containsExactly("server");
      assertThat(query(connection, "SELECT DISTINCT node_id FROM jvm.gc ORDER BY 1"))
          .containsExactly("library", "server");
      host.send("");
      host.awaitExit(PATIENCE);
    }
  }

  /** A host that lives until it is sent a line. */
  public static final class Idle {
    private Idle() {}

    public static void main(String[] arguments) throws IOException {
      System.in.read();
    }
  }

  private static Connection connect(String client, String rules) throws SQLException {
    Properties properties = new Properties();
    properties.put("tables", rules);
    return DriverManager.getConnection(
        client.equals("driver")
            ? "jdbc:rollcall://" + address
            : "jdbc:avatica:remote:url=http://" + address + ";serialization=" + client,
        properties);
  }

  private static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  private static List<String> query(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rows(statement.executeQuery(sql), 1);
    }
  }

  private static List<String> rows(ResultSet result, int... columns) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner(" ");
      for (int column : columns) {
        row.add(result.getString(column));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  private static void assertState(String state, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            SQLException.class,
            e -> assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo(state));
  }
}
