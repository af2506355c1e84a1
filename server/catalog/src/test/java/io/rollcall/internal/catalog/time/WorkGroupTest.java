package io.rollcall.internal.catalog.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkGroupTest {
  @Test
  void closingEndsItsOwnWorkAndNoOther() {
    ManualScheduler time = new ManualScheduler();
    WorkGroup group = new WorkGroup(time);
    List<String> runs = new ArrayList<>();
    Duration second = Duration.ofSeconds(1);
    group.every(second, second, () -> runs.add("own " + time.nanoTime() / second.toNanos()));
    time.after(second.multipliedBy(4), () -> runs.add("other"));

    time.advance(second.multipliedBy(2));
    group.close();
    time.advance(second.multipliedBy(9));

    assertThat(runs).containsExactly("own 1", "own 2", "other");
  }
}
