package com.acme;

import io.micrometer.core.instrument.MeterRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;

@Service
public class Checkout {
  private final List<Connection> forgotten = new CopyOnWriteArrayList<>();
  private final DataSource connections;
  private final JdbcTemplate database;
  private final MeterRegistry meters;

  Checkout(DataSource connections, JdbcTemplate database, MeterRegistry meters) {
    this.connections = connections;
    this.database = database;
    this.meters = meters;
  }

  public String pay(String tenant, int cents) {
    if (tenant.equals("broke")) {
      throw new IllegalStateException("No credit for " + tenant);
    }
    database.update("INSERT INTO orders (tenant, cents) VALUES (?, ?)", tenant, cents);
    meters.counter("shop.orders", "channel", "web").increment();
    return "paid " + cents;
  }

  public int countOrders(long id) {
    return database.queryForObject("SELECT count(*) FROM orders WHERE id = ?", Integer.class, id);
  }

  public void report(long millis) {
    database.execute("CALL pause(" + millis + ")");
  }

  /** Never gives its connection back. */
  public void beginRefund() throws SQLException {
    forgotten.add(connections.getConnection());
  }
}
