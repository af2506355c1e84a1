package io.rollcall.internal.gateway.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.time.ManualScheduler;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RememberedNodesTest {
  private final ManualScheduler clock = new ManualScheduler();
  private final Roster roster = new Roster("server", Timing.DEFAULT, clock, clock);

  @Test
  void theWaitCountsFromReadyAndThenTheNodeIsMissed() {
    roster.remember(ScriptedNode.hello("frozen").build());
    pass(Duration.ofMinutes(5));
    roster.becomeReady();
    pass(Duration.ofSeconds(59));
    assertThat(roster.members()).map(Member::id).containsExactly("frozen");

    pass(Duration.ofSeconds(2));
    assertThat(roster.members()).isEmpty();
    assertThat(roster.departures()).singleElement().matches(Cluster.Departure::missed);
  }

  private void pass(Duration time) {
    clock.skip(time);
    roster.callRoll();
  }
}
