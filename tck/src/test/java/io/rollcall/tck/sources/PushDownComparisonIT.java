package io.rollcall.tck.sources;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.sources.TestDatabase.Vendor;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Random queries give the same rows, or the same error, with push-down on and off. For a longer or
 * another run, set {@code -Drollcall.queries} and {@code -Drollcall.seed}.
 */
@Tag("long")
class PushDownComparisonIT {
  private static final long SEED = Long.getLong("rollcall.seed", 1);
  private static final int QUERIES = Integer.getInteger("rollcall.queries", 300);
  private static final int ROWS = 150;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void pushDownChangesNoAnswer(Vendor vendor) throws Exception {
    TestDatabase db = filled(vendor);
    RandomQueries queries = new RandomQueries(SEED, db.table("t"));
    List<String> differences = new ArrayList<>();
    int answered = 0;
    int reduced = 0;
    try (Gateway gateway = new Gateway(folder, db.toml("cache_ttl_ms = 999999999"))) {
      for (int q = 0; q < QUERIES; q++) {
        String sql = queries.next();
        gateway.execute("SET push_down = false");
        List<String> off = outcome(gateway, sql);
        gateway.execute("SET push_down = true");
        gateway.boundary.reset();
        List<String> on = outcome(gateway, sql);
        if (!on.equals(off)) {
          differences.add(
              "%s%n  sent %s%n  on  %.300s%n  off %.300s%n"
                  .formatted(sql, gateway.boundary.statements, on, off));
        }
        if (on.isEmpty() || !on.get(0).startsWith("error")) {
          answered++;
          reduced +=
              gateway.boundary.roundTrips.get() > 0 && gateway.boundary.rows.get() < ROWS ? 1 : 0;
        }
      }
    }
    System.out.printf(
        "%s, seed %d: of %d queries, %d answered, %d reduced at the source%n",
        vendor, SEED, QUERIES, answered, reduced);
    assertThat(differences).isEmpty();
    assertThat(answered).isGreaterThan(QUERIES * 3 / 4);
    assertThat(reduced).isGreaterThan(QUERIES / (vendor == Vendor.H2 ? 30 : 4));
  }

  private static List<String> outcome(Gateway gateway, String sql) {
    try {
      // Zero and minus zero are equal, so either may stand for a group.
      return gateway.rows(sql).stream()
          .map(row -> row.replaceAll("-(0(\\.0)?(\\||$))", "$1"))
          .sorted()
          .toList();
    } catch (SQLException e) {
      // Which of two bad rows comes first is open, and with it the kind of data error.
      return List.of("error " + (e.getSQLState().startsWith("22") ? "22" : e.getMessage()));
    }
  }

  private TestDatabase filled(Vendor vendor) throws SQLException {
    TestDatabase db = TestDatabase.create(vendor, folder);
    db.execute(
        "CREATE TABLE t (id INTEGER PRIMARY KEY, i INT, b BIGINT, sm SMALLINT, m DECIMAL(10, 2), d DOUBLE PRECISION, dt DATE, "
            + switch (vendor) {
              case POSTGRESQL, H2 ->
                  "r REAL, s VARCHAR(20), c CHAR(5), ts TIMESTAMP(6), tz TIMESTAMP(6) WITH TIME ZONE, f BOOLEAN)";
              case MARIADB ->
                  "r FLOAT, s VARCHAR(20), c CHAR(5) COLLATE utf8mb4_unicode_ci, ts DATETIME(6), tz TIMESTAMP(6) NULL, f BIT(1))";
              case SQLITE ->
                  "r FLOAT, s TEXT COLLATE NOCASE, c CHAR(5) COLLATE RTRIM, ts DATETIME, tz TIMESTAMP, f BOOLEAN)";
            },
        "CREATE INDEX by_s ON t (s)",
        "CREATE INDEX by_ts ON t (ts)",
        "CREATE INDEX by_b ON t (b)");
    String doubles =
        "0;0.5;-1.25;7;1024.0625"
            + switch (vendor) {
              case POSTGRESQL -> ";'NaN';'Infinity';'-Infinity';'-0'";
              case SQLITE -> ";9e999;-9e999";
              case MARIADB, H2 -> "";
            };
    String texts =
        "'';' ';'a';'A';'a ';'B';'k';'K';'é';'e';'ß';'ss';'😀';'😁';'～';'10';'9';'a%';'a*';'[a]';'a!'";
    String times =
        "'2024-03-10 02:30:00';'2024-03-10 02:30:00.000999';'2024-03-10 02:30:00.0015';"
            + "'2024-03-10 23:59:59.9999';'1971-12-31 23:59:59.9995'";
    List<String> pools =
        List.of(
            "0;1;-1;2;7;-7;100;2147483647;-2147483648",
            "0;1;-7;9007199254740993;9223372036854775807;-9223372036854775808",
            "1;2;-3;7;32767",
            "0;1.5;-0.01;0.01;7;99999999.99",
            doubles,
            "'2024-03-10';'2024-03-11';'1582-10-10';'1969-12-31';'9999-12-31'",
            // A float's 0.1 adds up exactly as a double, but SQLite has no floats.
            "0;0.5;-1.25;100" + (vendor == Vendor.SQLITE ? "" : ";0.1"),
            texts,
            texts,
            times + ";'1969-12-31 23:59:59.9995'",
            times,
            "TRUE;FALSE");
    Random random = new Random(SEED);
    List<String> rows = new ArrayList<>();
    for (int id = 0; id < ROWS; id++) {
      StringBuilder row = new StringBuilder("(" + id);
      for (String pool : pools) {
        String[] values = (pool + ";NULL").split(";");
        row.append(", ").append(values[random.nextInt(values.length)]);
      }
      rows.add(row + ")");
    }
    db.execute("INSERT INTO t VALUES " + String.join(", ", rows));
    return db;
  }
}
