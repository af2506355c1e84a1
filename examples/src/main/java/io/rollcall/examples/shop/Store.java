package io.rollcall.examples.shop;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import javax.sql.DataSource;

/** The shop's database. It has a common flaw for Rollcall to find: see {@link #takeStock}. */
final class Store {
  static final int PRODUCTS = 50;

  private final DataSource database;

  Store(DataSource database) {
    this.database = database;
  }

  void create() throws SQLException {
    update(
        "CREATE TABLE products (id INT PRIMARY KEY, price DECIMAL(10, 2), counted_at TIMESTAMP)");
    update(
        "INSERT INTO products SELECT x, 5 + RAND() * 60, NULL FROM SYSTEM_RANGE(1, "
            + PRODUCTS
            + ")");
    update(
        "CREATE TABLE warehouse (id INT PRIMARY KEY, items_shipped BIGINT, counted_at TIMESTAMP)");
    update("INSERT INTO warehouse VALUES (1, 0, NULL)");
    update(
        """
        CREATE TABLE orders (id BIGINT AUTO_INCREMENT PRIMARY KEY, customer VARCHAR(40), items INT,
          total DECIMAL(10, 2), placed_at TIMESTAMP DEFAULT LOCALTIMESTAMP)
        """);
  }

  Optional<BigDecimal> price(int product) throws SQLException {
    try (Connection connection = database.getConnection();
        PreparedStatement query =
            connection.prepareStatement("SELECT price FROM products WHERE id = ?")) {
      query.setInt(1, product);
      try (ResultSet rows = query.executeQuery()) {
        return rows.next() ? Optional.of(rows.getBigDecimal(1)) : Optional.empty();
      }
    }
  }

  void placeOrder(String customer, int items, BigDecimal total) throws SQLException {
    try (Connection connection = database.getConnection()) {
      connection.setAutoCommit(false);
      update(
          connection,
          "INSERT INTO orders (customer, items, total) VALUES (?, ?, ?)",
          customer,
          items,
          total);
      update(
          connection, "UPDATE warehouse SET items_shipped = items_shipped + ? WHERE id = 1", items);
      connection.commit();
    }
  }

  /**
   * Keeps its locks while it waits for the warehouse's count, so orders and price changes wait too.
   */
  void takeStock() throws SQLException, InterruptedException {
    try (Connection connection = database.getConnection()) {
      connection.setAutoCommit(false);
      update(connection, "UPDATE warehouse SET counted_at = LOCALTIMESTAMP");
      update(connection, "UPDATE products SET counted_at = LOCALTIMESTAMP");
      Thread.sleep(ThreadLocalRandom.current().nextLong(700, 1300));
      connection.commit();
    }
  }

  void adjustRandomPrice() throws SQLException {
    Random random = ThreadLocalRandom.current();
    update(
        "UPDATE products SET price = ? WHERE id = ?",
        BigDecimal.valueOf(random.nextInt(500, 6500), 2),
        1 + random.nextInt(PRODUCTS));
  }

  void dropOldOrders() throws SQLException {
    update("DELETE FROM orders WHERE placed_at < LOCALTIMESTAMP - INTERVAL '10' MINUTE");
  }

  private void update(String sql, Object... values) throws SQLException {
    try (Connection connection = database.getConnection()) {
      update(connection, sql, values);
    }
  }

  private static void update(Connection connection, String sql, Object... values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      statement.executeUpdate();
    }
  }
}
