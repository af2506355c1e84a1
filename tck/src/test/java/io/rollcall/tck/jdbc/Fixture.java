package io.rollcall.tck.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.node.Node;
import io.rollcall.tck.harness.ServerProcess;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * One packaged server, in Tokyo and with a small heap, and a node in this JVM. All the JDBC suites
 * share them.
 */
final class Fixture implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(30);
  static final Instant MOMENT = Instant.parse("2024-01-02T03:04:05.678Z");
  static final int ROWS = 1000;
  static final String NUMBERS = "SELECT id FROM app.numbers ORDER BY id";

  /** Never gives a row, and never ends. */
  static final String ENDLESS_COUNT = "SELECT count(*) FROM app.endless";

  /** Gives rows for ever. */
  static final String ENDLESS_ROWS = "SELECT id, padding FROM app.endless";

  private static final String PADDING = "x".repeat(200);

  private final ServerProcess server =
      ServerProcess.start("-Duser.timezone=Asia/Tokyo", "-Xmx192m");
  private final Node node = Node.builder().server(server.address()).id("a").service("tck").start();
  private final AtomicLong endlessRowsRead = new AtomicLong();

  record Numbered(int id, Instant seenAt, LocalDate seenOn, String label) {}

  record Padded(long id, String padding) {}

  record Sample(
      int id,
      Boolean flag,
      Byte tiny,
      Short small,
      Integer medium,
      Long big,
      Float single,
      Double wide,
      BigDecimal price,
      String note,
      byte[] raw,
      LocalDate seenOn,
      LocalDateTime seenAt) {}

  /** Hands the fixture to any method that has a parameter of its type. */
  static final class Shared implements ParameterResolver {

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Fixture.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(Fixture.class, type -> new Fixture());
    }
  }

  private Fixture() {
    List<Numbered> numbers =
        IntStream.range(0, ROWS)
            .mapToObj(id -> new Numbered(id, MOMENT, LocalDate.of(2024, 1, 2), "n" + id))
            .toList();
    List<Sample> samples =
        List.of(
            new Sample(
                1,
                true,
                (byte) -8,
                (short) 300,
                70_000,
                Long.MAX_VALUE,
                1.1f,
                2.5,
                new BigDecimal("1.5"),
                "€😀",
                new byte[] {0, 15, -1},
                LocalDate.of(2024, 1, 2),
                LocalDateTime.ofInstant(MOMENT, ZoneOffset.UTC)),
            new Sample(2, null, null, null, null, null, null, null, null, null, null, null, null));
    node.publish("numbers", Numbered.class, () -> numbers);
    node.publish("samples", Sample.class, () -> samples);
    node.publish("a_b", Padded.class, List::of);
    node.publish("axb", Padded.class, List::of);
    node.publish(
        "endless",
        Padded.class,
        () -> () -> Stream.iterate(0L, id -> id + 1).map(this::endlessRow).iterator());
    await()
        .atMost(PATIENCE)
        .ignoreExceptions()
        .until(() -> ask("SELECT id FROM app.endless LIMIT 1").size() == 1);
  }

  ServerProcess server() {
    return server;
  }

  Node node() {
    return node;
  }

  Connection connect() throws SQLException {
    return server.connect();
  }

  Connection connect(Client client) throws SQLException {
    return DriverManager.getConnection(client.url(server.address()));
  }

  /** The first column of a statement's rows, on a connection of its own. */
  List<String> ask(String sql) throws SQLException {
    try (Connection connection = connect()) {
      return Results.column(connection, sql);
    }
  }

  /** Waits until the node is busy with a statement on the endless table. */
  void awaitEndlessWork() {
    long before = endlessRowsRead.get();
    await().atMost(PATIENCE).until(() -> endlessRowsRead.get() > before);
  }

  /** Waits until the server lists no statement on the endless table, and the node reads no more. */
  void awaitNoEndlessWork() {
    await().atMost(PATIENCE).pollDelay(Duration.ZERO).until(() -> endlessStatements() == 0);
    AtomicLong seen = new AtomicLong(-1);
    await().atMost(PATIENCE).until(() -> seen.getAndSet(endlessRowsRead.get()) == seen.get());
  }

  int endlessStatements() throws SQLException {
    return (int)
        ask("SELECT query FROM cluster.processlist").stream()
            .filter(query -> query.contains("app.endless"))
            .count();
  }

  @Override
  public void close() {
    node.close();
    server.close();
    assertThat(server.jvm().output()).as("what the server logged").doesNotContain("\tat ");
  }

  private Padded endlessRow(long id) {
    endlessRowsRead.incrementAndGet();
    return new Padded(id, id + PADDING);
  }
}
