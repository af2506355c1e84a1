package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.protocol.RollcallException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the scripts in {@code resources/relational} in this JVM. A case is a statement, a line
 * {@code ----}, and its rows or {@code error STATE words}. The rows of a statement that PostgreSQL
 * takes are those that it gave.
 */
class RelationalFormsIT {
  private static final LocalSql SQL = new LocalSql(10);

  @TestFactory
  List<DynamicTest> scripts() throws IOException, URISyntaxException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> scripts =
        Files.list(Path.of(getClass().getResource("/relational").toURI()))) {
      for (Path script : scripts.sorted().toList()) {
        for (String block : Files.readString(script).strip().split("\n\n+")) {
          String[] parts = block.split("\n----\n?", -1);
          tests.add(
              DynamicTest.dynamicTest(
                  script.getFileName() + ": " + parts[0],
                  () -> assertThat(outcome(parts[0], parts[1])).isEqualTo(parts[1])));
        }
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  private static String outcome(String sql, String expected) {
    try {
      return LocalSql.drain(SQL.start(sql, LocalSql.withBudget(1 << 26))).stream()
          .map(row -> row.stream().map(RelationalFormsIT::text).collect(Collectors.joining(" | ")))
          .collect(Collectors.joining("\n"));
    } catch (RollcallException e) {
      String start = "error " + e.code().sqlState() + " ";
      return expected.startsWith(start)
              && e.getMessage().contains(expected.substring(start.length()))
          ? expected
          : start + e.getMessage();
    }
  }

  private static String text(Object value) {
    return value instanceof Boolean truth
        ? truth ? "t" : "f"
        : value == null ? "NULL" : value.toString();
  }
}
