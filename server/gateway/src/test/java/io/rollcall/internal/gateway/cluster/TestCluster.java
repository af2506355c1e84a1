package io.rollcall.internal.gateway.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Server;
import io.grpc.netty.NettyServerBuilder;
import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.time.SystemScheduler;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.Scan;
import io.rollcall.node.Node;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** A cluster service on a real port of loopback, and the nodes that a test starts. */
final class TestCluster implements AutoCloseable {
  record Row(long n) {}

  final ClusterService service;
  final MemoryBudget budget = new MemoryBudget(8 << 20, "raise it");
  final InetSocketAddress address;

  private final Server server;
  private final SystemScheduler scheduler = new SystemScheduler();
  private final List<AutoCloseable> started = new ArrayList<>();

  TestCluster(Timing timing, int port) throws IOException {
    service = new ClusterService("server", timing, scheduler, scheduler);
    InetAddress loopback = InetAddress.getByName("127.0.0.1");
    server =
        NettyServerBuilder.forAddress(new InetSocketAddress(loopback, port))
            .addService(service.grpcService())
            .maxInboundMessageSize(ClusterService.MAX_MESSAGE_BYTES)
            .directExecutor()
            .build()
            .start();
    address = new InetSocketAddress(loopback, server.getPort());
  }

  static Iterable<Row> range(long from, long to) {
    return () -> LongStream.range(from, to).mapToObj(Row::new).iterator();
  }

  static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(40);
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - deadline).as("the wait for a condition").isNegative();
      java.util.concurrent.locks.LockSupport.parkNanos(2_000_000);
    }
  }

  static List<Long> drain(Cluster.Deliveries deliveries) {
    try (deliveries) {
      List<Long> values = new ArrayList<>();
      for (Cluster.Delivery next = deliveries.next(); next != null; next = deliveries.next()) {
        for (int i = 0; i < next.batch().count(); i++) {
          values.add((Long) next.batch().values(i).get(0));
        }
      }
      return values;
    }
  }

  <T extends AutoCloseable> T closeLater(T resource) {
    started.add(resource);
    return resource;
  }

  Node.Builder builder(String id) {
    return Node.builder().server("127.0.0.1:" + address.getPort()).id(id).service("test");
  }

  /** Returns once the server knows of the node's table {@code t}. */
  Node node(String id, Supplier<Iterable<Row>> rows) {
    Node node = closeLater(builder(id).start());
    node.publish("t", Row.class, rows);
    awaitTable(id, "t");
    return node;
  }

  ScriptedNode scripted(String id) {
    ScriptedNode node = closeLater(new ScriptedNode(address, ScriptedNode.hello(id)));
    awaitTable(id, "t");
    return node;
  }

  void awaitTable(String id, String table) {
    await(() -> offering(table).stream().anyMatch(node -> node.up() && node.id().equals(id)));
  }

  List<Member> offering(String table) {
    return service.roster().stream()
        .filter(node -> node.tables().containsKey("app." + table))
        .toList();
  }

  /** Each node's state in {@code cluster.nodes}. */
  Map<Object, Object> states() {
    return service.localTables().get(0).rows().apply(Rights.UNRESTRICTED).stream()
        .collect(Collectors.toMap(row -> row.get(0), row -> row.get(2)));
  }

  /** The settings are names and values in turn. */
  Execution execution(String... settings) {
    Settings all = Settings.DEFAULTS;
    for (int i = 0; i < settings.length; i += 2) {
      all = all.with(settings[i], settings[i + 1]);
    }
    return new Execution("s1", all, budget);
  }

  Cluster.Deliveries scan(
      String table, boolean wholeNodes, Execution execution, Operator... operators) {
    Fragment fragment =
        Fragment.newBuilder()
            .setScan(
                Scan.newBuilder()
                    .setTableId("app." + table)
                    .addColumns(new Column("n", DataType.BIGINT).toWire()))
            .addAllOperators(List.of(operators))
            .build();
    List<Cluster.Assignment> assignments =
        offering(table).stream()
            .map(node -> new Cluster.Assignment(node, fragment, List.of(DataType.BIGINT)))
            .toList();
    return service.scatter(TableName.own("app", table), assignments, wholeNodes, execution);
  }

  List<Long> read(String table, String... settings) {
    return drain(scan(table, false, execution(settings)));
  }

  @Override
  public void close() throws Exception {
    for (AutoCloseable each : started) {
      each.close();
    }
    service.close();
    scheduler.close();
    server.shutdownNow().awaitTermination();
  }
}
