package io.rollcall.tck.postgres;

import io.rollcall.tck.differential.DifferentialSuite;
import io.rollcall.tck.harness.ServerProcess;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;

/** The differential suite through pgjdbc, with values in text. */
@Tag("long")
class TextDifferentialIT extends DifferentialSuite {
  @Override
  protected Connection connect(ServerProcess server) throws SQLException {
    return DriverManager.getConnection(
        Served.url(server, "currentSchema=app&binaryTransfer=false"));
  }
}
