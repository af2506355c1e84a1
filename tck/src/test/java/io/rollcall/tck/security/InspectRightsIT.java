package io.rollcall.tck.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who may read an application's objects and calls. */
class InspectRightsIT {
  private static final String OBJECTS = "jvm.objects('" + Host.class.getName() + ".names')";
  private static final String CALLS = "jvm.calls('" + Host.class.getName() + ".main', '1 second')";
  private static final String NAMED =
      """
      [users.nina]
      password_hash = "%s"
      rules = ["jvm.objects"]
      """;

  static final class Host {
    static final List<String> names = List.of("tulip");

    private Host() {}

    public static void main(String[] args) throws IOException {
      System.in.read();
    }
  }

  private static String first(GuardedServer server, String user, String sql) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(server.process.url(), user, GuardedServer.PASSWORD);
        Statement statement = connection.createStatement()) {
      ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
      return result != null && result.next() ? result.getString(1) : "";
    }
  }

  @Test
  void neitherAWildcardNorAViewNorExplainLeadsThere(@TempDir Path folder) throws Exception {
    String hash =
        java.nio.file.Files.readString(GuardedServer.configuration(folder, "")).split("\"", 3)[1];
    try (GuardedServer server = new GuardedServer(folder, NAMED.formatted(hash));
        ChildJvm host =
            ChildJvm.start(
                Host.class,
                List.of(
                    "-cp",
                    Path.of(Host.class.getProtectionDomain().getCodeSource().getLocation().toURI())
                        .toString(),
                    "-javaagent:%s=server=%s,token=%s,inspect=io.rollcall.tck"
                        .formatted(
                            ServerProcess.home().resolve("rollcall-node.jar"),
                            server.process.address(),
                            GuardedServer.ANY_TOKEN)))) {
      String names = "SELECT value FROM " + OBJECTS;
      Awaitility.await()
          .atMost(GuardedServer.PATIENCE)
          .ignoreExceptionsInstanceOf(SQLException.class)
          .until(() -> first(server, "root", names).equals("tulip"));
      assertThat(first(server, "nina", names)).isEqualTo("tulip");
      first(server, "root", "CREATE VIEW public.peek AS " + names);
      assertThat(first(server, "root", "SELECT * FROM public.peek")).isEqualTo("tulip");

      for (String user : List.of("ada", "bob")) {
        for (String sql :
            List.of(
                names, "EXPLAIN " + names, "SELECT * FROM public.peek", "SELECT * FROM " + CALLS)) {
          assertThatThrownBy(() -> first(server, user, sql), "%s: %s", user, sql)
              .isInstanceOfSatisfying(
                  SQLException.class, e -> assertThat(e.getSQLState()).startsWith("42"));
        }
      }
      assertThatThrownBy(() -> first(server, "nina", "SELECT * FROM " + CALLS))
          .isInstanceOf(SQLException.class);
      assertThat(host.output()).isEmpty();
    }
  }
}
