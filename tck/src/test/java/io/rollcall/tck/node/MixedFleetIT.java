package io.rollcall.tck.node;

import static io.rollcall.tck.node.Sql.assertFails;
import static io.rollcall.tck.node.Sql.await;
import static io.rollcall.tck.node.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.rollcall.internal.protocol.wire.Capability;
import io.rollcall.internal.protocol.wire.TypeKind;
import io.rollcall.node.Node;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The numbers from 0 to 59,999, over one node of today and five that know less. */
@Timeout(180)
@ExtendWith(SharedServer.class)
class MixedFleetIT {
  private static final int ROWS = 10_000;
  private static final List<Node> NODES = new ArrayList<>();
  private static final Map<String, Ager> AGERS = new HashMap<>();
  private static Connection connection;

  record OldOrder(String kind, int n, int code) {}

  record Order(String kind, long n, String code, String coupon) {}

  @BeforeAll
  static void start(ServerProcess server) throws IOException, SQLException {
    startOld(server, "scans", all -> Stream.empty());
    startOld(
        server,
        "filters",
        all -> all.filter(each -> !each.getName().matches("operator.(aggregate|sort|limit)")));
    startOld(
        server,
        "counts",
        all -> all.filter(each -> !each.getName().matches("aggregate.(?!count).*")));
    startOld(
        server,
        "revised",
        all ->
            all.map(
                each ->
                    each.getName().equals("function.upper")
                        ? each.toBuilder().setRevision(7).build()
                        : each));
    startOld(server, "numeric", all -> all.map(MixedFleetIT::withoutText));
    List<Order> orders = numbers().mapToObj(n -> new Order(kindOf(n), n, "x", "spring")).toList();
    Node today = join(server.address(), "today");
    today.publish("orders", Order.class, () -> orders);
    today.publish("coupons", Order.class, () -> orders.subList(0, 2));
    connection = server.connect();
    await(
        connection,
        "SELECT (SELECT count(*) FROM app.orders), count(*) FROM app.coupons",
        "60000 2");
  }

  private static void startOld(
      ServerProcess server, String id, UnaryOperator<Stream<Capability>> ageing)
      throws IOException {
    AGERS.put(id, new Ager(server.port(), ageing));
    List<OldOrder> orders = numbers().mapToObj(n -> new OldOrder(kindOf(n), n, 1)).toList();
    join(AGERS.get(id).address(), id).publish("orders", OldOrder.class, () -> orders);
  }

  private static Node join(String address, String id) {
    Node node = Node.builder().server(address).id(id).start();
    NODES.add(node);
    return node;
  }

  private static IntStream numbers() {
    return IntStream.range(NODES.size() * ROWS, (NODES.size() + 1) * ROWS);
  }

  private static String kindOf(int n) {
    return n % 2 == 0 ? "even" : "odd";
  }

  private static Capability withoutText(Capability capability) {
    return capability.toBuilder()
        .clearKinds()
        .addAllKinds(
            capability.getKindsList().stream().filter(kind -> kind != TypeKind.VARCHAR).toList())
        .build();
  }

  @AfterAll
  static void stop() throws SQLException {
    NODES.forEach(Node::close);
    AGERS.values().forEach(Ager::close);
    connection.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT upper(kind), count(*), sum(n), avg(n)::float8 FROM app.orders WHERE n >= 2 GROUP BY 1 ORDER BY 1 | EVEN 29999 899970000 30000.0;ODD 29999 899999999 30001.0
          SELECT n FROM app.orders WHERE kind = 'odd' ORDER BY n % 10000 DESC, n LIMIT 3 | 9999;19999;29999
          SELECT count(DISTINCT n % 7), min(kind), max_by(node_id, n) FROM app.orders | 7 even today
          SELECT count(*) FROM (SELECT n FROM app.orders LIMIT 12345) | 12345
          SELECT count(*), sum(n) FROM app.orders WHERE n < 0 | 0 null
          SELECT DISTINCT kind FROM app.orders ORDER BY 1 | even;odd
          SELECT count(*), count(DISTINCT node_id) FROM app.orders WHERE coupon IS NULL | 50000 5
          SELECT coupon, count(*) FROM app.orders GROUP BY 1 ORDER BY 1 | spring 10000;null 50000
          SELECT max(n * 1000000) FROM app.orders WHERE node_id = 'counts' | 29999000000
          SELECT table_name FROM information_schema.tables WHERE table_name = 'coupons' | coupons
          """)
  void theAnswerIsTheSameWithOneRowForEachGroup(String sql, String expected) throws SQLException {
    assertThat(String.join(";", rows(connection, sql))).isEqualTo(expected);
  }

  @Test
  void eachNodeIsSentWhatItKnowsAndNoMore() throws SQLException {
    rows(connection, "SELECT sum(n) FROM app.orders WHERE n > 5");
    assertThat(AGERS.get("scans").lastOperators()).isEmpty();
    assertThat(AGERS.get("filters").lastOperators()).contains("FILTER").doesNotContain("AGGREGATE");
    assertThat(AGERS.get("counts").lastOperators()).contains("FILTER").doesNotContain("AGGREGATE");
    assertThat(AGERS.get("revised").lastOperators()).contains("FILTER", "AGGREGATE");
    assertThat(AGERS.get("numeric").lastOperators()).contains("FILTER", "AGGREGATE");
    rows(connection, "SELECT count(*) FROM app.orders WHERE upper(kind) = 'ODD'");
    assertThat(AGERS.get("counts").lastOperators()).contains("FILTER", "AGGREGATE");
    assertThat(AGERS.get("revised").lastOperators()).doesNotContain("FILTER", "AGGREGATE");
    assertThat(AGERS.get("numeric").lastOperators()).doesNotContain("FILTER", "AGGREGATE");
  }

  @Test
  void aClashFailsOnlyTheStatementsThatUseItsColumn() {
    assertFails(connection, "SELECT code FROM app.orders", "42804", "code", "today");
  }

  @Test
  void sketchesArePushedDownAndKeepTheirErrorWhereverTheyAreMade(ServerProcess server)
      throws SQLException {
    String sql = "SELECT approx_percentile(n, 0.99), approx_count_distinct(n) FROM app.orders";
    List<String> pushed = rows(connection, sql);
    assertThat(AGERS.get("revised").lastOperators()).contains("AGGREGATE");
    assertThat(AGERS.get("counts").lastOperators()).doesNotContain("AGGREGATE");
    String[] values = pushed.get(0).split(" ");
    assertThat(Double.parseDouble(values[0])).isCloseTo(59_399, withinPercentage(1));
    assertThat(Long.parseLong(values[1])).isCloseTo(60_000, withinPercentage(3));
    try (Connection bare = server.connect()) {
      rows(bare, "SET push_down = false");
      assertThat(rows(bare, sql)).isEqualTo(pushed);
    }
    assertThat(rows(connection, sql + " WHERE n < 0")).containsExactly("null 0");
    assertFails(
        connection, "SELECT approx_percentile(n, 99) FROM app.orders", "22023", "from 0 to 1");
  }
}
