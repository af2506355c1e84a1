package io.rollcall.tck.node;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.cache.Cache;
import com.google.common.util.concurrent.internal.InternalFutureFailureAccess;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.Jdks;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.dbcp2.BasicDataSource;
import org.apache.commons.logging.Log;
import org.apache.commons.pool2.ObjectPool;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** One host under ZGC, with secrets in its settings, and libraries that reading could disturb. */
@Timeout(180)
@ExtendWith(SharedServer.class)
class PooledHostIT {
  private static final String HERE = " WHERE node_id = 'pooled'";
  private static final Jvms JVMS = new Jvms();

  @TempDir static Path folder;
  private static ChildJvm host;
  private static Connection connection;

  @BeforeAll
  static void start(ServerProcess server) throws IOException, SQLException {
    Path release =
        Files.copy(Path.of(Jvms.locationOf(ObjectPool.class)), folder.resolve("pool.jar"));
    Path current = Files.createSymbolicLink(folder.resolve("current.jar"), release);
    String classPath =
        Jvms.withPools(
                Stream.of(
                        BasicDataSource.class,
                        Log.class,
                        Cache.class,
                        InternalFutureFailureAccess.class)
                    .map(Jvms::locationOf)
                    .toArray(String[]::new))
            + File.pathSeparator
            + current;
    ProcessBuilder command =
        new ProcessBuilder(
            Jdks.newest().resolve("bin/java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseZGC",
            "-Xmx128m",
            "-XX:HeapDumpPath=/tmp/Tulip4711",
            "-Dstripe.sk=Tulip4711",
            "-Dapp.mode=fast",
            Jvms.agent(server, "pooled") + ",show=app.*;REGION",
            "-cp",
            classPath,
            PooledHost.class.getName(),
            "--user",
            "app:Tulip4711");
    command.environment().put("JAVA_TOOL_OPTIONS", "-Dsmtp=Tulip4711 -Xss1m");
    command.environment().put("GITHUB_PAT", "Tulip4711");
    command.environment().put("REGION", "east");
    host = JVMS.start(command);
    host.awaitLine("running", Sql.PATIENCE);
    connection = server.connect();
    Sql.await(connection, "SELECT count(*) FROM jvm.runtime" + HERE, "1");
  }

  @AfterAll
  static void stop() throws SQLException {
    JVMS.close();
    connection.close();
  }

  @Test
  void noGetterTouchesABorrowedConnection() throws SQLException {
    assertThat(
            Sql.rows(
                connection,
                "SELECT object_name, attribute, value_text FROM jvm.mbeans"
                    + HERE
                    + " AND object_name LIKE 'shop:%'"))
        .contains("shop:type=Pool NumActive 1")
        .anyMatch(row -> row.matches("shop:type=Pool,connection=\\d,.* TransactionIsolation null"));
    assertThat(host.output()).doesNotContain("DISTURBED");
  }

  @Test
  void aPoolOfAnotherKindIsToldOfBesideThoseThatAreFound() throws SQLException {
    Reply reply = Reply.to(connection, "SELECT name, active FROM jvm.hikari_pools" + HERE);
    assertThat(reply.rows()).containsExactly("reports 1");
    assertThat(reply.warnings()).singleElement().asString().contains("DBCP");
  }

  @Test
  void guavasCacheHasItsSize() throws SQLException {
    assertThat(
            Reply.whole(
                connection,
                "SELECT size FROM jvm.collections" + HERE + " AND path LIKE '%.PRICES'"))
        .containsExactly("2");
  }

  @Test
  void aSettingIsHiddenWhereverItAppearsUnlessShown() throws SQLException {
    for (String table : List.of("properties", "runtime", "mbeans")) {
      assertThat(Sql.rows(connection, "SELECT * FROM jvm." + table + HERE))
          .filteredOn(row -> row.contains("Tulip"))
          .isEmpty();
    }
    assertThat(Sql.rows(connection, "SELECT name, value FROM jvm.properties" + HERE))
        .contains(
            "REGION east",
            "app.mode fast",
            "GITHUB_PAT ****",
            "JAVA_TOOL_OPTIONS -Dsmtp=**** -Xss1m");
    assertThat(
            Sql.rows(
                connection,
                "SELECT value_text FROM jvm.mbeans" + HERE + " AND attribute = 'InputArguments'"))
        .singleElement()
        .asString()
        .contains(
            "-Xmx128m -XX:HeapDumpPath=**** -Dstripe.sk=**** -Dapp.mode=fast -javaagent:****");
  }

  @Test
  void concurrentCyclesAreNoPauses() throws SQLException {
    host.send("");
    Sql.await(
        connection,
        "SELECT count(*) > 0 FROM jvm.gc_pauses" + HERE + " AND cause = 'System.gc()'",
        "true");
    assertThat(Sql.rows(connection, "SELECT collector FROM jvm.gc_pauses" + HERE))
        .allMatch(name -> name.endsWith(" Pauses"));
    Sql.await(
        connection,
        "SELECT sum(total_ms) FILTER (WHERE concurrent) > 0, sum(total_ms) FILTER (WHERE NOT concurrent) = (SELECT gc_pause_ms FROM jvm.runtime"
            + HERE
            + ") FROM jvm.gc"
            + HERE,
        "true true");
  }

  @Test
  void theLibrariesAreThoseThatRunAndNotThoseOfALaterDeployment() throws IOException, SQLException {
    String sql =
        "SELECT artifact_id FROM jvm.libraries"
            + HERE
            + " AND path LIKE '"
            + folder.toRealPath()
            + "%'";
    Files.delete(folder.resolve("current.jar"));
    Files.createSymbolicLink(
        folder.resolve("current.jar"),
        Files.copy(Path.of(Jvms.locationOf(Log.class)), folder.resolve("next.jar")));
    assertThat(Reply.whole(connection, sql)).containsExactly("commons-pool2");
    Files.delete(folder.resolve("pool.jar"));
    assertThat(Reply.to(connection, sql).warnings())
        .singleElement()
        .asString()
        .contains("pool.jar has changed");
  }
}
