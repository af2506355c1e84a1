package io.rollcall.tck.node;

import static io.rollcall.tck.node.Sql.PATIENCE;
import static io.rollcall.tck.node.Sql.assertFails;
import static io.rollcall.tck.node.Sql.await;
import static io.rollcall.tck.node.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A node in a host that is short of memory. */
@Timeout(180)
class CrowdedHostIT extends HostSuite {
  private ChildJvm start(String id, String... flags) {
    ChildJvm host = jvms.host(CrowdedHost.class, List.of(flags), server.address(), id);
    await(connection, "SELECT count(*) FROM app.copies WHERE node_id = '" + id + "'", "1000000");
    return host;
  }

  @Test
  @Tag("long")
  void idleReadersPinFewCopiesAndAnyNumberShareALiveCollection() throws SQLException {
    ChildJvm host = start("pinned", "-Xmx128m", "-XX:+ExitOnOutOfMemoryError");
    String here = " WHERE node_id = 'pinned'";
    List<Connection> readers = new ArrayList<>();
    for (int reader = 0; reader < 12; reader++) {
      readers.add(server.connect());
      String table = reader < 4 ? "copies" : "live";
      Statement statement = readers.get(reader).createStatement();
      statement.setFetchSize(200);
      assertThat(statement.executeQuery("SELECT n FROM app." + table + here).next()).isTrue();
    }
    assertFails(
        connection, "SELECT count(*) FROM app.copies" + here, "53000", "pinned", "hold copies");
    assertThat(rows(connection, "SELECT count(*) FROM app.live" + here)).containsExactly("1000000");
    for (Connection reader : readers) {
      reader.close();
    }
    assertThat(rows(connection, "SELECT count(*) FROM app.copies" + here))
        .containsExactly("1000000");
    assertThat(host.isAlive()).isTrue();
  }

  @Test
  void aNodeOutlivesItsHostsOutOfMemoryError() {
    ChildJvm host = start("starved", "-Xmx64m");
    host.send("");
    host.awaitLine("freed", PATIENCE);
    await(connection, "SELECT count(*) FROM app.copies WHERE node_id = 'starved'", "1000000");
    await(connection, "SELECT state FROM cluster.nodes WHERE node_id LIKE 'starved%'", "up");
    await(
        connection,
        "SELECT count(*) FROM jvm.threads WHERE node_id = 'starved' AND name = 'rollcall-link'",
        "1");
  }

  @Test
  void aTimeThatReachesDroppedRowsGetsAWarning() throws SQLException {
    start("logged");
    String since = "SELECT count(*) FROM app.visits WHERE node_id = 'logged' AND time > now() - ";
    try (Statement statement = connection.createStatement()) {
      assertThat(rows(statement, since + "INTERVAL '1 hour'")).containsExactly("1000");
      assertThat(statement.getWarnings().getMessage()).contains("app.visits", "has dropped rows");
      rows(statement, since + "INTERVAL '15 minutes'");
      assertThat((Throwable) statement.getWarnings()).isNull();
    }
  }

  @Test
  void aCapOnMetaspaceCountsWhereverItIsWritten(@TempDir Path folder) throws IOException {
    Path arguments = Files.writeString(folder.resolve("arguments"), "-XX:MaxMetaspaceSize=12m");
    ChildJvm application =
        jvms.start(
            Jvms.plain(
                PlainApplication.class,
                List.of("@" + arguments, "-XX:+ExitOnOutOfMemoryError", Jvms.agent(server, "c"))));
    assertThat(application.awaitLine("rollcall:", PATIENCE)).contains("stays off");
    application.send("");
    assertThat(application.awaitExit(PATIENCE)).isEqualTo(7);
  }
}
