package io.rollcall.tck.differential;

import io.rollcall.tck.harness.ServerProcess;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** The differential suite through our own driver. */
class DifferentialIT extends DifferentialSuite {
  @Override
  protected Connection connect(ServerProcess server) throws SQLException {
    return DriverManager.getConnection(server.url() + "/rollcall/app");
  }
}
