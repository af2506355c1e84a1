package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.sql.upgrade.OldViews;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * An upgraded view gives the labels, types and rows that the last release gave for it. Those stand
 * in {@code old-views.txt}, below the statement that makes the table, as that release's server gave
 * them.
 */
class OldViewsIT {
  private static ServerProcess server;
  private static Connection connection;

  @BeforeAll
  static void start() throws SQLException {
    server = ServerProcess.start();
    connection = server.connect();
  }

  @AfterAll
  static void stop() throws SQLException {
    connection.close();
    server.close();
  }

  @TestFactory
  Stream<DynamicTest> views() throws IOException, SQLException, URISyntaxException {
    List<String> blocks =
        List.of(
            Files.readString(Path.of(getClass().getResource("/old-views.txt").toURI()))
                .split("\n\n"));
    Answer.of(connection, blocks.get(0));
    return blocks.stream()
        .skip(1)
        .map(block -> block.lines().toList())
        .map(lines -> DynamicTest.dynamicTest(lines.get(0), () -> check(lines)));
  }

  private static void check(List<String> lines) throws SQLException {
    List<Column> columns =
        Stream.of(lines.get(1).split("\t"))
            .map(label -> new Column(label, DataType.VARCHAR))
            .toList();
    String upgraded =
        OldViews.upgrade(
                new ViewDefinition(
                    "",
                    TableName.own("public", "v"),
                    lines.get(0),
                    SchemaName.DEFAULT,
                    List.of(),
                    columns))
            .sql();
    try {
      Answer.of(connection, "CREATE OR REPLACE VIEW v AS " + upgraded);
      assertThat(linesOf(Answer.of(connection, "SELECT * FROM v")))
          .as(upgraded)
          .isEqualTo(lines.subList(1, lines.size()));
    } catch (SQLException e) {
      throw new SQLException(e.getMessage() + " " + upgraded, e);
    }
  }

  static List<String> linesOf(Answer answer) {
    return Stream.concat(
            Stream.of(
                String.join("\t", answer.labels()),
                answer.types().stream().map(Enum::name).collect(Collectors.joining(" "))),
            answer.lines().stream().map(line -> line.replace("\n", "\\n")))
        .toList();
  }
}
