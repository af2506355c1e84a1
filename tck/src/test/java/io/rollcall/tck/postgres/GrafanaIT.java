package io.rollcall.tck.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ServerProcess;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Grafana itself is not run: these are the statements that its PostgreSQL data source sends. */
@Timeout(180)
class GrafanaIT {
  private static final String SIMPLE = "preferQueryMode=simple";
  private static final String ON_SEARCH_PATH =
      """
      quote_ident(table_schema) IN (
        SELECT CASE WHEN trim(s[i]) = '"$user"' THEN user ELSE trim(s[i]) END
        FROM generate_series(
          array_lower(string_to_array(current_setting('search_path'),','),1),
          array_upper(string_to_array(current_setting('search_path'),','),1)) as i,
          string_to_array(current_setting('search_path'),',') s)""";

  @Test
  void everyStatementOfTheDashboardRuns() throws Exception {
    Path file = ServerProcess.home().resolve("../../../../examples/grafana/fleet.json");
    JsonNode dashboard = new ObjectMapper().readTree(file.toFile());
    try (Console sql = new Console(Served.connect(SIMPLE))) {
      await().atMost(Served.PATIENCE).until(() -> !sql.rows("SELECT 1 FROM jvm.history").isEmpty());
      String services =
          "'"
              + String.join("','", sql.rows(dashboard.at("/templating/list/1/query").asText()))
              + "'";
      assertThat(dashboard.get("panels")).isNotEmpty();
      for (JsonNode panel : dashboard.get("panels")) {
        String statement =
            expanded(panel.at("/targets/0/rawSql").asText().replace("$service", services));
        assertThat(sql.rows(statement).isEmpty())
            .as(statement)
            .isEqualTo(statement.contains("cluster.alerts"));
      }
      assertThat(sql.warnings).isEmpty();
    }
  }

  @Test
  void itsQueryBuilderFindsTablesAndColumns() throws SQLException {
    try (Console sql = new Console(Served.connect(SIMPLE))) {
      assertThat(sql.value("SELECT current_setting('server_version_num')::int/100 as version"))
          .isEqualTo("1500");
      assertThat(sql.rows("SELECT extversion FROM pg_extension WHERE extname = 'timescaledb'"))
          .isEmpty();
      assertThat(
              sql.rows(
                  """
                  SELECT CASE WHEN %s THEN quote_ident(table_name)
                    ELSE quote_ident(table_schema) || '.' || quote_ident(table_name) END AS "table"
                  FROM information_schema.tables WHERE quote_ident(table_schema) NOT IN ('information_schema', 'pg_catalog')
                  ORDER BY CASE WHEN %1$s THEN 0 ELSE 1 END, 1"""
                      .formatted(ON_SEARCH_PATH)))
          .startsWith("paid", "prices")
          .contains("jvm.history");
      assertThat(
              sql.rows(
                  """
                  SELECT quote_ident(column_name) AS "column", data_type AS "type" FROM information_schema.columns
                  WHERE CASE WHEN array_length(parse_ident('app.orders'),1) = 2
                    THEN quote_ident(table_schema) = (parse_ident('app.orders'))[1]
                      AND quote_ident(table_name) = (parse_ident('app.orders'))[2]
                    ELSE quote_ident(table_name) = 'app.orders' AND %s END"""
                      .formatted(ON_SEARCH_PATH)))
          .map(row -> row.toLowerCase(Locale.ROOT))
          .contains("id|bigint", "placed_at|timestamp with time zone");
    }
  }

  private static String expanded(String statement) {
    Instant now = Instant.now();
    return statement
        .replaceAll(
            "\\$__timeFilter\\((\\w+)\\)",
            "$1 BETWEEN '" + now.minusSeconds(3600) + "' AND '" + now + "'")
        .replaceAll(
            "\\$__timeGroupAlias\\((\\w+), \\$__interval\\)",
            "floor(extract(epoch from $1)/15)*15 AS \"time\"");
  }
}
