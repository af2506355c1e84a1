package io.rollcall.tck.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a server remembers without being asked. */
@Timeout(240)
class HistoryIT {
  @TempDir Path folder;

  @Test
  void aJvmsPastOutlivesItAndTheServer() throws Exception {
    try (Lab lab = new Lab(folder, "");
        ChildJvm node =
            ChildJvm.start(
                ServerProcess.command("node", "--server", lab.address(), "--id", "w1"))) {
      lab.awaitRow("SELECT 1 FROM jvm.runtime WHERE node_id = 'w1'");
      lab.pass(45);
      assertThat(lab.sql.rows("SELECT node_id, count(*) FROM jvm.history GROUP BY 1 ORDER BY 1"))
          .containsExactly("server|3", "w1|3");
      assertThat(lab.sql.warnings).isEmpty();
      assertThat(
              lab.sql.value(
                  """
                  SELECT count(*) FROM jvm.history WHERE node_id = 'w1' AND snapshot_at = now() AND heap_used_bytes > 0
                    AND rss_bytes > heap_used_bytes AND threads > 0 AND open_files > 0 AND pool_waiting IS NULL
                    AND cpu_percent >= 0 AND gc_pause_ms >= 0"""))
          .isEqualTo("1");
      assertThat(lab.sql.rows("SELECT * FROM cluster.statement_nodes WHERE table_name = 'jvm.os'"))
          .isEmpty();

      node.kill();
      lab.awaitRow("SELECT 1 FROM cluster.nodes WHERE node_id = 'w1' AND state = 'lost'");
      lab.pass(15);
      lab.sql.update("FORGET NODE 'w1'");
      lab.gauge("w2").node.close();
      lab.awaitRow("SELECT 1 FROM cluster.nodes WHERE node_id = 'w2' AND state = 'left'");
      lab.restart(Duration.ZERO, "");
      lab.pass(15);

      assertThat(lab.sql.value("SELECT count(*) FROM jvm.history WHERE node_id = 'w1'"))
          .isEqualTo("3");
      assertThat(lab.sql.warnings)
          .singleElement()
          .asString()
          .contains("node w1", "at 2026-01-05T10:01:00Z");
      assertThat(
              lab.sql.rows(
                  "SELECT node_id, event FROM cluster.node_events WHERE node_id <> 'server'"))
          .containsExactly("w1|joined", "w1|lost", "w1|gone", "w2|joined", "w2|left");
    }
  }

  @Test
  void aFullJournalOfEventsSaysSo() throws Exception {
    try (Lab lab = new Lab(folder, Lab.NO_HISTORY);
        Connection store =
            DriverManager.getConnection("jdbc:sqlite:" + lab.data.resolve("catalog.db"));
        Statement statement = store.createStatement()) {
      lab.pass(1);
      assertThat(lab.sql.value("SELECT count(*) FROM cluster.node_events")).isEqualTo("1");
      assertThat(lab.sql.warnings).isEmpty();
      statement.execute(
          """
          WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
          INSERT INTO rollcall_node_events (number, happened_at, node_id, service, incarnation, event)
          SELECT i, i, 'w', 'web', i, 'joined' FROM n""");
      assertThat(lab.sql.value("SELECT count(*) FROM cluster.node_events")).isEqualTo("100000");
      assertThat(lab.sql.warnings).singleElement().asString().contains("only its newest 100,000");
    }
  }

  @Test
  void itFollowsItsConfiguration() throws Exception {
    String count = "SELECT count(*) FROM jvm.history";
    try (Lab lab = new Lab(folder, "[history]\nevery = '5 seconds'\nkeep = '22 seconds'\n")) {
      lab.pass(60);
      assertThat(lab.sql.value(count)).isEqualTo("5");
      String pauses =
          lab.sql.value(
              "SELECT sum(gc_pause_ms) <= (SELECT gc_pause_ms FROM jvm.runtime) FROM jvm.history");
      assertThat(pauses).as("pauses are counted once").isEqualTo("true");

      lab.restart(Duration.ZERO, Lab.NO_HISTORY);
      lab.pass(60);
      assertThat(lab.sql.value(count)).isEqualTo("5");
      assertThat(lab.sql.warnings).singleElement().asString().contains("is not being recorded");
      lab.sql.value(count + " WHERE snapshot_at <= " + Lab.at(60));
      assertThat(lab.sql.warnings).isEmpty();
      lab.restart(Duration.ZERO, "");
      lab.pass(15);
      lab.sql.value(count);
      assertThat(lab.sql.warnings).singleElement().asString().contains("has no snapshots");
      assertThatThrownBy(() -> new Lab(folder, "[history]\nevery = '10 ms'\n"))
          .hasMessageContainingAll("line 2", "from 1 second");
    }
  }
}
