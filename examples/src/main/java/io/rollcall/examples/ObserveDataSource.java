package io.rollcall.examples;

import io.rollcall.node.Node;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.h2.jdbcx.JdbcDataSource;

/**
 * Runs each line that you type in an embedded database, and counts every statement as slow; try
 * {@code SELECT query, duration_ms FROM cluster.slow_query}.
 */
public final class ObserveDataSource {
  private ObserveDataSource() {}

  public static void main(String[] args) throws IOException, SQLException {
    JdbcDataSource database = new JdbcDataSource();
    database.setURL("jdbc:h2:mem:");
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    try (Node node =
            Node.builder().server(args[0]).service("console").slowThreshold(Duration.ZERO).start();
        Connection connection = node.observe("scratch", database).getConnection();
        Statement statement = connection.createStatement()) {
      for (String sql = input.readLine(); sql != null; sql = input.readLine()) {
        statement.execute(sql);
      }
    }
  }
}
