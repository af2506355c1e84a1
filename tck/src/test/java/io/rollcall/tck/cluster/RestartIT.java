package io.rollcall.tck.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.rollcall.tck.engines.Console;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server that restarts on its data folder. */
@Tag("long")
class RestartIT {
  private static final String TOTAL = "SELECT count(*), sum(n) FROM app.numbers";
  private static final String STATES =
      "SELECT state, count(*) FROM cluster.nodes WHERE node_service = 'numbers' GROUP BY 1";

  @TempDir Path data;

  @Test
  @Timeout(240)
  void itAwaitsTheNodesThatWereThereUntilTheyReturnOrAreForgotten() throws Exception {
    try (ServerProcess before =
            ServerProcess.startIn(data, 0, List.of(), "-XX:TieredStopAtLevel=1");
        ChildJvm frozen = NumberNodes.start(before.address(), List.of("frozen"));
        ChildJvm dead = NumberNodes.start(before.address(), List.of("dead"));
        Console old = new Console(before)) {
      try (ChildJvm polite = NumberNodes.start(before.address(), List.of("polite"))) {
        await().atMost(Pair.PATIENCE).until(() -> old.rows(STATES), List.of("up|3")::equals);
        assertThat(old.failure("FORGET NODE 'polite'")).as(polite::output).startsWith("42809");
        assertThat(old.failure("FORGET NODE 'nobody'")).startsWith("42704");
      }
      await()
          .during(Duration.ofSeconds(1))
          .atMost(Pair.PATIENCE)
          .until(() -> old.rows(STATES).contains("left|1"));
      frozen.signal("STOP");
      before.jvm().kill();
      dead.kill();
      try (ServerProcess after =
              ServerProcess.startIn(data, before.port(), List.of(), "-XX:TieredStopAtLevel=1");
          Console sql = new Console(after)) {
        assertThat(sql.rows(STATES)).containsExactly("lost|2");
        assertThat(sql.failure(TOTAL))
            .startsWith("58000 Node dead")
            .contains("frozen", "FORGET NODE");
        frozen.signal("CONT");
        await().atMost(Pair.PATIENCE).until(() -> sql.rows(STATES).contains("up|1"));
        sql.update("FORGET NODE 'dead'");
        assertThat(sql.value(TOTAL)).isEqualTo(NumberNodes.COUNT_AND_SUM);
      }
    }
  }

  @Test
  @Timeout(900)
  void aThousandNodesJoinAnswerAndReturn() throws Exception {
    List<ChildJvm> hosts = new ArrayList<>();
    try (ServerProcess before = ServerProcess.startIn(data, 0, List.of(), "-Xmx1g");
        Console old = new Console(before)) {
      for (int host = 0; host < 4; host++) {
        hosts.add(
            NumberNodes.start(
                before.address(),
                IntStream.range(host * 250, host * 250 + 250).mapToObj(i -> "n" + i).toList()));
      }
      await()
          .atMost(Duration.ofMinutes(5))
          .until(() -> old.rows(STATES), List.of("up|1000")::equals);
      long asked = System.nanoTime();
      assertThat(old.value(TOTAL)).isEqualTo("1000000|499500000");
      System.out.println("1,000 nodes answered in " + Duration.ofNanos(System.nanoTime() - asked));
      before.jvm().kill();
      long killed = System.nanoTime();
      try (ServerProcess after = ServerProcess.startIn(data, before.port(), List.of(), "-Xmx1g");
          Console sql = new Console(after)) {
        assertThat(sql.value("SELECT count(*) FROM cluster.nodes WHERE node_service = 'numbers'"))
            .isEqualTo("1000");
        // The promise is 30 s.
        await()
            .atMost(Duration.ofSeconds(120))
            .until(() -> sql.rows(STATES), List.of("up|1000")::equals);
        System.out.println(
            "1,000 nodes were back in " + Duration.ofNanos(System.nanoTime() - killed));
        assertThat(sql.value(TOTAL)).isEqualTo("1000000|499500000");
      }
    } finally {
      hosts.forEach(ChildJvm::kill);
    }
  }
}
