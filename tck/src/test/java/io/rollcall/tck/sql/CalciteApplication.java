package io.rollcall.tck.sql;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** An application with its own Calcite. It prints a query's plan and rows, on one line each. */
final class CalciteApplication {
  private CalciteApplication() {}

  /** Takes a server's URL and the query. */
  public static void main(String[] arguments) throws SQLException {
    try (Connection calcite = mount("url: '" + arguments[0] + "'")) {
      String plan = Answer.of(calcite, "EXPLAIN PLAN FOR " + arguments[1]).lines().get(0);
      System.out.println("plan " + plan.replace('\n', ' '));
      System.out.println("rows " + String.join(";", Answer.of(calcite, arguments[1]).lines()));
    }
  }

  static Connection mount(String operands) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("lex", "JAVA");
    settings.setProperty(
        "model",
        "inline:{version: '1.0', schemas: [{name: 'app', type: 'custom', factory: 'io.rollcall.adapter.RollcallSchemaFactory', operand: {"
            + operands
            + "}}]}");
    return DriverManager.getConnection("jdbc:calcite:", settings);
  }
}
