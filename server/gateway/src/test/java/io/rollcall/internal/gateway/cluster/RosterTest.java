package io.rollcall.internal.gateway.cluster;

import static io.rollcall.internal.gateway.cluster.TestCluster.await;
import static io.rollcall.internal.gateway.cluster.TestCluster.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grpc.Status;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.protocol.wire.NodeHello;
import io.rollcall.node.Columns;
import io.rollcall.node.Node;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(90)
class RosterTest {
  private static final Duration BRIEF = Duration.ofMillis(50);
  private static final Duration LONG = Duration.ofHours(1);

  private TestCluster cluster;

  private void start(Timing timing) throws IOException {
    cluster = new TestCluster(timing, 0);
  }

  private void awaitState(String id, String state) {
    await(() -> state.equals(cluster.states().get(id)));
  }

  @AfterEach
  void stop() throws Exception {
    cluster.close();
  }

  @Test
  void aNodeJoinsChangesItsTablesAndLeavesNoThread() throws IOException {
    start(Timing.DEFAULT);
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Node node = cluster.builder("a").label("zone", "east").start();
    node.publish("T", Columns.<Long>create().addLong("n", n -> n), () -> List.of(7L));
    cluster.awaitTable("a", "t");
    Member member = cluster.service.roster().get(0);
    assertThat(member.labels()).containsEntry("zone", "east");
    assertThat(member.capabilities()).isNotEmpty();
    assertThat(member.tables()).containsKey("jvm.threads").doesNotContainKey("cluster.slow_query");
    assertThat(cluster.read("t")).containsExactly(7L);

    node.withdraw("t");
    await(() -> cluster.offering("t").isEmpty());
    Set<Thread> added = new HashSet<>(Thread.getAllStackTraces().keySet());
    added.removeIf(
        thread ->
            before.contains(thread) || !thread.getName().matches("rollcall-(link|worker|connect)"));
    assertThat(added).isNotEmpty().allMatch(Thread::isDaemon);

    node.close();
    node.close();
    assertThat(added).noneMatch(Thread::isAlive);
    awaitState("a", "left");
    assertThat(cluster.service.roster()).isEmpty();
  }

  @Test
  void aNodeJoinsEveryServerAndComesBackAfterARestart() throws Exception {
    start(Timing.DEFAULT);
    try (TestCluster other = new TestCluster(Timing.DEFAULT, 0);
        Node node = other.builder("a").server("127.0.0.1:" + cluster.address.getPort()).start()) {
      node.publish("t", TestCluster.Row.class, () -> range(0, 2));
      other.awaitTable("a", "t");
      cluster.awaitTable("a", "t");
      cluster.close();
      cluster = new TestCluster(Timing.DEFAULT, cluster.address.getPort());
      cluster.awaitTable("a", "t");
      assertThat(cluster.read("t")).containsExactly(0L, 1L);
      assertThat(other.read("t")).containsExactly(0L, 1L);
    }
  }

  @Test
  void aClosedSocketIsLostThenGoneThenUnlisted() throws IOException {
    Duration second = Duration.ofSeconds(1);
    start(new Timing(BRIEF, 1000, LONG, second, LONG, second, second));
    cluster.scripted("a").close();
    awaitState("a", "lost");
    awaitState("a", "gone");
    assertThat(cluster.service.roster()).isEmpty();
    await(() -> cluster.states().isEmpty());
  }

  @Test
  void aSilentNodeIsLostUntilItAnswers() throws IOException {
    start(new Timing(BRIEF, 10, LONG, BRIEF, LONG, LONG, LONG));
    ScriptedNode node = cluster.scripted("a");
    node.setFrozen(true);
    awaitState("a", "lost");
    assertThatThrownBy(() -> cluster.read("t"))
        .hasMessageContaining("Node a did not answer for app.t: it is lost");
    node.setFrozen(false);
    awaitState("a", "up");
  }

  @Test
  void aNodeThatAnswersKeepsItsId() throws Exception {
    start(Timing.DEFAULT);
    cluster.node("a", () -> range(0, 1));
    NodeHello.Builder hello = ScriptedNode.hello("a");
    String granted =
        cluster.closeLater(new ScriptedNode(cluster.address, hello)).welcome.get().getId();
    assertThat(granted).matches("a-[0-9a-f]{6}");
    // The same incarnation again, as when a server is listed under two names.
    assertThat(cluster.closeLater(new ScriptedNode(cluster.address, hello)).welcome.get().getId())
        .isEqualTo(granted);
    assertThat(cluster.states()).isEqualTo(Map.of("a", "up", granted, "up"));
  }

  @Test
  void aNewStartTakesOverFromANodeThatDoesNotAnswer() throws Exception {
    start(new Timing(LONG, 5, BRIEF, LONG, LONG, LONG, LONG));
    ScriptedNode frozen = cluster.scripted("a");
    frozen.setFrozen(true);
    cluster.node("a", () -> range(0, 1));
    assertThat(frozen.ended.get().getCode()).isEqualTo(Status.Code.ABORTED);
    await(() -> cluster.offering("t").stream().anyMatch(node -> node.service().equals("test")));
    assertThat(cluster.states()).isEqualTo(Map.of("a", "up"));
    assertThat(cluster.read("t")).containsExactly(0L);
  }

  @Test
  void aHelloThatMakesNoSenseIsRefused() throws Exception {
    start(Timing.DEFAULT);
    NodeHello.Builder reserved = ScriptedNode.hello("a");
    reserved.getOfferBuilder().getTablesBuilder(0).getColumnsBuilder(0).setName("node_id");
    NodeHello.Builder untyped = ScriptedNode.hello("a");
    untyped.getOfferBuilder().getTablesBuilder(0).getColumnsBuilder(0).clearType();
    for (NodeHello.Builder hello :
        List.of(
            reserved,
            untyped,
            ScriptedNode.hello(""),
            ScriptedNode.hello("a").clearProtocolVersion())) {
      ScriptedNode node = cluster.closeLater(new ScriptedNode(cluster.address, hello));
      assertThat(node.ended.get().getCode()).isEqualTo(Status.Code.INVALID_ARGUMENT);
    }
    assertThat(cluster.states()).isEmpty();
  }

  @Test
  void theServerIsANodeToo() throws IOException {
    start(Timing.DEFAULT);
    cluster.service.startOwnNode(cluster.address, "token", List.of());
    Member own = cluster.service.roster().get(0);
    assertThat(own.id() + " " + own.service()).isEqualTo("server rollcall");
    assertThat(own.tables()).containsKeys("cluster.slow_query", "cluster.processlist", "jvm.gc");
  }
}
