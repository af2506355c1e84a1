package io.rollcall.tck.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.tck.harness.ServerProcess;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The driver of an earlier release, which {@code -Dolder.driver=JAR} names, with this server. */
@EnabledIfSystemProperty(named = "older.driver", matches = ".+")
class OlderDriverIT {
  @Test
  void itReadsBindsWritesAndBrowses() throws Exception {
    URL[] jar = {Path.of(System.getProperty("older.driver")).toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader());
        ServerProcess server = ServerProcess.start();
        Connection connection =
            ((Driver)
                    loader
                        .loadClass("io.rollcall.jdbc.RollcallDriver")
                        .getConstructor()
                        .newInstance())
                .connect(server.url(), new Properties());
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE t USING memory AS SELECT n, TIMESTAMPTZ '2026-03-29 01:30:00.25+00' AS at FROM generate_series(1, 50000) s (n)");
      LocalDateTime at = LocalDateTime.parse("2026-03-29T01:30:00.25");
      try (PreparedStatement query =
          connection.prepareStatement(
              "SELECT at, CAST(at AS timestamp), sum(CAST(n AS bigint)), ARRAY[1, 2], INTERVAL '1 day', CAST('[1]' AS json) FROM t WHERE at = ? GROUP BY 1")) {
        query.setObject(1, at);
        ResultSet row = query.executeQuery();
        assertThat(row.next()).isTrue();
        assertThat(row.getObject(1, LocalDateTime.class)).isEqualTo(at);
        assertThat(row.getObject(2, LocalDateTime.class)).isEqualTo(at);
        assertThat(row.getLong(3)).isEqualTo(1_250_025_000L);
        assertThat(List.of(row.getString(4), row.getString(5), row.getString(6)))
            .containsExactly("{1,2}", "1 day", "[1]");
      }
      int rows = 0;
      for (ResultSet all = statement.executeQuery("SELECT * FROM t"); all.next(); ) {
        rows++;
      }
      assertThat(rows).isEqualTo(50_000);
      ResultSet column = connection.getMetaData().getColumns(null, "public", "t", "at");
      assertThat(column.next()).isTrue();
      assertThat(column.getString("TYPE_NAME")).startsWith("TIMESTAMP");
      assertThatThrownBy(() -> statement.execute("SELECT 1 / 0"))
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("22012"));
    }
  }
}
