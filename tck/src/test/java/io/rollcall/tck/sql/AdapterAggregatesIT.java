package io.rollcall.tck.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import io.rollcall.node.Decimal;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** How much of everyday work a stock Calcite sends to the server, and that no answer changes. */
class AdapterAggregatesIT {
  private static final List<String> ZONES = List.of("UTC", "Europe/Berlin", "GMT-03:30");
  private static Fleet fleet;

  record Request(
      Instant seen,
      String endpoint,
      String method,
      Integer status,
      Double latency,
      Long bytes,
      String customer,
      @Decimal(precision = 9, scale = 2) BigDecimal price,
      Boolean cached) {}

  /** The moments lie around the night when Berlin's clocks went back. */
  private static Request request(Random random) {
    RandomRow odd = RandomRow.of(0, false, random);
    return new Request(
        Instant.parse("2024-10-26T20:00:00Z")
            .plusMillis(random.nextInt(9 * 3_600_000) * (long) (1 + 40 * random.nextInt(2))),
        RandomRow.pick(
            random,
            List.of("/api/v1/carts", "/api/v2/carts", "/api/v\n/x", "/health", " /Straße ")),
        RandomRow.pick(random, List.of("GET", "get", "POST")),
        odd.i() == null ? null : RandomRow.pick(random, List.of(200, 204, 404, 500, 503)),
        odd.d() == null ? null : odd.d() * 100,
        odd.l() == null ? null : odd.l() * 700,
        odd.s(),
        BigDecimal.valueOf(random.nextInt(9999), 2),
        odd.b());
  }

  @BeforeAll
  static void start() throws SQLException {
    fleet = new Fleet();
    Random random = new Random(11);
    for (String node : Fleet.NODE_IDS) {
      List<Request> requests = Stream.generate(() -> request(random)).limit(150).toList();
      List<RandomRow> rows =
          LongStream.range(0, 120)
              .mapToObj(n -> RandomRow.of(node.charAt(0) * 1000L + n, true, random))
              .toList();
      fleet.node(node).publish("r", Request.class, () -> requests);
      fleet.node(node).publish("t", RandomRow.class, () -> rows);
    }
    fleet.awaitTables();
  }

  @AfterAll
  static void stop() {
    fleet.close();
  }

  private static List<String> statements(String file) throws IOException {
    try (InputStream text = AdapterAggregatesIT.class.getResourceAsStream("/adapter/" + file)) {
      return new String(text.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("--"))
          .toList();
    }
  }

  private static Connection mount(String zone) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:calcite:lex=JAVA;conformance=LENIENT;timeZone="
            + zone
            + ";schemaFactory=io.rollcall.adapter.RollcallSchemaFactory;schema=app;schema.url="
            + fleet.url());
  }

  /** Unlike Answer.of, it tells -0 from 0, and reads times as Calcite can give them. */
  private static Answer answer(Connection calcite, String query) throws SQLException {
    Answer answer = new Answer(List.of(), new ArrayList<>(), new ArrayList<>(), List.of());
    try (ResultSet rows = calcite.createStatement().executeQuery(query)) {
      for (int c = 1; c <= rows.getMetaData().getColumnCount(); c++) {
        answer.types().add(JDBCType.valueOf(rows.getMetaData().getColumnType(c)));
      }
      while (rows.next()) {
        List<Object> row = new ArrayList<>();
        for (int c = 1; c <= answer.types().size(); c++) {
          Object value = rows.getObject(c);
          row.add(
              value instanceof BigDecimal exact
                  ? exact.stripTrailingZeros()
                  : value instanceof Double number && number != 0 ? value : rows.getString(c));
        }
        answer.rows().add(row);
      }
    }
    return answer;
  }

  /**
   * Whether every scan sends groups or its first rows. Notes how the answer differs from Calcite's
   * own.
   */
  private static boolean isPushed(Connection calcite, String query, List<String> faults)
      throws SQLException {
    String plan = answer(calcite, "EXPLAIN PLAN FOR " + query).lines().get(0);
    try {
      Answer pushed = answer(calcite, query);
      // Nothing moves beneath a limit, so this computes all from bare rows.
      Answer own =
          answer(calcite, query.replaceAll("app\\.[rt]\\b", "(SELECT * FROM $0 LIMIT 99999)"));
      if (own.rows().isEmpty()
          || !pushed.types().equals(own.types())
          || !pushed.sameRows(own, query.contains("LIMIT"))) {
        List<String> extra = new ArrayList<>(pushed.lines());
        List<String> lacking = new ArrayList<>(own.lines());
        extra.removeAll(own.lines());
        lacking.removeAll(pushed.lines());
        faults.add("%.80s gave %.150s for %.150s".formatted(query, extra, lacking));
      }
    } catch (SQLException | RuntimeException e) {
      faults.add("%.80s: %.200s".formatted(query, Throwables.getRootCause(e)));
    }
    return Arrays.stream(plan.split("RemoteScan"))
        .skip(1)
        .allMatch(scan -> scan.matches("(?s).*(GROUP BY|LIMIT).*"));
  }

  @Test
  void nineInTenEverydayAggregatesArePushedInAnyZone() throws Exception {
    List<String> everyday = statements("everyday.sql");
    assertThat(everyday).hasSize(40);
    List<String> faults = new ArrayList<>();
    for (String zone : ZONES) {
      List<String> kept = new ArrayList<>();
      try (Connection calcite = mount(zone)) {
        for (String query : everyday) {
          if ((zone.equals("UTC") || query.contains("seen")) && !isPushed(calcite, query, faults)) {
            kept.add(query);
          }
        }
      }
      System.out.println("In " + zone + ", not pushed: " + kept);
      assertThat(kept).hasSizeLessThanOrEqualTo(4);
    }
    assertThat(faults).isEmpty();
  }

  /**
   * The rows hold NULLs, NaN, both zeros, text beyond U+FFFF, 1969, and integers that wrap round.
   */
  @Test
  @Tag("long")
  void awkwardValuesKeepCalcitesAnswers() throws Exception {
    List<String> faults = new ArrayList<>();
    try (Connection calcite = mount("Europe/Berlin")) {
      for (String query : statements("awkward.sql")) {
        if (!isPushed(calcite, query, faults)) {
          faults.add("%.80s is not pushed".formatted(query));
        }
      }
    }
    assertThat(faults).isEmpty();
  }

  @Test
  void aMomentIsThatMomentInAnyZone() throws SQLException {
    Timestamp first;
    try (Connection direct = fleet.connect(true);
        ResultSet row = direct.createStatement().executeQuery("SELECT min(seen) FROM r")) {
      row.next();
      first = row.getTimestamp(1);
    }
    for (String zone : ZONES) {
      try (Connection calcite = mount(zone);
          PreparedStatement find =
              calcite.prepareStatement("SELECT seen FROM app.r WHERE seen = ?")) {
        find.setTimestamp(1, first);
        ResultSet row = find.executeQuery();
        assertThat(row.next()).as(zone).isTrue();
        assertThat(row.getTimestamp(1)).as(zone).isEqualTo(first);
      }
    }
  }
}
