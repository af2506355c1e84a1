package io.rollcall.tck.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.rollcall.node.Node;
import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each limit, just below and far above, in a server with a heap of 256 MB. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsIT {
  private static final int CONNECTIONS = 40;
  private static final int STATEMENTS = 4;

  /** The promise is 2 s. */
  private static final Duration SLACK = Duration.ofSeconds(20);

  @TempDir static Path folder;
  private static ServerProcess server;
  private static Node node;
  private static Console sql;
  private static final Semaphore GATE = new Semaphore(0);

  private static final Map<String, Long> SLOWEST = new ConcurrentSkipListMap<>();

  record Item(long n, String text) {}

  @BeforeAll
  static void start() throws Exception {
    server =
        serverWith("data", "connections = %d\nstatements = %d".formatted(CONNECTIONS, STATEMENTS));
    node = Node.builder().server(server.address()).workers(2 * STATEMENTS).start();
    node.publish("few", Item.class, () -> items(100_000));
    node.publish("many", Item.class, () -> items(1_000_000_000));
    node.publish(
        "gated",
        Item.class,
        () -> {
          GATE.acquireUninterruptibly();
          return items(1);
        });
    sql = new Console(server);
    await().atMost(Pair.PATIENCE).until(() -> sql.rows("SHOW TABLES FROM app").size() == 3);
  }

  private static ServerProcess serverWith(String name, String limits) throws IOException {
    Path file = Files.writeString(folder.resolve(name + ".toml"), "[limits]\n" + limits + "\n");
    return ServerProcess.startIn(
        folder.resolve(name),
        0,
        List.of("--config", file.toString()),
        "-Xmx256m",
        "-XX:+ExitOnOutOfMemoryError");
  }

  @BeforeEach
  void theServerIsStillThere() {
    assertThat(server.jvm().isAlive()).as(server.jvm()::output).isTrue();
  }

  @AfterEach
  void theNextStatementWorks() throws SQLException {
    assertThat(sql.value("SELECT count(*) FROM app.few")).isEqualTo("100000");
  }

  @AfterAll
  static void stop() throws SQLException {
    System.out.println("The slowest refusal of each limit, in ms: " + SLOWEST);
    sql.close();
    node.close();
    server.close();
  }

  static Stream<Arguments> limits() {
    return Stream.of(
        limit(
            "length",
            size -> "SELECT 7 WHERE '" + "x".repeat(size) + "' <> ''",
            1_999_900,
            15_000_000,
            "54000"),
        limit(
            "nesting",
            size -> "SELECT " + "(".repeat(size) + "7" + ")".repeat(size),
            99,
            100_000,
            "54001"),
        limit(
            "subqueries",
            size -> "SELECT a FROM (".repeat(size) + "SELECT 7 AS a" + ") q".repeat(size),
            99,
            50_000,
            "54001"),
        limit(
            "IN list",
            size -> "SELECT min(n) + 7 FROM app.few WHERE n IN (" + list(size, "%d", ",") + ")",
            49_999,
            250_000,
            "54000"),
        limit(
            "OR chain",
            size -> "SELECT min(n) + 7 FROM app.few WHERE " + list(size, "n = %d", " OR "),
            2400,
            100_000,
            "54001"),
        limit(
            "UNION chain",
            size ->
                "SELECT min(a) + 7 FROM (" + list(size, "SELECT %d AS a", " UNION ALL ") + ") q",
            1000,
            50_000,
            "54001"),
        limit("doubling", LimitsIT::doubling, 6, 40, "5"),
        limit("COALESCE", size -> "SELECT " + nest("coalesce(@, 1)", size), 6, 60, "54001"),
        limit(
            "simple CASE",
            size -> "SELECT " + nest("CASE (@) WHEN 1 THEN 2 WHEN 7 THEN 7 END", size),
            6,
            60,
            "54001"),
        limit(
            "BETWEEN",
            size ->
                "SELECT 7 WHERE " + nest("(@) BETWEEN false AND true", size).replace("7", "true"),
            6,
            60,
            "54001"),
        limit(
            "macros",
            size -> "SELECT " + nest("concat_ws(@, '', '')", size).replace("7", "'7'"),
            2,
            60,
            "5"),
        limit(
            "grouping sets",
            size ->
                "SELECT DISTINCT 7 FROM (VALUES 1) t (n) GROUP BY CUBE ("
                    + list(size, "n + %d", ",")
                    + ")",
            12,
            40,
            "54001"),
        limit(
            "computed text",
            size ->
                "SELECT least(7, length("
                    + nest("regexp_replace(@, '.', '0123456789', 'g')", size)
                        .replace("(7,", "('7',")
                    + "))",
            6,
            12,
            "53200"),
        memory(
            "sort",
            "SELECT min(n) + 7 FROM (SELECT n FROM app.%s ORDER BY text LIMIT 900000000 OFFSET 0) q"),
        memory("join", "SELECT min(a.n) + 7 FROM app.%s a JOIN app.%1$s b ON a.text = b.text"),
        memory(
            "aggregate", "SELECT min(c) + 6 FROM (SELECT count(*) c FROM app.%s GROUP BY text) q"),
        memory(
            "window",
            "SELECT min(r) + 6 FROM (SELECT rank() OVER (ORDER BY text) r FROM app.%s) q"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("limits")
  @Tag("long")
  void aStatement(String limit, Supplier<String> below, Supplier<String> above, String state)
      throws SQLException {
    assertThat(sql.value(below.get())).isEqualTo("7");
    String text = above.get();
    assertThat(promptly(limit, () -> sql.failure(text))).startsWith(state);
  }

  @Tag("long")
  @Test
  void columns() throws SQLException {
    IntFunction<String> columns =
        size -> "SELECT c7 FROM (SELECT " + list(size, "%d AS c%d", ",") + ") q";
    aStatement("columns", () -> columns.apply(4096), () -> columns.apply(20_000), "54000");
  }

  /** No refusal can come before the limit itself, so it is set below the promised time. */
  @Tag("long")
  @Test
  void planningTime() throws Exception {
    IntFunction<String> joins =
        size ->
            "SELECT t.n FROM (VALUES 7) t (n) "
                + list(size, "JOIN (VALUES 7) t%d (n) ON t%d.n = t.n", " ");
    assertThat(sql.value(joins.apply(30))).isEqualTo("7");
    try (ServerProcess hasty = serverWith("hasty", "planning_ms = 1000");
        Console console = new Console(hasty)) {
      assertThat(promptly("planning", () -> console.failure(joins.apply(500))))
          .startsWith("54001")
          .contains("1,000 ms");
      assertThat(console.value("SELECT 7")).isEqualTo("7");
    }
  }

  @Tag("long")
  @Test
  void theDefaultLimitOfConnections() throws Exception {
    try (ServerProcess plain = serverWith("plain", "")) {
      // Stock clients share their sockets, which spares this process 10,000 descriptors.
      String url = plain.avaticaUrl("protobuf");
      List<Connection> open = new ArrayList<>();
      while (open.size() < 10_000) {
        open.add(DriverManager.getConnection(url));
      }
      assertThat(promptly("connections", () -> catchThrowable(plain::connect).getMessage()))
          .contains("limit of 10,000 connections");
      assertThat(new Console(open.get(0)).value("SELECT 7")).isEqualTo("7");
    }
  }

  @Test
  void aColumnThatEachLevelUsesTwiceIsPlannedOnce() throws SQLException {
    String levels =
        nest("(SELECT n + n AS n FROM @) t", 60)
            .replace("7", "(SELECT min(n) AS n FROM app.few) t");
    assertThat(sql.value("SELECT n FROM " + levels + " WHERE n < 1")).isEqualTo("0");
  }

  @Test
  void aRequest() throws SQLException {
    try (PreparedStatement statement =
        sql.connection.prepareStatement("SELECT char_length(CAST(? AS VARCHAR))")) {
      statement.setString(1, "x".repeat(10_000_000));
      assertThat(statement.executeQuery().next()).isTrue();
    }
    for (String format : List.of("json", "protobuf")) {
      try (Console stock = new Console(server.avaticaUrl(format))) {
        String text = "SELECT '" + "x".repeat(60_000_000) + "'";
        assertThat(promptly("request", () -> stock.failure(text)))
            .startsWith("54000")
            .contains("16 MB");
        assertThat(stock.value("SELECT 7")).isEqualTo("7");
      }
    }
  }

  @Test
  void aBatch() throws SQLException {
    sql.update("CREATE TABLE batched (a INTEGER, b INTEGER, c INTEGER, d INTEGER) USING memory");
    assertThat(batch(20_000)).isEqualTo("20000");
    assertThat(promptly("batch", () -> batch(1_500_000))).startsWith("53200");
    assertThat(sql.value("SELECT count(*) FROM batched")).isEqualTo("20000");
  }

  @Test
  void connections() throws SQLException {
    List<Connection> open = new ArrayList<>();
    try {
      while (open.size() < CONNECTIONS - 1) {
        open.add(server.connect());
      }
      for (int beyond = 0; beyond < 10 * CONNECTIONS; beyond++) {
        assertThat(promptly("connections", () -> catchThrowable(server::connect).getMessage()))
            .contains("limit of 40 connections");
      }
      open.remove(0).close();
      open.add(server.connect());
    } finally {
      for (Connection connection : open) {
        connection.close();
      }
    }
  }

  @Test
  void openResults() throws SQLException {
    try (Console greedy = new Console(server)) {
      for (int open = 0; open < 256; open++) {
        Statement statement = greedy.connection.createStatement();
        statement.setFetchSize(1);
        assertThat(statement.executeQuery(Console.numbers(10)).next()).isTrue();
      }
      for (int beyond = 0; beyond < 1000; beyond++) {
        assertThat(promptly("results", () -> greedy.failure("SELECT 7"))).startsWith("54000");
      }
    }
  }

  @Test
  void statementsAtOnceAndTheKillThatStillGetsThrough() throws Exception {
    ExecutorService clients = Executors.newCachedThreadPool();
    try {
      List<Future<String>> running = new ArrayList<>();
      for (int i = 0; i < STATEMENTS; i++) {
        int waiting = i + 1;
        running.add(
            clients.submit(
                () -> {
                  try (Console own = new Console(server.url() + "?node_timeout_ms=200000")) {
                    return own.value("SELECT count(*) FROM app.gated");
                  }
                }));
        await().atMost(Pair.PATIENCE).until(() -> GATE.getQueueLength() == waiting);
      }
      assertThat(promptly("statements", () -> sql.failure("SELECT 7"))).startsWith("53000");
      assertThat(allAtOnce(clients, 8 * STATEMENTS, "SELECT 7"))
          .allMatch(f -> f.startsWith("53000"));
      assertThat(sql.failure("KILL 'nothing'")).startsWith("42704");
      assertThat(sql.failure("/* from a tool */ -- and more\n kill 'nothing'")).startsWith("42704");
      GATE.release(STATEMENTS);
      for (Future<String> statement : running) {
        assertThat(statement.get()).isEqualTo("1");
      }
    } finally {
      GATE.release(STATEMENTS);
      clients.shutdownNow();
    }
  }

  private static List<String> allAtOnce(ExecutorService clients, int count, String text)
      throws Exception {
    Callable<String> client =
        () -> {
          try (Console own = new Console(server)) {
            return promptly("statements", () -> own.failure(text));
          }
        };
    List<String> failures = new ArrayList<>();
    for (Future<String> failure : clients.invokeAll(Collections.nCopies(count, client))) {
      failures.add(failure.get());
    }
    return failures;
  }

  private static String batch(int rows) {
    try (PreparedStatement insert =
        sql.connection.prepareStatement("INSERT INTO batched VALUES (?, ?, ?, ?)")) {
      for (int c = 1; c <= 4; c++) {
        insert.setNull(c, Types.INTEGER);
      }
      for (int row = 0; row < rows; row++) {
        insert.addBatch();
      }
      return String.valueOf(insert.executeBatch().length);
    } catch (SQLException e) {
      return e.getSQLState() + " " + e.getMessage();
    }
  }

  private static String promptly(String limit, Supplier<String> refusal) {
    long start = System.nanoTime();
    String failure = refusal.get();
    Duration took = Duration.ofNanos(System.nanoTime() - start);
    SLOWEST.merge(limit, took.toMillis(), Math::max);
    assertThat(took).isLessThan(SLACK);
    return failure;
  }

  private static Arguments limit(
      String name, IntFunction<String> sql, int below, int above, String state) {
    return Arguments.of(
        name,
        (Supplier<String>) () -> sql.apply(below),
        (Supplier<String>) () -> sql.apply(above),
        state);
  }

  private static Arguments memory(String name, String sql) {
    return limit(name, many -> sql.formatted(many == 0 ? "few" : "many"), 0, 1, "53200");
  }

  /** Each level reads the one before it twice. */
  private static String doubling(int levels) {
    StringBuilder text = new StringBuilder("WITH t0 AS (SELECT 7 AS a)");
    for (int level = 1; level <= levels; level++) {
      text.append(", t%d AS (SELECT x.a FROM t%d x, t%2$d y)".formatted(level, level - 1));
    }
    return text + " SELECT a FROM t" + levels;
  }

  /** The form around itself, with 7 innermost. */
  private static String nest(String form, int levels) {
    return levels == 0 ? "7" : form.replace("@", nest(form, levels - 1));
  }

  private static String list(int size, String item, String separator) {
    return IntStream.range(0, size)
        .mapToObj(i -> item.replace("%d", Integer.toString(i)))
        .collect(Collectors.joining(separator));
  }

  private static Iterable<Item> items(long count) {
    return () ->
        LongStream.range(0, count)
            .mapToObj(n -> new Item(n, "a text that is a little longer, and ends in " + n))
            .iterator();
  }
}
