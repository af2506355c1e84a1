package io.rollcall.internal.gateway.slowlog;

import static io.rollcall.internal.gateway.slowlog.Logs.BANNER;
import static io.rollcall.internal.gateway.slowlog.Logs.entries;
import static io.rollcall.internal.gateway.slowlog.Logs.entry;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class EntryParserTest {
  private static final String MYSQL =
      BANNER
          + """
          # Time: 2026-03-01T09:00:01.250999+09:00
          # User@Host: shop[shop] @ web-1 [10.0.0.7]  Id:    12
          # Query_time: 0.726052  Lock_time: 0.000100 Rows_sent: 3  Rows_examined: 90
          use orders;
          SET timestamp=1772323200;
          SELECT *
          # a remark

            FROM carts WHERE owner = 'ada';
          # Time: 2026-03-01T00:00:02.000000Z
          # User@Host: root[root] @ localhost []  Id:    13
          # Query_time: 2.000000  Lock_time: 0.000000 Rows_sent: 0  Rows_examined: 0
          SET timestamp=1772323200;
          # administrator command: Quit;
          """;

  private static final String MARIADB =
      """
      # Time: 260301  2:00:03
      # User@Host: shop[shop] @  [10.0.0.8]
      # Thread_id: 8  Schema: stock  QC_hit: No
      # Query_time: 1.5  Lock_time: 0.25  Rows_sent: 0  Rows_examined: 7
      # Rows_affected: 2  Bytes_sent: 52
      #
      # explain: id select_type table
      # explain: 1 SIMPLE items
      #
      SET timestamp=1772323203;
      UPDATE items SET n = n - 1 WHERE sku IN ("a", 'b');
      # User@Host: shop[shop] @  [10.0.0.8]
      # Thread_id: 9  Schema:   QC_hit: No
      # Query_time: 3  Lock_time: 0  Rows_sent: 1  Rows_examined: 0
      SET timestamp=1772323204;
      select sleep(3);
      """;

  private static final String TIDB =
      """
      # Time: 2026-03-01T08:00:05.123456789+08:00
      # Txn_start_ts: 456789012345678901
      # User@Host: shop[shop] @ 10.0.0.9 [10.0.0.9]
      # Conn_ID: 3086
      # Query_time: 1.527627037
      # Cop_time: 0.3 Process_time: 0.07 Request_count: 1 Total_keys: 131073 Process_keys: 131072
      # DB: orders
      # Index_names: [carts:by_owner, items:PRIMARY]
      # Is_internal: false
      # Cop_proc_avg: 0.07 Cop_proc_addr: 10.0.1.2:20160
      # Prev_stmt: SELECT 'Query_time: 99 Succ: true'
      # Result_rows: 4
      # Succ: false
      use orders;
      select * from carts where owner = ? [arguments: ada];
      # Time: 2026-03-01T00:00:06Z
      # Txn_start_ts: 0
      # Query_time: 4.5e-1
      # Is_internal: true
      # Succ: true
      analyze table carts;
      """;

  private static final String[] COLUMNS = {
    "time",
    "duration_ms",
    "user",
    "client",
    "db",
    "row_count",
    "rows_examined",
    "lock_ms",
    "failed",
    "query"
  };

  @TempDir Path folder;

  private Logs.Read read(String text, String... columns) throws IOException {
    return Logs.read(Files.writeString(folder.resolve("slow.log"), text), columns);
  }

  private List<String> cleanRows(String text, String... columns) throws IOException {
    Logs.Read read = read(text, columns);
    assertThat(read.warnings()).isEmpty();
    return read.rows();
  }

  @Test
  void readsMysql() throws IOException {
    assertThat(cleanRows(MYSQL, COLUMNS))
        .containsExactly(
            "2026-03-01T00:00:01.250|726.052|shop|web-1|orders|3|90|0.1|null|SELECT * FROM carts WHERE owner = ?",
            "2026-03-01T00:00:02|2000.0|root|localhost|orders|null|0|0.0|null|administrator command: Quit");
  }

  @Test
  void readsMariadb() throws IOException {
    assertThat(cleanRows(MARIADB, COLUMNS))
        .containsExactly(
            "2026-03-01T00:00:03|1500.0|shop|10.0.0.8|stock|2|7|250.0|null|UPDATE items SET n = n - ? WHERE sku IN (?, ?)",
            "2026-03-01T00:00:04|3000.0|shop|10.0.0.8|null|1|0|0.0|null|select sleep(?)");
  }

  @Test
  void readsTidb() throws IOException {
    assertThat(cleanRows(TIDB, COLUMNS))
        .containsExactly(
            "2026-03-01T00:00:05.123|1527.627037|shop|10.0.0.9|orders|4|131072|null|true|select * from carts where owner = ?",
            "2026-03-01T00:00:06|450.0|null|null|null|null|null|null|false|analyze table carts");
  }

  @Test
  void lineEndsMarksAndBlankLinesChangeNothing() throws IOException {
    for (String log : List.of(MYSQL, MARIADB, TIDB)) {
      List<String> expected = cleanRows(log, COLUMNS);
      for (String variant :
          List.of(
              log.replace("\n", "\r\n"),
              "\uFEFF" + log,
              log.stripTrailing(),
              log.replace("\n", "\n\n"),
              log.replace("\n", " \n"),
              "\0\0\0" + log)) {
        assertThat(cleanRows(variant, COLUMNS)).as(variant).isEqualTo(expected);
      }
    }
  }

  @Test
  void aCommentOnTidbsOneLineSwallowsNoStatement() throws IOException {
    StringBuilder log = new StringBuilder();
    for (String entry :
        List.of(
            "aa01|-- nightly report select count(*) from orders where total > 5",
            "bb02|# cleanup job delete from carts where age > 30",
            "cc03|select id -- the key from orders",
            "dd04|select id, -- the key name from orders",
            "ee05|select id, -- the key city from orders",
            "aa01|-- nightly report select count(*) from orders where total > 6")) {
      log.append(
          """
          # Time: 2026-12-01T18:00:01.5+08:00
          # Txn_start_ts: 4400
          # Query_time: 1.5
          # Digest: %s
          # Prev_stmt: begin;
          %s;
          """
              .formatted((Object[]) entry.split("\\|", -1)));
    }
    assertThat(cleanRows(log.toString(), "query"))
        .startsWith(
            "/* ? */ select count(*) from orders where total > ?",
            "/* ? */ delete from carts where age > ?",
            "select id /* ? */ from orders");
    List<String> digests = cleanRows(log.toString(), "digest");
    assertThat(digests.subList(0, 5)).doesNotHaveDuplicates();
    assertThat(digests.get(5)).isEqualTo(digests.get(0));
  }

  @Test
  void aRecurringBannerForgetsTheDatabase() throws IOException {
    assertThat(cleanRows(MYSQL + BANNER + entries(9, 10), "db"))
        .containsExactly("orders", "orders", "null");
  }

  @Test
  void aTimeWithoutAZoneIsReadInTheNodesAndSaysSo() throws IOException {
    Logs.Read read = read(MARIADB.replaceAll("SET timestamp.*\n", ""), "time");
    assertThat(read.rows()).containsExactly("2026-03-01T00:00:03", "2026-03-01T00:00:03");
    assertThat(read.warnings()).singleElement().asString().contains("+02:00", "TZ");
  }

  @Test
  void aStatementMayHoldLinesLikeAHeader() throws IOException {
    String quoting =
        "INSERT INTO notes VALUES ('\n# Time: 2020-01-01T00:00:00Z\n# Query_time: 9\nsecret')";
    assertThat(cleanRows(entry(0, quoting) + entries(1, 2), "query"))
        .containsExactly("INSERT INTO notes VALUES (?)", "SELECT * FROM t1");
  }

  @Test
  void literalsAreShownOnlyWhenAskedFor() throws IOException {
    Path log = Files.writeString(folder.resolve("slow.log"), entry(0, "SELECT 'ada' /* me */"));
    SlowLogs keeping = new SlowLogs(List.of(log), new LogOptions(true, ZoneOffset.UTC));
    assertThat(Logs.read(log, "query").rows()).containsExactly("SELECT ?");
    assertThat(Logs.read(keeping, 0, Logs.context(), "query").rows())
        .containsExactly("SELECT 'ada' /* me */");
    assertThat(Logs.read(keeping, 1, Logs.context(), "query").rows()).containsExactly("SELECT ?");
  }

  @Test
  void aHugeStatementIsShortenedAndKeepsItsDigest() throws IOException {
    String insert = "INSERT INTO t VALUES (1, 'a')";
    String log =
        entry(0, insert + ", (2, 'b')".repeat(300_000))
            + entry(1, insert + ",\n(2, 'b')".repeat(300_000))
            + entry(2, insert);
    List<String> digests = cleanRows(log, "digest");
    assertThat(digests).hasSize(3).containsOnly(digests.get(2));
    assertThat(cleanRows(log, "query").get(0)).hasSize(4096).endsWith("...");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# Time: 2026-03-01T00:00:01Z\n# Query_time: soon\nSELECT 'secret';\n",
        "# Time: 2026-13-45T00:00:01Z\n# Query_time: 1\nSELECT 'secret';\n",
        "# Time: 2026-03-01T00:00:01Z\n# Query_time: 1 Rows_sent: many\nSELECT 'secret';\n",
        "# Time: 2026-03-01T00:00:01Z\n# User@Host: a[a] @ b []\nSELECT 'secret';\n",
        "# Time: 2026-03-01T00:00:01Z\n# Query_time: 1\n",
        "# Time: 2026-03-01T00:00:01Z\n# Query_time: 1\nSET timestamp=1;\nSELECT 'secret\n",
        "SET timestamp=1;\nSELECT 'secret';\n",
        "secret garbage\n"
      })
  void aDamagedEntryIsNamedAndItsNeighboursSurvive(String damaged) throws IOException {
    Logs.Read read = read(entries(0, 1) + damaged + entries(2, 3), "query");
    assertThat(read.rows()).containsExactly("SELECT * FROM t0", "SELECT * FROM t2");
    assertThat(read.warnings())
        .singleElement()
        .asString()
        .contains("line 6 of " + folder.resolve("slow.log"))
        .doesNotContain("secret");
  }

  @Test
  void warningsAreBounded() throws IOException {
    Logs.Read read = read(entries(0, 500).replace("0.500000", "x"), "query");
    assertThat(read.rows()).isEmpty();
    assertThat(read.warnings()).hasSize(21).last().asString().startsWith("More entries");
  }

  /**
   * Whatever happens to the middle of a log, nothing fails and the entries at its ends are whole.
   */
  @Test
  void fuzzedEntriesSpoilNoOthers() throws IOException {
    long seed = Long.getLong("rollcall.seed", 6);
    Random random = new Random(seed);
    List<String> sources = List.of(MYSQL, MARIADB, TIDB);
    List<String> ends = IntStream.of(0, 3, 4).mapToObj(i -> "SELECT * FROM t" + i).toList();
    Path log = folder.resolve("slow.log");
    for (int run = 0; run < Integer.getInteger("rollcall.runs", 1000); run++) {
      StringBuilder middle = new StringBuilder(sources.get(run % 3));
      for (int edits = 1 + random.nextInt(6); edits > 0; edits--) {
        mutate(middle, sources.get(random.nextInt(3)), random);
      }
      // The entries beside the damage may be taken for a part of it.
      Files.writeString(log, entries(0, 2) + middle + "\n" + entries(2, 5), ISO_8859_1);
      String which = "seed " + seed + ", run " + run + ":\n" + middle;
      List<String> rows = Logs.read(log).rows();
      assertThat(Logs.read(log, "query").rows())
          .as(which)
          .hasSameSizeAs(rows)
          .containsSubsequence(ends);
      assertThat(
              Logs.read(Logs.open(log), 1, Logs.context(), "executions").rows().stream()
                  .mapToInt(Integer::parseInt)
                  .sum())
          .as(which)
          .isEqualTo(rows.size());
    }
  }

  private static void mutate(StringBuilder text, String donor, Random random) {
    int at = random.nextInt(text.length() + 1);
    int from = random.nextInt(donor.length());
    List<String> pieces =
        List.of(
            "\n", "# ", ":", ";\n", "'", "\\", "[", "] @ ", "-", "e999", "9".repeat(25), "use ");
    switch (random.nextInt(5)) {
      case 0 -> text.delete(at, at + random.nextInt(80));
      case 1 -> text.insert(at, (char) random.nextInt(256));
      case 2 -> text.insert(at, donor, from, Math.min(donor.length(), from + random.nextInt(200)));
      case 3 -> text.insert(at, pieces.get(random.nextInt(pieces.size())));
      default -> text.setLength(at);
    }
  }

  /** The folder holds the files of test/slow-logs in Percona's go-mysql. */
  @ParameterizedTest
  @EnabledIfSystemProperty(named = "rollcall.slowLogs", matches = ".+")
  @CsvSource({
    "slow001,2",
    "slow002,8",
    "slow005,1",
    "slow009,2",
    "slow016,1",
    "slow026,1",
    "mariadb102-with-explain,1"
  })
  void publicSamplesGiveTheirCounts(String name, int count) {
    Path log = Path.of(System.getProperty("rollcall.slowLogs"), name + ".log");
    assertThat(Logs.read(log).rows()).hasSize(count);
  }
}
