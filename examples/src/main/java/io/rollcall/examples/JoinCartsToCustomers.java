package io.rollcall.examples;

import io.rollcall.node.Node;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Joins the carts in two nodes' memory to the customers in PostgreSQL, and shows that each side
 * does its own filtering. The server needs {@code examples/crm/rollcall.toml}.
 */
public final class JoinCartsToCustomers {
  record Cart(String customer, int items, BigDecimal total) {}

  private static final String QUERY =
      """
      SELECT c.name, k.node_id, k.total
      FROM app.carts k JOIN crm.public.customers c ON c.login = k.customer
      WHERE k.items > 0 AND c.tier = 'gold'
      ORDER BY k.total DESC""";

  private JoinCartsToCustomers() {}

  public static void main(String[] args) throws SQLException, InterruptedException {
    try (Node one = Node.builder().server(args[0]).id("web-1").service("web").start();
        Node two = Node.builder().server(args[0]).id("web-2").service("web").start();
        Connection connection = DriverManager.getConnection("jdbc:rollcall://" + args[0]);
        Statement statement = connection.createStatement()) {
      one.publish("carts", Cart.class, () -> List.of(cart("ada", 2, "31.50"), cart("bob", 1, "9")));
      two.publish("carts", Cart.class, () -> List.of(cart("eve", 5, "120"), cart("ada", 0, "0")));
      awaitCarts(statement);
      print(statement, QUERY);
      print(statement, "EXPLAIN " + QUERY);
    }
  }

  private static Cart cart(String customer, int items, String total) {
    return new Cart(customer, items, new BigDecimal(total));
  }

  /** Nodes join in the background. */
  private static void awaitCarts(Statement statement) throws SQLException, InterruptedException {
    for (int attempt = 0; attempt < 300; attempt++) {
      try (ResultSet nodes =
          statement.executeQuery("SELECT count(DISTINCT node_id) FROM app.carts")) {
        if (nodes.next() && nodes.getInt(1) >= 2) {
          return;
        }
      } catch (SQLException e) {
        if (!"42P01".equals(e.getSQLState())) {
          throw e;
        }
      }
      Thread.sleep(100);
    }
    throw new IllegalStateException("The nodes did not join.");
  }

  private static void print(Statement statement, String sql) throws SQLException {
    try (ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        List<String> cells = new ArrayList<>();
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
          cells.add(rows.getString(column));
        }
        System.out.println(String.join(" | ", cells));
      }
    }
  }
}
