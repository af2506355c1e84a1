package io.rollcall.internal.gateway.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.rollcall.internal.catalog.time.ManualScheduler;
import io.rollcall.internal.gateway.Server;
import io.rollcall.internal.gateway.ServerOptions;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.gateway.connections.Leases;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.NodeHello;
import io.rollcall.internal.protocol.wire.NodeOffer;
import io.rollcall.internal.protocol.wire.OfferedTable;
import io.rollcall.internal.protocol.wire.TaskDone;
import io.rollcall.internal.protocol.wire.TaskResult;
import io.rollcall.node.Node;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each way in which rows go unseen, with real nodes and a clock that the test moves. */
@Timeout(120)
class ShortAnswersTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  record Visit(Instant seen, int n) {}

  private final ManualScheduler clock = new ManualScheduler();
  private final List<AutoCloseable> nodes = new ArrayList<>();
  @TempDir private Path data;
  private Server server;

  @BeforeEach
  void start() throws IOException {
    server =
        Server.start(
            new ServerOptions(
                new InetSocketAddress(LOOPBACK, 0),
                null,
                "server",
                Leases.DEFAULTS,
                data,
                List.of(),
                Configuration.EMPTY),
            clock);
  }

  @AfterEach
  void stop() throws Exception {
    for (AutoCloseable node : nodes) {
      node.close();
    }
    server.close();
  }

  @Test
  void aGoneNodeIsNamedForAQuarterOfAnHourAlsoAfterARestart() throws Exception {
    for (String id : List.of("a", "b", "c")) {
      join(ScriptedNode.hello(id)).close();
      awaitState(id, "lost");
    }
    clock.skip(Duration.ofSeconds(61));
    awaitState("c", "gone");
    publish("live");
    assertThat(warnings("SELECT * FROM app.t"))
        .singleElement()
        .asString()
        .contains("nodes a, b and c", "gone");
    assertThat(warnings("SELECT * FROM app.t WHERE node_service = 'web'")).isEmpty();

    warnings("FORGET NODE 'a'");
    ScriptedNode back = join(ScriptedNode.hello("b").clearOffer());
    assertThat(warnings("SELECT * FROM app.t")).singleElement().asString().contains("node c ");

    back.close();
    awaitState("b", "lost");
    warnings("FORGET NODE 'b'");
    nodes.forEach(
        node -> {
          if (node instanceof Node library) {
            library.close();
          }
        });
    awaitState("live", "left");
    server.close();
    start();
    publish("live");
    assertThat(warnings("SELECT * FROM app.t")).singleElement().asString().contains("node c ");
    clock.skip(Duration.ofMinutes(15));
    await().until(() -> warnings("SELECT * FROM app.t").isEmpty());
  }

  @Test
  void namedIdsAndTimesThatWentWithANodeAreNamed() throws Exception {
    publish("w1");
    publish("w4").close();
    awaitState("w4", "left");
    assertThat(warnings("SELECT * FROM app.t")).isEmpty();
    assertThat(warnings("SELECT * FROM app.t WHERE node_id IN ('w1', 'w4', 'w9', 'server')"))
        .satisfiesExactlyInAnyOrder(
            left -> assertThat(left).contains("node w4", "it left at"),
            never -> assertThat(never).contains("node w9", "no such id"),
            other -> assertThat(other).contains("node server", "not offered"));
    assertThat(warnings("SELECT * FROM app.t WHERE node_id NOT IN ('w4', 'w9')")).isEmpty();
    assertThat(warnings("SELECT * FROM app.t WHERE seen IS NOT NULL AND n = 1")).isEmpty();

    String lately = "SELECT count(*) FROM app.t WHERE seen > now() - INTERVAL '15 minutes'";
    clock.skip(Duration.ofMinutes(14));
    assertThat(warnings(lately)).singleElement().asString().contains("went with node w4");
    assertThat(warnings(lately + " AND seen < now() - INTERVAL '1 minute'")).hasSize(1);
    assertThat(warnings(lately + " AND node_id = 'w1'")).isEmpty();
    clock.skip(Duration.ofMinutes(2));
    assertThat(warnings(lately)).isEmpty();

    nodes.get(0).close();
    awaitState("w1", "left");
    assertThatThrownBy(() -> warnings(lately))
        .hasMessageContaining("It existed until its last node, w1, left at");

    publish("w1");
    assertThat(warnings(lately)).singleElement().asString().contains("went with node w1");
  }

  @Test
  void nodesThatAreTooOldOrBlindShareAWarning() throws Exception {
    OfferedTable.Builder threads =
        OfferedTable.newBuilder()
            .setSchema("jvm")
            .setName("threads")
            .addColumns(new Column("name", DataType.VARCHAR).toWire());
    List<ScriptedNode> old = new ArrayList<>();
    for (String id : List.of("a", "b")) {
      old.add(
          join(
              ScriptedNode.hello(id)
                  .setProcess(id)
                  .setOffer(
                      NodeOffer.newBuilder().addTables(threads).addWithheld("jvm.properties"))));
    }
    assertThat(warnings("SELECT count(*) FROM jvm.gc"))
        .singleElement()
        .asString()
        .contains("nodes a and b", "too old for jvm.gc");
    assertThat(warnings("SELECT count(*) FROM jvm.properties")).isEmpty();

    FutureTask<List<String>> asked =
        new FutureTask<>(() -> warnings("SELECT name, state FROM jvm.threads"));
    new Thread(asked).start();
    for (ScriptedNode node : old) {
      node.deliver(
          TaskResult.newBuilder()
              .addWarnings("Some are hidden.")
              .setDone(TaskDone.getDefaultInstance()));
    }
    assertThat(asked.get())
        .satisfiesExactly(
            column -> assertThat(column).contains("NULL for state from nodes a and b"),
            blind ->
                assertThat(blind).isEqualTo("Nodes a and b, table jvm.threads: Some are hidden."));
  }

  private ScriptedNode join(NodeHello.Builder hello) throws Exception {
    ScriptedNode node = new ScriptedNode(new InetSocketAddress(LOOPBACK, server.port()), hello);
    nodes.add(node);
    awaitState(hello.getId(), "up");
    return node;
  }

  private Node publish(String id) {
    Node node = Node.builder().server(server.address()).id(id).service("web").start();
    nodes.add(node);
    node.publish("t", Visit.class, () -> List.of(new Visit(clock.instant(), 1)));
    await()
        .ignoreExceptions()
        .until(() -> hasRows("SELECT 1 FROM app.t WHERE node_id = '" + id + "'"));
    return node;
  }

  private void awaitState(String id, String state) {
    await()
        .until(
            () ->
                hasRows(
                    "SELECT 1 FROM cluster.nodes WHERE node_id = '%s' AND state = '%s'"
                        .formatted(id, state)));
  }

  private boolean hasRows(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(server.url());
        ResultSet rows = connection.createStatement().executeQuery(sql)) {
      return rows.next();
    }
  }

  private List<String> warnings(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(server.url());
        Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        while (statement.getResultSet().next()) {}
      }
      List<String> all = new ArrayList<>();
      for (SQLWarning each = statement.getWarnings(); each != null; each = each.getNextWarning()) {
        all.add(each.getMessage());
      }
      return all;
    }
  }
}
