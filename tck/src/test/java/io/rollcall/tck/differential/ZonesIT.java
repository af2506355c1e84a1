package io.rollcall.tck.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.node.Node;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.time.zone.ZoneRulesProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A server, two nodes and a client, each a JVM in a zone of its own. One node has wrong rules. */
class ZonesIT {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private static ServerProcess server;
  private static List<ChildJvm> hosts;

  public record Event(int id, Instant time) {}

  /** Publishes an event each half hour, through both of Berlin's changes in 2026. */
  public static final class Host {
    public static void main(String[] arguments) throws IOException {
      List<Event> events =
          IntStream.range(0, 24)
              .mapToObj(
                  id ->
                      new Event(
                          id,
                          Instant.parse(
                                  id < 12 ? "2026-03-28T22:00:00.123Z" : "2026-10-24T22:00:00.123Z")
                              .plusSeconds(1800L * (id % 12))))
              .toList();
      try (Node node = Node.builder().server(arguments[0]).id(arguments[1]).start()) {
        node.publish("events", Event.class, () -> events);
        System.in.readAllBytes();
      }
    }
  }

  /** A JDK whose Berlin has given up daylight saving, and moved east. */
  public static final class OtherRules extends ZoneRulesProvider {
    @Override
    protected Set<String> provideZoneIds() {
      return Set.of("Europe/Berlin", "UTC", "GMT");
    }

    @Override
    protected ZoneRules provideRules(String zone, boolean forCaching) {
      return ZoneOffset.ofHours(zone.equals("Europe/Berlin") ? 5 : 0).getRules();
    }

    @Override
    protected NavigableMap<String, ZoneRules> provideVersions(String zone) {
      return new TreeMap<>(Map.of("other", provideRules(zone, true)));
    }
  }

  /** Reads each moment in three forms, and looks its row up by each. */
  public static final class Client {
    public static void main(String[] arguments) throws SQLException {
      List<String> wrong = new ArrayList<>();
      int lookUps = 0;
      for (String zone : List.of("UTC", "Europe/Berlin")) {
        try (Connection connection =
                DriverManager.getConnection(arguments[0] + "?time_zone=" + zone);
            PreparedStatement all =
                connection.prepareStatement(
                    "SELECT id, time FROM app.events WHERE node_id = 'west'");
            PreparedStatement one =
                connection.prepareStatement(
                    "SELECT min(id), max(id), count(*) FROM app.events WHERE time = ?");
            ResultSet rows = all.executeQuery()) {
          while (rows.next()) {
            for (Class<?> form : List.of(Timestamp.class, Instant.class, OffsetDateTime.class)) {
              one.setObject(1, rows.getObject(2, form));
              ResultSet found = one.executeQuery();
              found.next();
              lookUps++;
              if (found.getInt(1) != rows.getInt(1)
                  || found.getInt(2) != rows.getInt(1)
                  || found.getInt(3) != 2) {
                wrong.add(zone + " " + form.getSimpleName() + " " + rows.getInt(1));
              }
            }
          }
        }
      }
      System.out.println("Looked up " + lookUps + ", wrong: " + wrong);
    }
  }

  @BeforeAll
  static void start() throws SQLException {
    server = ServerProcess.start("-Duser.timezone=Asia/Tokyo");
    hosts =
        List.of(
            ChildJvm.start(
                Host.class,
                List.of("-Duser.timezone=America/Los_Angeles"),
                server.address(),
                "west"),
            ChildJvm.start(
                Host.class,
                List.of(
                    "-Duser.timezone=GMT+05:45",
                    "-Djava.time.zone.DefaultZoneRulesProvider=" + OtherRules.class.getName()),
                server.address(),
                "east"));
    try (Connection connection = server.connect()) {
      await()
          .atMost(PATIENCE)
          .until(() -> Outcome.of(connection, "SELECT id FROM app.events").rows().size() == 48);
    }
  }

  @AfterAll
  static void stop() {
    hosts.forEach(ChildJvm::close);
    server.close();
  }

  @Test
  void aMomentThatIsReadAndBoundAgainSelectsItsRow() {
    try (ChildJvm client =
        ChildJvm.start(Client.class, List.of("-Duser.timezone=Pacific/Chatham"), server.url())) {
      assertThat(client.awaitLine("Looked up", PATIENCE)).endsWith("144, wrong: []");
    }
  }

  @Test
  void nodesCutHoursByTheServersRulesAndSendOnlyGroups() throws SQLException {
    String sql =
        "SELECT date_trunc('hour', time)::text, count(*) FROM app.events GROUP BY 1 ORDER BY min(time)";
    assertThat(inBerlin(sql))
        .containsSubsequence(
            "[2026-03-29 01:00:00+01, 4]",
            "[2026-03-29 03:00:00+02, 4]",
            "[2026-10-25 02:00:00+02, 4]",
            "[2026-10-25 02:00:00+01, 4]")
        .hasSize(12);
    assertThat(inBerlin("EXPLAIN ANALYZE " + sql))
        .filteredOn(line -> line.contains("Node"))
        .hasSize(2)
        .allSatisfy(line -> assertThat(line).contains(", 12, "));
  }

  @Test
  void aDayIsNotAlways24Hours() throws SQLException {
    assertThat(
            inBerlin(
                """
                SELECT DISTINCT time::date::text, (date_trunc('day', time) + INTERVAL '1 day' - date_trunc('day', time))::text
                FROM app.events ORDER BY 1"""))
        .containsExactly(
            "[2026-03-28, 1 day]", "[2026-03-29, 23:00:00]", "[2026-10-25, 1 day 01:00:00]");
  }

  private static List<String> inBerlin(String sql) throws SQLException {
    try (Connection connection =
        DriverManager.getConnection(server.url() + "?time_zone=Europe/Berlin")) {
      Outcome outcome = Outcome.of(connection, sql);
      assertThat((Throwable) outcome.error()).isNull();
      return outcome.rows().stream().map(Object::toString).toList();
    }
  }
}
