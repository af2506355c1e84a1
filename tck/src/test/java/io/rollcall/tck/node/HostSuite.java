package io.rollcall.tck.node;

import io.rollcall.tck.harness.ServerProcess;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** Tests that start JVMs around a server of their own. */
abstract class HostSuite {
  static ServerProcess server;
  static Connection connection;
  final Jvms jvms = new Jvms();

  @BeforeAll
  static void start() throws SQLException {
    server = ServerProcess.start();
    connection = server.connect();
  }

  @AfterAll
  static void stop() throws SQLException {
    connection.close();
    server.close();
  }

  @AfterEach
  void stopJvms() {
    jvms.close();
  }
}
