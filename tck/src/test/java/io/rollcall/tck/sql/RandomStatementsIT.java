package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.node.EventLog;
import java.sql.Connection;
import java.sql.JDBCType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random statements over random tables give the same rows and types with push-down on, with it off,
 * and in DuckDB. {@code -Dseeds=N} and {@code -DfirstSeed=N} choose those of the long run.
 */
class RandomStatementsIT {
  private static final int QUICK_SEEDS = 3;
  private static final int STATEMENTS_PER_SEED = 60;
  private static final String OVERFLOW = "22003";

  private static Fleet fleet;

  @BeforeAll
  static void start() {
    fleet = new Fleet();
  }

  @AfterAll
  static void stop() {
    fleet.close();
  }

  static IntStream seeds() {
    return IntStream.range(0, QUICK_SEEDS);
  }

  static IntStream moreSeeds() {
    int first = Integer.getInteger("firstSeed", QUICK_SEEDS);
    return IntStream.range(first, first + Integer.getInteger("seeds", 60));
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("moreSeeds")
  void soDoMany(int seed) throws SQLException {
    pushDownOnAndOffAgreeWithDuckDb(seed);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void pushDownOnAndOffAgreeWithDuckDb(int seed) throws SQLException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    boolean extremes = seed % 3 == 2;
    try (Connection on = fleet.connect(true);
        Connection off = fleet.connect(false);
        Oracle duck = new Oracle()) {
      fill("t", false, extremes, random, duck);
      fill("u", true, extremes, random, duck);
      fleet.awaitTables();
      RandomStatements statements = new RandomStatements(random);
      List<String> faults = new ArrayList<>();
      int compared = 0;
      for (int n = 0; n < STATEMENTS_PER_SEED; n++) {
        compared += compare(statements.next(), List.of(on, off), duck, extremes, faults) ? 1 : 0;
      }
      assertThat(faults).isEmpty();
      assertThat(compared)
          .as("statements that all three answered")
          .isGreaterThan(STATEMENTS_PER_SEED / 2);
    }
  }

  /** Engines may evaluate different rows, so an overflow in one need not be one in another. */
  private static boolean compare(
      RandomStatements.Query query,
      List<Connection> ours,
      Oracle duck,
      boolean extremes,
      List<String> faults)
      throws SQLException {
    List<Answer> answers = new ArrayList<>();
    String sql = query.forRollcall();
    for (Connection connection : ours) {
      try {
        answers.add(Answer.of(connection, sql));
      } catch (SQLException e) {
        if (!extremes || !e.getSQLState().equals(OVERFLOW)) {
          faults.add("\nFAILED " + sql + "\n  " + e.getSQLState() + " " + e.getMessage());
        }
        return false;
      }
    }
    answers.add(duck.answer(query.forDuckDb()));
    Answer pushed = answers.get(0);
    for (int other = 1; other < answers.size() && answers.get(other) != null; other++) {
      Answer expected = answers.get(other);
      if (!pushed.types().equals(expected.types()) || !pushed.sameRows(expected, query.ordered())) {
        faults.add(
            "\nDIFFERS "
                + sql
                + "\n  pushed "
                + describe(pushed)
                + (other == 1 ? "\n  unpushed " : "\n  DuckDB ")
                + describe(expected));
        break;
      }
    }
    return answers.get(2) != null;
  }

  private static String describe(Answer answer) {
    List<JDBCType> types = answer.types();
    return types
        + " "
        + answer.rows().size()
        + " rows "
        + answer.lines().stream().sorted().limit(12).toList();
  }

  private static void fill(
      String table, boolean asLog, boolean extremes, Random random, Oracle duck)
      throws SQLException {
    duck.setUp("CREATE TABLE " + table + " (" + RandomRow.DUCKDB_COLUMNS + ")");
    long id = 0;
    for (String node : Fleet.NODE_IDS) {
      List<RandomRow> rows = new ArrayList<>();
      for (int size = RandomRow.pick(random, List.of(0, 1, 6, 15, 40)); size > 0; size--) {
        RandomRow row = RandomRow.of(id++, extremes, random);
        rows.add(row);
        Object[] values =
            Stream.concat(Stream.of(node, Fleet.serviceOf(node)), row.values().stream()).toArray();
        duck.setUp(
            "INSERT INTO " + table + " VALUES (?" + ", ?".repeat(values.length - 1) + ")", values);
      }
      if (asLog) {
        EventLog<RandomRow> log = fleet.node(node).eventLog(table, RandomRow.class, 100);
        rows.forEach(log::append);
      } else {
        fleet.node(node).publish(table, RandomRow.class, () -> rows);
      }
    }
  }
}
