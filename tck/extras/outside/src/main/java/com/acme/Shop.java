package com.acme;

import io.rollcall.adapter.RollcallSchemaFactory;
import io.rollcall.node.Node;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Publishes its carts, and sums them through the driver and through its own Calcite. */
public final class Shop {
  private Shop() {}

  record Cart(int items) {}

  /** Takes a server's HOST:PORT. */
  public static void main(String[] arguments) throws SQLException, InterruptedException {
    String url = "jdbc:rollcall://" + arguments[0];
    try (Node node = Node.builder().server(arguments[0]).start();
        Connection direct = DriverManager.getConnection(url)) {
      node.publish("carts", Cart.class, () -> List.of(new Cart(3), new Cart(4)));
      while (!direct.getMetaData().getTables(null, "app", "carts", null).next()) {
        Thread.sleep(100);
      }
      System.out.println("driver " + items(direct));
      try (Connection calcite =
          DriverManager.getConnection(
              "jdbc:calcite:lex=JAVA;schema=app;schema.url="
                  + url
                  + ";schemaFactory="
                  + RollcallSchemaFactory.class.getName())) {
        System.out.println("adapter " + items(calcite));
      }
    }
  }

  private static long items(Connection connection) throws SQLException {
    try (ResultSet row =
        connection.createStatement().executeQuery("SELECT sum(items) FROM app.carts")) {
      row.next();
      return row.getLong(1);
    }
  }
}
