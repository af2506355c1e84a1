package io.rollcall.tck.node;

import static io.rollcall.tck.node.Sql.PATIENCE;
import static io.rollcall.tck.node.Sql.await;
import static io.rollcall.tck.node.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.ChildJvm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs that know nothing of Rollcall answer it, and keep serving. */
@Timeout(180)
class RealProgramsIT extends HostSuite {

  @ParameterizedTest
  @CsvSource({"ZOOKEEPER, false", "TOMCAT, true"})
  void answersAndKeepsServing(Program program, boolean attached, @TempDir Path folder)
      throws IOException, SQLException {
    String id = program + "-" + attached;
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    ChildJvm jvm =
        jvms.start(
            program.command(folder, port, attached ? List.of() : List.of(Jvms.agent(server, id))));
    Awaitility.await()
        .atMost(PATIENCE)
        .failFast(() -> assertThat(jvm.isAlive()).as(jvm::output).isTrue())
        .ignoreExceptions()
        .untilAsserted(() -> program.assertServes(port));
    if (attached) {
      jvms.attach(jvm, server, id);
    }

    String here = " WHERE node_id = '" + id + "'";
    await(connection, "SELECT node_service FROM jvm.runtime" + here, program.mainClass);
    assertThat(
            rows(
                connection,
                "SELECT * FROM jvm.threads"
                    + here
                    + " AND name LIKE '"
                    + program.threadPattern
                    + "'"))
        .isNotEmpty();
    await(
        connection,
        "SELECT count(value_number) > 0 FROM jvm.mbeans"
            + here
            + " AND object_name LIKE '"
            + program.beanPattern
            + "' AND attribute = '"
            + program.attribute
            + "'",
        "true");
    assertThat(rows(connection, "SELECT * FROM jvm.mbeans" + here)).hasSizeGreaterThan(300);

    program.assertServes(port);
    assertThat(jvm.output()).doesNotContain("rollcall");
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({"ZOOKEEPER, true", "TOMCAT, false", "H2, false", "H2, true"})
  void soDoTheOthers(Program program, boolean attached, @TempDir Path folder)
      throws IOException, SQLException {
    answersAndKeepsServing(program, attached, folder);
  }
}
