package io.rollcall.tck.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** TPC-H's tables and queries, from io.trino.tpch. Money is DECIMAL. */
public final class Tpch {
  private Tpch() {}

  /** One or more statements. */
  public static String query(int number) throws IOException {
    try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
      return new String(requireNonNull(text).readAllBytes(), UTF_8).replaceAll("--.*", "").strip();
    }
  }

  /** Fills the table in DuckDB, and copies it through a file into memory on the cluster. */
  public static <E extends TpchEntity> void load(
      TpchTable<E> table,
      double scale,
      String clauses,
      Connection duck,
      Connection rollcall,
      Path files)
      throws SQLException {
    String name = table.getTableName();
    Path file = files.resolve("tpch-" + name + ".parquet");
    try (Statement theirs = duck.createStatement();
        Statement ours = rollcall.createStatement()) {
      theirs.execute(
          "CREATE TABLE "
              + name
              + table.getColumns().stream()
                  .map(column -> column.getColumnName() + " " + typeOf(column))
                  .collect(joining(", ", " (", ")")));
      try (DuckDBAppender appender = duck.unwrap(DuckDBConnection.class).createAppender(name)) {
        for (E row : table.createGenerator(scale, 1, 1)) {
          appender.beginRow();
          for (TpchColumn<E> column : table.getColumns()) {
            append(column, row, appender);
          }
          appender.endRow();
        }
      }
      theirs.execute("COPY " + name + " TO '" + file + "'");
      ours.execute("CREATE TABLE from_file USING parquet LOCATION '" + file + "'");
      ours.execute(
          "CREATE TABLE " + name + " USING memory " + clauses + " AS SELECT * FROM from_file");
      ours.execute("DROP TABLE from_file");
    }
  }

  private static String typeOf(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case DOUBLE -> "DECIMAL(15, 2)";
      default -> column.getType().getBase().name();
    };
  }

  private static <E extends TpchEntity> void append(TpchColumn<E> column, E row, DuckDBAppender to)
      throws SQLException {
    switch (column.getType().getBase()) {
      case IDENTIFIER -> to.append(column.getIdentifier(row));
      case INTEGER -> to.append(column.getInteger(row));
      case DATE -> to.append(LocalDate.ofEpochDay(column.getDate(row)));
      case DOUBLE -> to.append(BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2));
      case VARCHAR -> to.append(column.getString(row));
    }
  }
}
