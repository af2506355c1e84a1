package io.rollcall.node.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.table.ScanContext;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PauseBudgetTest {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Host host = new Host(threads, List.of(), 5, List.of());
  private final AtomicLong nanos = new AtomicLong();
  private final AtomicInteger readings = new AtomicInteger();
  private final MemoryBudget memory = new MemoryBudget(1000, "raise it");
  private final PauseBudget budget = new PauseBudget(nanos::get);

  @AfterEach
  void stop() {
    threads.shutdownNow();
  }

  /** Its value is its number among all readings. */
  private PauseBudget.Source<Integer> pausing(long millis) {
    return (pauses, held) -> {
      held.resize(100);
      pauses.time(() -> pass(millis));
      return readings.incrementAndGet();
    };
  }

  private long pass(long millis) {
    return nanos.addAndGet(TimeUnit.MILLISECONDS.toNanos(millis));
  }

  private PauseBudget.Share<Integer> request(PauseBudget.Source<Integer> source) {
    return budget.request(source, host, new ScanContext(memory));
  }

  private int read(PauseBudget.Source<Integer> source) {
    try (PauseBudget.Share<Integer> share = request(source)) {
      return share.value();
    }
  }

  private static void assertWaits(PauseBudget.Share<?> share) {
    assertThatThrownBy(() -> share.ready().get(100, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
  }

  @Test
  void whoAsksNowAndThenNeverWaitsAndAlwaysGetsANewReading() {
    for (int i = 1; i <= 10; i++) {
      assertThat(read(pausing(50))).isEqualTo(i);
    }
    pass(60_000);
    assertThat(read(pausing(3000))).isEqualTo(11);
  }

  @Test
  void thoseWhoWaitShareTheNextReadingAndItsMemory() {
    PauseBudget.Source<Integer> stacks = pausing(1000);
    read(stacks);
    List<PauseBudget.Share<Integer>> shares = List.of(request(stacks), request(stacks));
    // Of 1,000 ms, 500 were allowed and 50 earned meanwhile. The rest takes 9 s at 5%.
    pass(8_900);
    assertWaits(shares.get(0));
    pass(100);
    assertThat(shares).allSatisfy(share -> assertThat(share.value()).isEqualTo(2));
    shares.get(0).close();
    assertThat(memory.used()).isEqualTo(100);
    shares.get(1).close();
    assertThat(memory.used()).isZero();
  }

  @Test
  void idleTimeEarnsNoMoreThanTheAllowance() {
    pass(3_600_000);
    read(pausing(1000));
    assertWaits(request(pausing(1)));
  }

  @Test
  void noneJoinsAReadingThatHasBegun() {
    CompletableFuture<Void> begun = new CompletableFuture<>();
    CompletableFuture<Void> mayEnd = new CompletableFuture<>();
    PauseBudget.Source<Integer> slow =
        (pauses, held) -> {
          begun.complete(null);
          mayEnd.join();
          return readings.incrementAndGet();
        };
    PauseBudget.Share<Integer> first = request(slow);
    begun.join();
    PauseBudget.Share<Integer> late = request(slow);
    mayEnd.complete(null);
    assertThat(List.of(first.value(), late.value())).containsExactly(1, 2);
  }

  @Test
  void aWaitThatIsTooLongIsRefusedAtOnceWithItsLength() {
    read(pausing(10_000));
    assertThatThrownBy(() -> read(pausing(1)))
        .hasMessageContainingAll("5%", "ask again in 181 s", "max_pause_percent")
        .isInstanceOfSatisfying(
            RollcallException.class, e -> assertThat(e.code().sqlState()).isEqualTo("53400"));
    pass(181_000);
    assertThat(read(pausing(1))).isEqualTo(2);
  }

  @Test
  void aReadingThatNobodyAwaitsIsNotTaken() {
    read(pausing(1000));
    ScanContext context = new ScanContext(memory);
    PauseBudget.Share<Integer> cancelled = budget.request(pausing(1), host, context);
    context.cancellation().cancel(ErrorCode.CANCELLED.error("Enough."));
    assertThatThrownBy(cancelled::value).isInstanceOf(RollcallException.class);
    pass(60_000);
    assertThat(read(pausing(1))).isEqualTo(2);
  }

  @Test
  void aReadingThatFailsFreesItsMemoryAndBlocksNoOther() {
    PauseBudget.Source<Integer> greedy =
        (pauses, held) -> {
          held.resize(100);
          held.resize(2000);
          return 0;
        };
    assertThatThrownBy(() -> read(greedy)).hasMessageContaining("needs more memory");
    assertThat(read(pausing(1))).isEqualTo(1);
    assertThat(memory.used()).isZero();
  }
}
