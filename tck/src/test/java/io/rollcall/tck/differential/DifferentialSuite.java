package io.rollcall.tck.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * Where PostgreSQL accepts a statement, we give its values and types, or refuse it with 0A000. An
 * heir chooses the client. {@code -Dseed=N} varies the generated statements.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class DifferentialSuite {
  private static final List<String> ZONES = List.of("UTC", "Europe/Berlin", "America/St_Johns");
  private static final double MOST_REFUSED = 0.03;
  private static final long SEED = Long.getLong("seed", 1);

  private Twins twins;

  /** A connection whose schema is {@code app}. */
  protected abstract Connection connect(ServerProcess server) throws SQLException;

  @BeforeAll
  void start(@TempDir Path folder) throws SQLException, IOException {
    twins = new Twins();
    twins.fill(folder);
  }

  @AfterAll
  void stop() throws SQLException {
    if (twins != null) {
      twins.close();
    }
  }

  @Test
  void aSliceOfTheWrittenStatementsAgrees() throws SQLException {
    compare(Corpus.statements(), Integer.getInteger("stride", 25), true);
  }

  @Test
  void aSliceOfTheGeneratedStatementsAgrees() throws SQLException {
    compare(
        new Generator(SEED).statements(Integer.getInteger("rounds", 1)),
        Integer.getInteger("stride", 25),
        false);
  }

  @Test
  @Tag("long")
  void allWrittenStatementsAgreeInEverySession() throws SQLException {
    assertThat(Corpus.statements())
        .hasSizeGreaterThan(System.getProperty("only") == null ? 1000 : 0);
    compare(Corpus.statements(), 1, true);
  }

  @Test
  @Tag("long")
  void allGeneratedStatementsAgreeInEverySession() throws SQLException {
    compare(new Generator(SEED).statements(Integer.getInteger("rounds", 6)), 1, false);
  }

  @Test
  void theGeneratorCallsEveryFunctionThatBothHave() throws SQLException {
    Set<String> names = new TreeSet<>();
    try (Connection ours = twins.server().connect();
        ResultSet functions = ours.getMetaData().getFunctions(null, null, "%")) {
      while (functions.next()) {
        names.add(functions.getString("FUNCTION_NAME").toLowerCase(Locale.ROOT));
      }
    }
    names.retainAll(
        Outcome.of(twins.postgres(), "SELECT proname FROM pg_proc").rows().stream()
            .map(row -> row.get(0))
            .toList());
    assertThat(names).hasSizeGreaterThan(100);
    // PostgreSQL has these for strings of bits, and we for integers.
    names.removeIf(name -> name.matches("bit(and|or|xor|not)"));
    String forms = String.join("\n", Corpus.entries("families", ".*"));
    names.removeIf(name -> Pattern.compile("(?i)\\b" + name + "\"?\\(").matcher(forms).find());
    assertThat(names).isEmpty();
  }

  /**
   * Of all pairs of a statement and a session, runs one in each stride. PostgreSQL may reject a
   * generated statement, which then overflows or divides by zero, but no written one.
   */
  private void compare(List<String> statements, int stride, boolean written) throws SQLException {
    List<String> faults = new ArrayList<>();
    Set<String> faulty = new TreeSet<>();
    Set<String> refusals = new TreeSet<>();
    Set<String> answered = new TreeSet<>();
    int sessions = 2 * ZONES.size();
    for (int session = 0; session < sessions; session++) {
      String zone = "SET TIME ZONE '" + ZONES.get(session / 2) + "'";
      String pushDown = "SET push_down = " + (session % 2 == 0);
      try (Connection ours = connect(twins.server())) {
        execute(twins.postgres(), zone);
        execute(ours, zone, pushDown);
        for (int i = 0; i < statements.size(); i++) {
          String sql = statements.get(i);
          if ((i * sessions + session) % stride != 0 || faulty.contains(sql)) {
            continue;
          }
          Outcome expected = Outcome.of(twins.postgres(), sql);
          String fault;
          if (expected.error() != null) {
            boolean ofData =
                expected.error().getSQLState().startsWith("22")
                    || expected.error().getSQLState().equals("0A000");
            fault =
                written || !ofData
                    ? "PostgreSQL rejects it: " + expected.error().getMessage()
                    : null;
          } else {
            answered.add(sql);
            fault = faultOf(Outcome.of(ours, sql), expected, sql, refusals);
          }
          if (fault != null) {
            faulty.add(sql);
            faults.add(
                "%s%n    [%s; %s] %s"
                    .formatted(sql, ZONES.get(session / 2), pushDown.substring(4), fault));
          }
        }
      }
    }
    System.out.printf(
        "%d of %d statements compared, %d differ, %d refused:%n%s%n",
        answered.size(),
        statements.size(),
        faults.size(),
        refusals.size(),
        String.join("\n", refusals));
    faults.forEach(System.out::println);
    assertThat(faults.size()).as("faults, such as %s", faults.stream().findFirst()).isZero();
    if (System.getProperty("only") == null) {
      assertThat(answered)
          .hasSizeGreaterThan(statements.size() * Math.min(stride, sessions) / stride / 2);
      assertThat((double) refusals.size() / answered.size())
          .as("the share of refusals")
          .isLessThanOrEqualTo(MOST_REFUSED);
    }
  }

  private static String faultOf(
      Outcome outcome, Outcome expected, String sql, Set<String> refusals) {
    SQLException error = outcome.error();
    if (error == null) {
      return outcome.differenceFrom(expected, isOrdered(sql));
    }
    // A decimal of more than 38 digits is in the table of differences, and counts as refused.
    if ("0A000".equals(error.getSQLState())
        || error.getMessage().contains("out of range for DECIMAL")) {
      refusals.add(sql + "\n    " + error.getMessage());
      return null;
    }
    return "error " + error.getSQLState() + " " + error.getMessage();
  }

  /** Whether it has an ORDER BY outside of all parentheses. */
  private static boolean isOrdered(String sql) {
    String outer = sql.replaceAll("'[^']*'", "");
    for (String before = ""; !before.equals(outer); ) {
      before = outer;
      outer = outer.replaceAll("\\([^()]*\\)", "");
    }
    return outer.toUpperCase(Locale.ROOT).contains("ORDER BY");
  }

  private static void execute(Connection connection, String... commands) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String command : commands) {
        statement.execute(command);
      }
    }
  }
}
