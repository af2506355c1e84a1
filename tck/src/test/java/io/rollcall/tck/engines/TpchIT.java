package io.rollcall.tck.engines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.rollcall.tck.harness.DuckDb;
import io.rollcall.tck.harness.StoreCluster;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** TPC-H at scale 0.01, in memory on three nodes, against DuckDB. */
@ExtendWith(SharedCluster.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(300)
class TpchIT {
  private static final double SCALE = 0.01;

  /** Quotients of decimals have six places here, and are doubles in DuckDB. */
  private static final double TOLERANCE = 1e-6;

  private Connection ours;
  private Connection duck;

  @BeforeAll
  void load(StoreCluster cluster) throws SQLException {
    ours = cluster.server().connect();
    duck = DuckDb.open();
    ours.createStatement().execute("CREATE SCHEMA tpch");
    ours.setSchema("tpch");
    for (TpchTable<?> table : TpchTable.getTables()) {
      load(table);
    }
  }

  @AfterAll
  void drop() throws SQLException {
    ours.createStatement().execute("DROP SCHEMA tpch CASCADE");
    ours.close();
    duck.close();
  }

  static IntStream queries() {
    return IntStream.rangeClosed(1, 22);
  }

  @ParameterizedTest
  @MethodSource("queries")
  void agreesWithDuckDb(int number) throws IOException, SQLException {
    String script;
    try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
      script = new String(text.readAllBytes(), UTF_8).replaceAll("--.*", "");
    }
    List<List<Object>> expected = run(duck, script);
    List<List<Object>> actual = run(ours, script);
    assertThat(actual).isNotEmpty().hasSameSizeAs(expected);
    for (int r = 0; r < expected.size(); r++) {
      for (int c = 0; c < expected.get(r).size(); c++) {
        if (expected.get(r).get(c) instanceof Number value) {
          assertThat(((Number) actual.get(r).get(c)).doubleValue())
              .as("row %d, column %d", r, c)
              .isCloseTo(value.doubleValue(), within(TOLERANCE));
        } else {
          assertThat(String.valueOf(actual.get(r).get(c)))
              .as("row %d, column %d", r, c)
              .isEqualTo(String.valueOf(expected.get(r).get(c)));
        }
      }
    }
  }

  private static List<List<Object>> run(Connection connection, String script) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      for (String sql : script.strip().split(";")) {
        ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
        while (result != null && result.next()) {
          List<Object> row = new ArrayList<>();
          for (int c = 1; c <= result.getMetaData().getColumnCount(); c++) {
            row.add(result.getObject(c));
          }
          rows.add(row);
        }
      }
    }
    return rows;
  }

  private <E extends TpchEntity> void load(TpchTable<E> table) throws SQLException {
    List<TpchColumn<E>> columns = table.getColumns();
    String name = table.getTableName();
    String create =
        "CREATE TABLE "
            + name
            + columns.stream()
                .map(column -> column.getColumnName() + " " + typeOf(column))
                .collect(joining(", ", " (", ")"));
    duck.createStatement().execute(create);
    ours.createStatement()
        .execute(
            create
                + " USING memory"
                + (name.equals("orders") ? " CLUSTERED BY (o_orderkey) INTO 6 BUCKETS" : ""));
    try (PreparedStatement insert =
            ours.prepareStatement(
                "INSERT INTO "
                    + name
                    + " VALUES ("
                    + String.join(", ", Collections.nCopies(columns.size(), "?"))
                    + ")");
        DuckDBAppender appender = duck.unwrap(DuckDBConnection.class).createAppender(name)) {
      int count = 0;
      for (E row : table.createGenerator(SCALE, 1, 1)) {
        appender.beginRow();
        for (int c = 0; c < columns.size(); c++) {
          insert.setObject(c + 1, append(columns.get(c), row, appender));
        }
        appender.endRow();
        insert.addBatch();
        if (++count % 5000 == 0) {
          insert.executeBatch();
        }
      }
      insert.executeBatch();
    }
  }

  private static String typeOf(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case DOUBLE -> "DECIMAL(15, 2)";
      default -> column.getType().getBase().name();
    };
  }

  /** Gives the value that it appended. */
  private static <E extends TpchEntity> Object append(
      TpchColumn<E> column, E row, DuckDBAppender appender) throws SQLException {
    switch (column.getType().getBase()) {
      case IDENTIFIER:
        appender.append(column.getIdentifier(row));
        return column.getIdentifier(row);
      case INTEGER:
        appender.append(column.getInteger(row));
        return column.getInteger(row);
      case DATE:
        appender.append(LocalDate.ofEpochDay(column.getDate(row)));
        return LocalDate.ofEpochDay(column.getDate(row));
      case DOUBLE:
        BigDecimal amount = BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2);
        appender.append(amount);
        return amount;
      default:
        appender.append(column.getString(row));
        return column.getString(row);
    }
  }
}
