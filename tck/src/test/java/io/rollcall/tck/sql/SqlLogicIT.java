package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.StoreCluster;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * SQLite's sqllogictest corpus, with its tables in memory on three nodes. A query gives the
 * expected values, or differs for one of the {@link Cause}s. {@code -Dcorpus=REGEX} chooses the
 * long run's files.
 */
class SqlLogicIT {
  private static final int SLICE_STEP = 150;
  private static final Pattern CREATE = Pattern.compile("CREATE TABLE \\w+\\((\\w+) .*");

  private static StoreCluster cluster;
  private static int schemas;

  private enum Cause {
    PASSED,
    OVERFLOW,
    DIVISION_BY_ZERO,
    ROUNDING_CAST,
    REFUSED,
    WRONG
  }

  @BeforeAll
  static void start() throws IOException, SQLException, InterruptedException {
    cluster = new StoreCluster("32m", "", "-Xmx384m", "-XX:+UseSerialGC");
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  static Stream<String> files() {
    return Stream.concat(
            Stream.of("select1", "select2", "select3"),
            Stream.of("aggregates", "groupby", "select")
                .flatMap(
                    kind ->
                        IntStream.range(0, 3).mapToObj(n -> "random/" + kind + "/slt_good_" + n)))
        .filter(Pattern.compile(System.getProperty("corpus", "")).asPredicate());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select3",
        "random/aggregates/slt_good_0",
        "random/groupby/slt_good_0",
        "random/select/slt_good_0"
      })
  void aSlicePasses(String file) throws IOException, SQLException {
    run(file, SLICE_STEP);
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("files")
  void theWholeFilePasses(String file) throws IOException, SQLException {
    run(file, 1);
  }

  private static void run(String file, int step) throws IOException, SQLException {
    LogicScript script = LogicScript.read(file);
    Map<Cause, Integer> counts = new TreeMap<>();
    List<String> faults = new ArrayList<>();
    try (Connection connection = cluster.server().connect()) {
      load(script, connection);
      for (int q = 0; q < script.queries().size(); q += step) {
        counts.merge(judge(script.queries().get(q), connection, faults), 1, Integer::sum);
      }
    }
    System.out.println(file + ": " + counts);
    faults.forEach(System.out::println);
    assertThat(faults).isEmpty();
    assertThat(counts.get(Cause.PASSED)).isGreaterThan(script.queries().size() / step * 9 / 10);
  }

  private static void load(LogicScript script, Connection connection) throws SQLException {
    String schema = "logic" + schemas++;
    Answer.of(connection, "CREATE SCHEMA " + schema);
    connection.setSchema(schema);
    for (String statement : script.statements()) {
      Answer.of(
          connection,
          CREATE
              .matcher(statement)
              .replaceFirst("$0 USING memory CLUSTERED BY ($1) INTO 6 BUCKETS"));
    }
  }

  private static Cause judge(LogicScript.Query query, Connection connection, List<String> faults) {
    try {
      Answer answer = Answer.of(connection, query.sql());
      if (query.accepts(answer)) {
        return Cause.PASSED;
      }
      // SQLite cuts the fraction off where we round.
      String cutting =
          query
              .sql()
              .replace("CAST (", "CAST ( trunc(")
              .replaceAll("AS (INTEGER|REAL) \\)", ") $0");
      if (!cutting.equals(query.sql()) && query.accepts(Answer.of(connection, cutting))) {
        return Cause.ROUNDING_CAST;
      }
      faults.add(
          "WRONG "
              + query.sql()
              + "\n  gave "
              + answer.lines().stream().limit(5).toList()
              + ", not "
              + query.expected());
      return Cause.WRONG;
    } catch (SQLException e) {
      return switch (e.getSQLState()) {
        case "22003" -> Cause.OVERFLOW;
        case "22012" -> Cause.DIVISION_BY_ZERO;
        default -> {
          faults.add("REFUSED " + query.sql() + "\n  " + e.getSQLState() + " " + e.getMessage());
          yield Cause.REFUSED;
        }
      };
    }
  }
}
