package io.rollcall.tck.sources;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.sources.TestDatabase.Vendor;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The right answers, written out, where a database's own ways differ from ours. */
class SourceValuesIT {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void textIsComparedByCodePoint(Vendor vendor) throws Exception {
    TestDatabase db = TestDatabase.create(vendor, folder);
    if (vendor == Vendor.POSTGRESQL) {
      db.execute(
          "CREATE COLLATION anycase (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
    }
    String anyCase =
        switch (vendor) {
          case POSTGRESQL -> "text COLLATE anycase";
          case MARIADB -> "varchar(9) COLLATE utf8mb4_general_ci";
          case SQLITE -> "text COLLATE NOCASE";
          case H2 -> "varchar_ignorecase(9)";
        };
    db.execute(
        "CREATE TABLE k (c " + anyCase + ")",
        "INSERT INTO k VALUES ('k'), ('K'), ('m'), ('M')",
        "CREATE TABLE l (c " + (vendor == Vendor.POSTGRESQL ? "text" : anyCase) + ")",
        "INSERT INTO l VALUES ('a'), ('B'), (NULL), ('a ')");
    try (Gateway gateway = new Gateway(folder, db.toml())) {
      String groups = "SELECT c, count(*) FROM " + db.table("k") + " GROUP BY c";
      String equal = "SELECT c FROM " + db.table("k") + " WHERE c = 'k'";
      String first = "SELECT c FROM " + db.table("l") + " ORDER BY c LIMIT 1";
      assertThat(gateway.bothWays(groups)).containsExactlyInAnyOrder("k|1", "K|1", "m|1", "M|1");
      assertThat(gateway.bothWays(equal)).containsExactly("k");
      assertThat(gateway.bothWays(equal.replace("=", "<>"))).hasSize(3);
      assertThat(gateway.bothWays(equal.replace("=", "LIKE"))).containsExactly("k");
      assertThat(gateway.bothWays("SELECT min(c) FROM " + db.table("l"))).containsExactly("B");
      assertThat(gateway.bothWays(first)).containsExactly("B");
      assertThat(gateway.bothWays(first.replace("LIMIT", "DESC LIMIT"))).containsExactly("null");
      assertThat(gateway.bothWays("SELECT c FROM " + db.table("l") + " WHERE c = 'a'"))
          .containsExactly("a");
      if (vendor == Vendor.H2) {
        assertThat(gateway.pushed(equal)).containsExactly("Scan");
        return;
      }
      assertThat(gateway.pushed(groups)).containsExactly("PartialAggregate", "Scan");
      assertThat(gateway.pushed(first)).containsExactly("TopN", "Scan");
      assertThat(gateway.pushed(equal + " AND upper(c) = 'K' ")).contains("Filter");
      gateway.boundary.reset();
      gateway.rows(equal);
      gateway.rows(first);
      assertThat(gateway.boundary.rows).as("rows that left the source").hasValue(2);
    }
  }

  @ParameterizedTest
  @EnumSource
  void integersDivideAndOverflowAsOursDo(Vendor vendor) throws Exception {
    TestDatabase db = TestDatabase.create(vendor, folder);
    db.execute(
        "CREATE TABLE n (g INT, x BIGINT, unused INT)",
        "INSERT INTO n (g, x) VALUES (1, 9223372036854775807), (1, 1), (1, -1), (2, -7), (2, 0)");
    try (Gateway gateway = new Gateway(folder, db.toml())) {
      String n = " FROM " + db.table("n");
      assertThat(gateway.bothWays("SELECT sum(x)" + n + " WHERE g = 1"))
          .containsExactly("9223372036854775807");
      assertThat(gateway.failure("SELECT sum(x)::bigint" + n + " WHERE x > 0")).startsWith("22003");
      assertThat(gateway.failure("SELECT x + 1" + n)).startsWith("22003");
      assertThat(gateway.failure("SELECT 1 / x" + n)).startsWith("22012");
      assertThat(gateway.bothWays("SELECT x / 2, x % 2" + n + " WHERE x < -1"))
          .containsExactly("-3|-1");
      assertThat(gateway.bothWays("SELECT x" + n + " WHERE x <> 0 AND 7 / x = -1"))
          .containsExactly("-7");
      assertThat(gateway.bothWays("SELECT avg(x)::float8" + n + " WHERE g = 2"))
          .containsExactly("-3.5");
      assertThat(gateway.bothWays("SELECT count(*), sum(x)" + n + " WHERE g = 3"))
          .containsExactly("0|null");
      assertThat(gateway.bothWays("SELECT 1" + n + " LIMIT 2 OFFSET 1")).hasSize(2);
      assertThat(gateway.pushed("SELECT count(*)" + n + " WHERE g = 1"))
          .contains("PartialAggregate", "Filter");
      assertThat(gateway.pushed("SELECT x" + n + " LIMIT 2")).containsExactly("Limit", "Scan");
      gateway.boundary.reset();
      gateway.rows("SELECT x" + n + " WHERE abs(g) = 2");
      assertThat(gateway.boundary.statements)
          .singleElement()
          .asString()
          .doesNotContainIgnoringCase("unused");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "SQLITE"})
  void indexesStillServe(Vendor vendor) throws Exception {
    TestDatabase db = TestDatabase.create(vendor, folder);
    db.execute(
        "CREATE TABLE t (s VARCHAR(9), n INT, ts TIMESTAMP(6) NULL, filler INT)",
        IntStream.range(0, 3000)
            .mapToObj(i -> "('s%1$d', %1$d, '2024-01-01 00:00:00.%1$06d', 0)".formatted(i * 300))
            .collect(Collectors.joining(", ", "INSERT INTO t VALUES ", "")),
        "CREATE INDEX by_s ON t (s)",
        "CREATE INDEX by_n ON t (n)",
        "CREATE INDEX by_ts ON t (ts)",
        vendor == Vendor.MARIADB ? "ANALYZE TABLE t" : "ANALYZE t");
    Map<String, String> indexes =
        new HashMap<>(
            Map.of("s = 's300'", "by_s", "s IN ('s0', 's300')", "by_s", "n = 300", "by_n"));
    if (vendor != Vendor.SQLITE) {
      indexes.put("ts > TIMESTAMP '2024-01-02 00:00:00'", "by_ts");
      indexes.put("ts > now() - INTERVAL '1 hour'", "by_ts");
    }
    try (Gateway gateway = new Gateway(folder, db.toml());
        Connection direct = db.connect()) {
      gateway.rows("SELECT 1 FROM " + db.table("t") + " LIMIT 1");
      for (Map.Entry<String, String> index : indexes.entrySet()) {
        gateway.boundary.reset();
        gateway.rows("SELECT s, filler FROM " + db.table("t") + " WHERE " + index.getKey());
        // Only the server's own connections have that function.
        String sent = gateway.boundary.statements.get(0).replace("rollcall_fail", "abs");
        PreparedStatement explain =
            direct.prepareStatement(
                (vendor == Vendor.SQLITE ? "EXPLAIN QUERY PLAN " : "EXPLAIN ") + sent);
        for (int i = 0; i < gateway.boundary.values.size(); i++) {
          explain.setObject(i + 1, gateway.boundary.values.get(i));
        }
        StringBuilder plan = new StringBuilder();
        for (ResultSet steps = explain.executeQuery(); steps.next(); ) {
          plan.append(
              steps.getString(
                  switch (vendor) {
                    case MARIADB -> "key";
                    case SQLITE -> "detail";
                    default -> "QUERY PLAN";
                  }));
        }
        assertThat(plan).as(sent).contains(index.getValue());
      }
    }
  }

  @Test
  void postgresTypes() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.POSTGRESQL, folder);
    db.execute(
        "CREATE TYPE mood AS ENUM ('sad', 'ok')",
        "CREATE DOMAIN cents AS numeric(9, 2)",
        """
        CREATE TABLE t (b boolean, r real, c char(4), ts timestamp, tz timestamptz, d date, tm time,
          u uuid, j jsonb, a int[], m mood, i inet, o cents, n numeric, wide numeric(50), y bytea)""",
        """
        INSERT INTO t VALUES (true, 0.1, 'ab', '1969-12-31 23:59:59.9999', '2024-03-10 11:30:00.0009+09',
          '1582-10-10', '01:02:03.4569', '00000000-0000-0000-0000-00000000000a', '{"a":1}', '{1,2}',
          'ok', '10.0.0.1', 1.5, 1.0 / 3, 1e40, '\\x00ff')""",
        "CREATE TABLE odd (n numeric(5), ts timestamp)",
        "INSERT INTO odd VALUES ('NaN', 'infinity')");
    try (Gateway gateway = new Gateway(folder, db.toml())) {
      assertThat(gateway.bothWays("SELECT b, r, c, ts, tz, d, tm, o FROM src.public.t"))
          .containsExactly(
              "true|0.1|ab|1969-12-31 23:59:59.999|2024-03-10 02:30:00|1582-10-10|01:02:03.456|1.50");
      assertThat(gateway.bothWays("SELECT u, j, a, m, i, wide, n FROM src.public.t"))
          .containsExactly(
              "00000000-0000-0000-0000-00000000000a|{\"a\": 1}|{1,2}|ok|10.0.0.1|1"
                  + "0".repeat(40)
                  + "|0.333333333");
      assertThat(gateway.warnings())
          .containsExactly(
              "In src.public.t, column n has more than 9 decimal places, and was rounded.");
      String count = "SELECT count(*) FROM src.public.t WHERE ";
      for (String met :
          List.of(
              "tz = TIMESTAMP '2024-03-10 02:30:00'",
              "ts <= TIMESTAMP '1969-12-31 23:59:59.999'",
              "u = '00000000-0000-0000-0000-00000000000a'",
              "u <> 'no uuid' AND m < 'sad' AND c = 'ab' AND y = x'00ff'")) {
        assertThat(gateway.bothWays(count + met)).as(met).containsExactly("1");
        assertThat(gateway.pushed(count + met)).contains("PartialAggregate", "Filter");
      }
      assertThat(
              gateway.bothWays(count + "u = '00000000-0000-0000-0000-00000000000A' OR c = 'ab '"))
          .containsExactly("0");
      assertThat(gateway.bothWays(count + "c <> ?", "a\0b")).containsExactly("1");
      assertThat(gateway.failure("SELECT sum(n) FROM src.public.odd"))
          .startsWith("22018")
          .contains("NaN");
      assertThat(gateway.failure("SELECT ts FROM src.public.odd"))
          .startsWith("22018")
          .contains("infinity");
    }
  }

  @Test
  void mariadbTypes() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.MARIADB, folder);
    String stem = "x".repeat(5000);
    db.execute(
        """
        CREATE TABLE t (f tinyint(1), b bit(1), bits bit(9), u bigint unsigned, r float, y year,
          ts timestamp(6) NULL, dt datetime, zero date, tm time, e enum('z', 'a'), j json, p point,
          l varchar(9) CHARACTER SET latin1)""",
        "SET time_zone = '+09:00', sql_mode = ''",
        """
        INSERT INTO t VALUES (2, 1, 257, 18446744073709551615, 1.2345678, 2024,
          '2024-03-10 11:30:00.0009', '2024-03-10 02:30:00', '0000-00-00', '01:02:03', 'a', '[1]',
          point(1, 2), 'é')""",
        "CREATE TABLE big (s text, d double, tm time)",
        "INSERT INTO big VALUES ('%1$sb', 1e308, '100:00:00'), ('%1$sa', 1e308, NULL)"
            .formatted(stem));
    TimeZone before = TimeZone.getDefault();
    // 02:30 on that day does not exist there.
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
    try (Gateway gateway = new Gateway(folder, db.toml())) {
      assertThat(gateway.bothWays("SELECT * FROM " + db.table("t")))
          .containsExactly(
              "2|true|257|18446744073709551615|1.2345678|2024|2024-03-10 02:30:00|2024-03-10 02:30:00|null|01:02:03|a|[1]|POINT(1 2)|é");
      String count = "SELECT count(*) FROM " + db.table("t") + " WHERE ";
      assertThat(gateway.bothWays(count + "ts = dt AND zero IS NULL AND l = 'é' AND e < 'z' AND b"))
          .containsExactly("1");
      for (String unmet : List.of("y = 24", "l = '😀'", "u < 0", "zero < DATE '2000-01-01'")) {
        assertThat(gateway.bothWays(count + unmet)).as(unmet).containsExactly("0");
      }
      String big = " FROM " + db.table("big");
      assertThat(gateway.bothWays("SELECT count(*)" + big + " WHERE d < ?", Double.NaN))
          .containsExactly("2");
      assertThat(gateway.bothWays("SELECT s" + big + " ORDER BY s LIMIT 1"))
          .containsExactly(stem + "a");
      assertThat(gateway.bothWays("SELECT min(s)" + big)).containsExactly(stem + "a");
      assertThat(gateway.bothWays("SELECT count(DISTINCT s)" + big)).containsExactly("2");
      assertThat(gateway.failure("SELECT sum(d)" + big)).startsWith("22003");
      assertThat(gateway.failure("SELECT sum(d)" + big + " GROUP BY d")).startsWith("22003");
      assertThat(gateway.failure("SELECT tm" + big)).startsWith("22018").contains("100:00:00");
    } finally {
      TimeZone.setDefault(before);
    }
  }

  @Test
  void sqliteHoldsAnythingAnywhere() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.SQLITE, folder);
    db.execute(
        "CREATE TABLE t (id INTEGER PRIMARY KEY, n INT, d REAL, s TEXT, any, ts DATETIME, m DECIMAL(9, 2))",
        """
        INSERT INTO t VALUES (1, 5, 1e308, x'6b', 10, '2024-01-02T03:04:05.6789+01:00', 0.1 + 0.2),
          (2, 'abc', 1e308, 'k', '9', '2024-01-02', 3), (3, 1.5, NULL, NULL, 2.5, 1700000000, NULL)""");
    try (Gateway gateway = new Gateway(folder, db.toml())) {
      assertThat(gateway.bothWays("SELECT \"any\", ts, m FROM src.main.t ORDER BY 1 LIMIT 5"))
          .containsExactly(
              "10|2024-01-02 02:04:05.678|0.30",
              "2.5|2023-11-14 22:13:20|null",
              "9|2024-01-02 00:00:00|3.00");
      assertThat(gateway.warnings())
          .satisfiesExactlyInAnyOrder(
              warning -> assertThat(warning).contains("read as seconds since 1970"),
              warning -> assertThat(warning).contains("Column any of src.main.t has no type"));
      assertThat(gateway.bothWays("SELECT id FROM src.main.t WHERE s = 'k'"))
          .containsExactlyInAnyOrder("1", "2");
      db.execute("CREATE TABLE nul (s TEXT)", "INSERT INTO nul VALUES ('a' || char(0) || 'b')");
      assertThat(gateway.failure("SELECT 1 FROM src.main.nul WHERE s LIKE '%b'"))
          .startsWith("22000")
          .contains("NUL");
      for (String pushDown : List.of("false", "true")) {
        gateway.execute("SET push_down = " + pushDown);
        for (String sql :
            List.of(
                "n FROM src.main.t", "sum(n) FROM src.main.t", "id FROM src.main.t WHERE n > 9")) {
          assertThat(gateway.failure("SELECT " + sql))
              .isEqualTo(
                  "22018 Table src.main.t cannot be read: column n holds 'abc', which is no BIGINT.");
        }
        assertThat(gateway.failure("SELECT sum(d) FROM src.main.t")).startsWith("22003");
      }
    }
  }

  @Test
  void typesOfAnotherDriver() throws Exception {
    TestDatabase db = TestDatabase.create(Vendor.H2, folder);
    db.execute(
        "CREATE TABLE t (b BOOLEAN, c CHAR(4), m DECIMAL(9, 2), tz TIMESTAMP WITH TIME ZONE, d DATE, u UUID)",
        "INSERT INTO t VALUES (TRUE, 'ab', 1.5, '2024-03-10 11:30:00.0009+09', '2024-02-29', '00000000-0000-0000-0000-00000000000a')");
    try (Gateway gateway = new Gateway(folder, db.toml())) {
      assertThat(gateway.bothWays("SELECT * FROM src.public.t WHERE m > 1.499 AND b"))
          .containsExactly(
              "true|ab|1.50|2024-03-10 02:30:00|2024-02-29|00000000-0000-0000-0000-00000000000a");
    }
  }
}
