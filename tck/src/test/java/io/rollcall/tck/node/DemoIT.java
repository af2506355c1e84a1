package io.rollcall.tck.node;

import static io.rollcall.tck.node.Sql.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class DemoIT {
  private static final String SLOW_BY_NODE =
      "select count(*), node_id from cluster.slow_query group by node_id";

  @Test
  void oneStatementPrintsARowForEachShopAndNothingElse(@TempDir Path folder) throws Exception {
    Path errors = folder.resolve("errors");
    Process demo =
        ServerProcess.command("demo", "-e", SLOW_BY_NODE).redirectError(errors.toFile()).start();
    try {
      List<String> lines = demo.inputReader(StandardCharsets.UTF_8).lines().toList();
      assertThat(demo.waitFor()).as(Files.readString(errors)).isZero();
      assertThat(Files.readString(errors)).doesNotContainIgnoringCase("warning");
      assertThat(lines).allMatch(line -> line.matches("[+|].*"));
      assertThat(
              lines.stream()
                  .filter(line -> line.matches("\\|\\s+[1-9]\\d*\\s+\\| shop-\\d\\s+\\|"))
                  .map(line -> line.split("\\|")[2].strip()))
          .containsExactlyInAnyOrder("shop-1", "shop-2", "shop-3");
    } finally {
      demo.destroyForcibly();
    }
  }

  @Test
  @Tag("long")
  void theTourEndsAtAPromptAndNoShopOutlivesTheDemo() throws Exception {
    try (ChildJvm demo = ChildJvm.start(ServerProcess.command("demo", "--port", "0"))) {
      demo.awaitLine("Your turn", Duration.ofMinutes(3));
      String plan = demo.output().substring(demo.output().indexOf("DESC SELECT"));
      assertThat(plan)
          .containsPattern("(?is)aggregate[^\n]*root.*aggregate[^\n]*node.*scan[^\n]*node");
      assertThat(demo.output())
          .contains(
              "UPDATE warehouse SET items_shipped = items_shipped + ? WHERE id = ?",
              "/checkout",
              "customer-")
          .containsPattern(
              "mailer-1 +\\| +34\\d +\\| io.rollcall.examples.shop.Mailer.send\\S+ +\\| +2 ")
          .doesNotContainIgnoringCase("warning");

      demo.send("SELECT count(*) AS shops FROM cluster.nodes WHERE node_service = 'shop';");
      demo.awaitLine("| shops", PATIENCE);
      assertThat(demo.awaitLine("|", PATIENCE)).contains("3");

      List<ProcessHandle> shops = ProcessHandle.of(demo.pid()).orElseThrow().children().toList();
      assertThat(shops).hasSize(4);
      demo.kill();
      for (ProcessHandle shop : shops) {
        // Whether an orphan is reaped is up to the machine; a zombie has no command.
        while (shop.isAlive() && shop.info().command().isPresent()) {
          Thread.sleep(50);
        }
      }
    }
  }
}
