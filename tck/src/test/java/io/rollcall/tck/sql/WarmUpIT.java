package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.bench.EverydayNode;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class WarmUpIT {
  private static final String LOG = "-Xlog:class+load";
  private static final String NODE_IS_WARM = "operator.SortOperator source";
  private static final String SERVER_IS_WARM = "executor.Rehearsal source";

  @Test
  void onlyALargeTableWarmsItsNodeAndTheServerWhichLeavesNoTrace() throws Exception {
    try (ServerProcess server = ServerProcess.start(LOG);
        Connection connection = server.connect();
        ChildJvm small = node(server, "0", 99_000)) {
      await()
          .during(Duration.ofSeconds(15))
          .atMost(Duration.ofMinutes(1))
          .until(() -> !server.jvm().output().contains(SERVER_IS_WARM));
      try (ChildJvm large = node(server, "1", 100_000)) {
        await()
            .atMost(Duration.ofMinutes(2))
            .until(
                () ->
                    large.output().contains(NODE_IS_WARM)
                        && server.jvm().output().contains(SERVER_IS_WARM));
        assertThat(small.output()).doesNotContain(NODE_IS_WARM);
        assertThat(
                Answer.of(
                        connection,
                        "SELECT * FROM cluster.statement_nodes WHERE table_name LIKE 'jvm.gc%'")
                    .rows())
            .isEmpty();
      }
    }
  }

  /** One of two shards. */
  private static ChildJvm node(ServerProcess server, String shard, int rows) {
    ChildJvm node =
        ChildJvm.start(
            EverydayNode.class,
            List.of(LOG),
            server.address(),
            shard,
            "",
            "2",
            Integer.toString(2 * rows));
    node.awaitLine("loaded", Duration.ofMinutes(2));
    return node;
  }
}
