package io.rollcall.examples;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Prints each node's heap. Needs {@code rollcall-driver.jar} on the class path. */
public final class QueryOverJdbc {
  private QueryOverJdbc() {}

  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:rollcall://" + args[0]);
        Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery("SELECT node_id, heap_used_bytes FROM jvm.runtime ORDER BY 1")) {
      while (rows.next()) {
        System.out.println(rows.getString(1) + " uses " + (rows.getLong(2) >> 20) + " MB");
      }
    }
  }
}
