package io.rollcall.tck.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.node.Node;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged server, with more rows than its memory holds and than its disk takes. */
@Tag("long")
class LargeWritesIT {
  private static final int ROWS = 10_000_000;
  private static final int NODES = 3;
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final String TOTALS =
      "SELECT node_id, region, count(*), sum(id), sum(amount), count(note), sum(length(note)), max(customer) FROM %s GROUP BY 1, 2 ORDER BY 1, 2";

  @TempDir Path folder;

  record Sale(
      long id, String region, String customer, BigDecimal amount, Instant soldAt, String note) {
    static Sale number(long id) {
      long mixed = id * 0x9E3779B97F4A7C15L >>> 1;
      return new Sale(
          id,
          "region " + mixed % 7,
          "customer-" + mixed % 1_000_003,
          BigDecimal.valueOf(mixed % 100_000, 2),
          Instant.ofEpochMilli(id * 1000),
          id % 10 == 0 ? null : Long.toHexString(mixed));
    }
  }

  /** Offers its share of the sales, which it makes up as they are read. */
  public static final class SalesNode {
    private SalesNode() {}

    public static void main(String[] arguments) throws IOException {
      int share = Integer.parseInt(arguments[1]);
      try (Node node =
          Node.builder().server(arguments[0]).id("n" + share).service("sales").start()) {
        Iterable<Sale> sales =
            () ->
                LongStream.iterate(share, id -> id < ROWS, id -> id + NODES)
                    .mapToObj(Sale::number)
                    .iterator();
        node.publish("sales", Sale.class, () -> sales);
        System.in.transferTo(OutputStream.nullOutputStream());
      }
    }
  }

  @Test
  void tenMillionRowsPassThroughAHeapOf512Megabytes() throws Exception {
    Path files = Files.createDirectory(folder.resolve("files"));
    List<ChildJvm> nodes = new ArrayList<>();
    try (ServerProcess server =
            ServerProcess.startIn(
                folder.resolve("data"), 0, List.of("--files", files.toString()), "-Xmx512m");
        Session db = new Session(server.url() + "?node_timeout_ms=120000")) {
      for (int share = 0; share < NODES; share++) {
        nodes.add(
            ChildJvm.start(SalesNode.class, List.of("-Xmx256m"), server.address(), "" + share));
      }
      Awaitility.await()
          .atMost(PATIENCE)
          .ignoreExceptions()
          .until(
              () -> db.rows("SELECT DISTINCT node_id FROM app.sales WHERE id < 3").size() == NODES);

      try (Statement statement = db.connection.createStatement()) {
        long start = System.nanoTime();
        assertThat(
                statement.executeLargeUpdate(
                    "CREATE TABLE kept USING parquet PARTITIONED BY (node_id, region) LOCATION 'kept' AS SELECT * FROM app.sales"))
            .isEqualTo(ROWS);
        System.out.printf(
            "Wrote %,d rows in %s%n", ROWS, Duration.ofNanos(System.nanoTime() - start));
      }

      List<String> live = db.rows(TOTALS.formatted("app.sales"));
      assertThat(live).hasSize(NODES * 7);
      assertThat(db.rows(TOTALS.formatted("kept"))).isEqualTo(live);
      assertThat(
              Session.duckDb(
                  TOTALS.formatted(
                      "read_parquet('" + files + "/kept/**/*.parquet', hive_partitioning = true)")))
          .isEqualTo(live);

      // Sorted, all in one partition, and from the table that it replaces.
      db.run(
          "CREATE OR REPLACE TABLE kept USING csv CLUSTERED BY (id) SORTED BY (customer) INTO 2 BUCKETS AS SELECT * FROM kept");
      assertThat(db.rows(TOTALS.formatted("kept"))).isEqualTo(live);
    } finally {
      nodes.forEach(ChildJvm::close);
    }
  }

  /** A limit on the size of a file fails a write as a full disk does, and needs no privilege. */
  @Test
  void aWriteThatFindsNoSpaceChangesNothing() throws Exception {
    Path data = folder.resolve("data");
    // The history would add files while the test looks.
    Path configuration =
        Files.writeString(folder.resolve("rollcall.toml"), "[history]\nenabled = false\n");
    ProcessBuilder command =
        ServerProcess.command(
            "server",
            "--port",
            "0",
            "--data",
            data.toString(),
            "--config",
            configuration.toString());
    command.command().addAll(0, List.of("bash", "-c", "ulimit -f 100000 && exec \"$@\"", "bash"));
    try (ChildJvm server = ChildJvm.start(command);
        Session db =
            new Session(server.awaitLine("ready ", PATIENCE).substring("ready ".length()))) {
      db.run(
          "CREATE TABLE t USING csv AS SELECT CAST(d AS VARCHAR) AS s FROM (VALUES 0, 1, 2, 3, 4, 5, 6, 7, 8, 9) v(d)");
      List<String> before = Session.tree(data.resolve("tables"));
      db.fails(
          "INSERT OVERWRITE t SELECT repeat(a.s, 15000) FROM t a, t b, t c, t d",
          "53100",
          "disk is full");
      assertThat(Session.tree(data.resolve("tables"))).isEqualTo(before);
      db.run("INSERT INTO t VALUES ('more')");
      db.gives("SELECT count(*) FROM t", "11");
    }
  }
}
