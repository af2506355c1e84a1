package io.rollcall.internal.gateway.cluster;

import static io.rollcall.internal.gateway.cluster.TestCluster.await;
import static io.rollcall.internal.gateway.cluster.TestCluster.drain;
import static io.rollcall.internal.gateway.cluster.TestCluster.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.NodeOutcome;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.gateway.cluster.TestCluster.Row;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Filter;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Literal;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.Scan;
import io.rollcall.internal.protocol.wire.TaskDone;
import io.rollcall.internal.protocol.wire.TaskResult;
import io.rollcall.node.Decimal;
import io.rollcall.node.Node;
import io.rollcall.node.internal.NodeRuntime;
import io.rollcall.node.internal.config.NodeConfig;
import io.rollcall.node.internal.table.ClassFields;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.TableLayout;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(90)
class ScatterTest {
  private static final String PARTIAL = "partial_results";
  private static final String TIMEOUT = "node_timeout_ms";

  private TestCluster cluster;

  @BeforeEach
  void start() throws IOException {
    cluster = new TestCluster(Timing.DEFAULT, 0);
  }

  @AfterEach
  void stop() throws Exception {
    cluster.close();
    assertThat(cluster.budget.used()).isZero();
  }

  private static void assertFails(Runnable statement, String sqlState, String... parts) {
    assertThatThrownBy(statement::run)
        .hasMessageContainingAll(parts)
        .isInstanceOfSatisfying(
            RollcallException.class, e -> assertThat(e.code().sqlState()).isEqualTo(sqlState));
  }

  /** Rows without end that pack badly, and a count of how many were read. */
  private static Iterable<Row> endless(AtomicLong read) {
    return () ->
        Stream.generate(() -> new Row(read.incrementAndGet() * 0x9E3779B97F4A7C15L)).iterator();
  }

  private static void drainAtMost(Cluster.Deliveries deliveries, int batches) {
    for (int i = 0; i < batches; i++) {
      deliveries.next();
    }
  }

  private static void awaitStandstill(AtomicLong read) throws InterruptedException {
    for (long before = 0; before == 0 || before != read.get(); ) {
      before = read.get();
      Thread.sleep(300);
    }
  }

  @Test
  void gathersEveryRowAndRecordsEachNode() {
    cluster.node("a", () -> range(0, 100_000));
    cluster.node("b", List::of);
    cluster.node("c", () -> range(100_000, 100_003));
    Cluster.Deliveries deliveries = cluster.scan("t", false, cluster.execution());
    assertThat(drain(deliveries).stream().sorted().toList())
        .isEqualTo(LongStream.range(0, 100_003).boxed().toList());
    assertThat(deliveries.outcomes())
        .map(NodeOutcome::operatorRows)
        .containsExactly(List.of(100_000L), List.of(0L), List.of(3L));
    assertThat(cluster.service.localTables().get(1).rows().apply(Rights.UNRESTRICTED))
        .map(row -> row.subList(2, 6))
        .containsExactly(
            List.of("app.t", "a", "answered", 100_000L),
            List.of("app.t", "b", "answered", 0L),
            List.of("app.t", "c", "answered", 3L));
    assertThat(cluster.read("nobody_has_this")).isEmpty();
  }

  @Test
  void aSupplierThatThrowsIsNamed() {
    Node a = cluster.node("a", () -> range(0, 2));
    cluster.node(
        "b",
        () -> {
          throw new AssertionError("boom");
        });
    assertThatThrownBy(() -> cluster.read("t"))
        .hasMessage(
            "Node b did not answer for app.t: the supplier threw java.lang.AssertionError: boom; SET partial_results = true answers without missing nodes.");

    Execution partial = cluster.execution(PARTIAL, "true");
    assertThat(drain(cluster.scan("t", false, partial))).containsExactly(0L, 1L);
    assertThat(partial.warnings())
        .containsExactly(
            "The answer lacks the rows of node b for app.t: the supplier threw java.lang.AssertionError: boom.");

    a.close();
    await(() -> cluster.offering("t").size() == 1);
    assertFails(() -> cluster.read("t", PARTIAL, "true"), "58000", "No node answered", "node b");
  }

  @Test
  void anAggregateGetsAllOfANodesRowsOrNone() throws InterruptedException {
    cluster.node("a", () -> range(0, 2));
    ScriptedNode b = cluster.scripted("b");
    Execution execution = cluster.execution(PARTIAL, "true");
    Cluster.Deliveries deliveries = cluster.scan("t", true, execution);
    b.deliver(ScriptedNode.row(50), ScriptedNode.row(51));
    assertThat(drain(deliveries)).containsExactly(0L, 1L);
    assertThat(deliveries.outcomes().get(1).rows()).isEqualTo(2);
    assertThat(execution.warnings()).singleElement().asString().contains("node b", "cut off");
  }

  @Test
  void rowsHeldBackCountAgainstTheBudget() {
    cluster.node("a", () -> endless(new AtomicLong()));
    assertFails(
        () -> drain(cluster.scan("t", true, cluster.execution(PARTIAL, "true"))),
        "53200",
        "needs more memory");
  }

  @Test
  void aMalformedResultFailsOnlyItsStatement() throws InterruptedException {
    ScriptedNode node = cluster.scripted("a");
    TaskResult.Builder tooLong = ScriptedNode.row(1);
    tooLong.getBatchBuilder().setRows(1_000_000);
    for (TaskResult.Builder bad :
        List.of(tooLong, ScriptedNode.row(1).setDone(TaskDone.newBuilder().setRows(2)))) {
      Cluster.Deliveries deliveries = cluster.scan("t", false, cluster.execution());
      node.deliver(bad);
      assertFails(() -> drain(deliveries), "58030", "Node a");
    }
    Cluster.Deliveries deliveries = cluster.scan("t", false, cluster.execution());
    node.deliver(ScriptedNode.row(5).setDone(TaskDone.newBuilder().setRows(1)));
    assertThat(drain(deliveries)).containsExactly(5L);
  }

  @Test
  void aMalformedFragmentFailsOnlyItsStatement() {
    cluster.node("a", () -> range(0, 1));
    assertThatThrownBy(
            () ->
                drain(cluster.scan("t", false, cluster.execution(), Operator.getDefaultInstance())))
        .hasMessageStartingWith("Node a did not answer");
    assertThat(cluster.read("t")).containsExactly(0L);
  }

  @Test
  void aNodeThatDiesIsNamedWithoutWaitingForTheTimeout() throws InterruptedException {
    ScriptedNode node = cluster.scripted("a");
    Cluster.Deliveries deliveries =
        cluster.scan("t", false, cluster.execution(TIMEOUT, "999999999"));
    node.tasks.take();
    node.close();
    assertFails(() -> drain(deliveries), "58000", "Node a", "connection closed");
  }

  @Test
  void aValueOutOfRangeIsAnErrorEvenWithPartialResults() {
    record Price(@Decimal(precision = 1, scale = 0) BigDecimal n) {}
    Node node = cluster.node("a", List::of);
    node.publish("p", Price.class, () -> List.of(new Price(BigDecimal.TEN)));
    cluster.awaitTable("a", "p");
    assertFails(() -> cluster.read("p"), "58000", "no longer has the column n of type BIGINT");

    Member member = cluster.offering("p").get(0);
    Column column = member.tables().get("app.p").columns().get(0);
    Fragment scan =
        Fragment.newBuilder()
            .setScan(Scan.newBuilder().setTableId("app.p").addColumns(column.toWire()))
            .build();
    List<Cluster.Assignment> assignments =
        List.of(new Cluster.Assignment(member, scan, List.of(column.type())));
    assertFails(
        () ->
            drain(
                cluster.service.scatter(
                    TableName.own("app", "p"),
                    assignments,
                    false,
                    cluster.execution(PARTIAL, "true"))),
        "22003",
        "On node a, reading app.p: in column n, 10 is out of range");
  }

  @Test
  void cancellingWakesTheReaderAndTellsTheNode() throws Exception {
    ScriptedNode node = cluster.scripted("a");
    Execution execution = cluster.execution(TIMEOUT, "999999999");
    Cluster.Deliveries deliveries = cluster.scan("t", false, execution);
    long task = node.tasks.take();
    CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS)
        .execute(
            () ->
                execution.cancellation().cancel(ErrorCode.CANCELLED.error("Stopped by the test.")));
    assertFails(() -> drain(deliveries), "57014", "Stopped by the test.");
    assertThat(node.cancelled.take()).isEqualTo(task);
  }

  @Test
  void aSlowNodeThatGetsOnIsNotTimedOut() {
    cluster.node(
        "a",
        () ->
            () ->
                LongStream.range(0, 150)
                    .peek(n -> LockSupport.parkNanos(20_000_000))
                    .mapToObj(Row::new)
                    .iterator());
    assertThat(cluster.read("t", TIMEOUT, "2000")).hasSize(150);
  }

  @Test
  void aBlockedSupplierTimesOutAndSparesOtherTables() {
    CompletableFuture<Iterable<Row>> blocked = new CompletableFuture<>();
    Node node = cluster.node("a", blocked::join);
    node.publish("other", Row.class, () -> range(0, 1));
    cluster.awaitTable("a", "other");
    for (int i = 0; i < 20; i++) {
      assertFails(
          () -> cluster.read("t", TIMEOUT, "30"), "58000", "Node a", "no progress for 30 ms");
    }
    assertThat(cluster.read("other")).containsExactly(0L);
    blocked.complete(range(4, 5));
    assertThat(cluster.read("t")).containsExactly(4L);
  }

  @Test
  void stalledReadersHoldTheNodeBackButNotItsWorkers() throws InterruptedException {
    AtomicLong read = new AtomicLong();
    Node node = cluster.node("a", () -> endless(read));
    node.publish("other", Row.class, () -> range(0, 1));
    cluster.awaitTable("a", "other");
    List<Cluster.Deliveries> stalled =
        Stream.generate(() -> cluster.scan("t", false, cluster.execution(TIMEOUT, "5000")))
            .limit(20)
            .toList();
    awaitStandstill(read);
    assertThat(cluster.read("other")).containsExactly(0L);

    long held = read.get();
    while (read.get() < held + 1_000_000) {
      assertThat(stalled.get(0).next()).isNotNull();
    }
    stalled.forEach(Cluster.Deliveries::close);
  }

  @Test
  void longFragmentsLeaveRoomForShortOnes() {
    AtomicLong read = new AtomicLong();
    Node node = cluster.node("a", () -> endless(read));
    node.publish("other", Row.class, () -> range(0, 1));
    cluster.awaitTable("a", "other");
    Expression.Builder never =
        Expression.newBuilder()
            .setType(DataType.BOOLEAN.toWire())
            .setLiteral(Literal.newBuilder().setInteger(0));
    Operator filter =
        Operator.newBuilder().setFilter(Filter.newBuilder().setCondition(never)).build();
    List<Cluster.Deliveries> busy =
        Stream.generate(() -> cluster.scan("t", false, cluster.execution(), filter))
            .limit(6)
            .toList();
    await(() -> read.get() > 0);
    assertThat(cluster.read("other")).containsExactly(0L);
    busy.forEach(Cluster.Deliveries::close);
  }

  @Test
  void aReaderMayBeSlowButNotStallForTooLong() throws Exception {
    cluster.close();
    Duration hour = Duration.ofHours(1);
    cluster =
        new TestCluster(new Timing(Duration.ofMillis(50), 10_000, hour, hour, hour, hour, hour), 0);
    NodeConfig config =
        new NodeConfig.Builder()
            .ownServer(cluster.address)
            .id("a")
            .stallLimit(Duration.ofMillis(1500))
            .build();
    AtomicLong read = new AtomicLong();
    cluster
        .closeLater(NodeRuntime.start(config, problem -> {}))
        .tables()
        .put(
            new ObjectTable(
                new TableLayout("app", "t", "", ClassFields.of(Row.class)), () -> endless(read)));
    cluster.awaitTable("a", "t");
    Cluster.Deliveries deliveries = cluster.scan("t", false, cluster.execution());
    // Too few batches to reopen the window, over more time than the limit.
    for (int i = 0; i < 12; i++) {
      assertThat(deliveries.next()).isNotNull();
      Thread.sleep(200);
    }
    Thread.sleep(3000);
    assertFails(() -> drainAtMost(deliveries, 10_000), "57014", "Node a", "lay unread");
  }

  @Test
  void aNodeRefusesMoreFragmentsThanItsLimit() {
    CompletableFuture<Iterable<Row>> blocked = new CompletableFuture<>();
    cluster.node("a", blocked::join);
    List<Cluster.Deliveries> waiting =
        Stream.generate(() -> cluster.scan("t", false, cluster.execution())).limit(128).toList();
    assertFails(() -> cluster.read("t"), "53000", "Node a", "128 fragments");
    blocked.complete(range(0, 1));
    assertThat(waiting).allSatisfy(each -> assertThat(drain(each)).containsExactly(0L));
  }
}
