package io.rollcall.tck.node;

import static io.rollcall.tck.node.Sql.PATIENCE;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The applications of {@code tck/extras/web}, which know nothing of Rollcall. */
final class Acme {
  static final Path BUILT =
      Path.of(System.getProperty("rollcall.checkout"), "tck/extras/web/target");

  private Acme() {}

  static ProcessBuilder command(String main, List<String> flags, String... arguments) {
    String classPath =
        BUILT.resolve("classes") + File.pathSeparator + BUILT.resolve("lib") + File.separator + "*";
    return Jvms.command(classPath, "com.acme.web." + main, flags, arguments);
  }

  static String inspecting(ServerProcess server, String id) {
    return Jvms.agent(server, id) + ",inspect=com.acme";
  }

  /** Gives the workbench a line, and returns the outcome. */
  static String tell(ChildJvm workbench, String line) {
    workbench.send(line);
    return workbench.awaitLine("did ", PATIENCE).substring("did ".length());
  }

  static void awaitJoin(Connection connection, String id) {
    Sql.await(connection, "SELECT count(*) FROM jvm.runtime WHERE node_id = '" + id + "'", "1");
  }

  static List<String> warnings(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      Sql.rows(statement, sql);
      List<String> warnings = new ArrayList<>();
      if (statement.getWarnings() != null) {
        statement.getWarnings().forEach(warning -> warnings.add(warning.getMessage()));
      }
      return warnings;
    }
  }
}
