package io.rollcall.tck.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.rollcall.tck.harness.DuckDb;
import io.rollcall.tck.harness.StoreCluster;
import io.rollcall.tck.harness.Tpch;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** TPC-H at scale 0.01, in memory on three nodes, against DuckDB. */
@ExtendWith(SharedCluster.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(300)
@Tag("long")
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
      String clauses =
          table.equals(TpchTable.ORDERS) ? "CLUSTERED BY (o_orderkey) INTO 6 BUCKETS" : "";
      Tpch.load(table, SCALE, clauses, duck, ours, cluster.files());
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
    String script = Tpch.query(number);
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
}
