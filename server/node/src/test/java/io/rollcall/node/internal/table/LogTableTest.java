package io.rollcall.node.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogTableTest {
  private record Event(String text, long number) {
    static Event of(long number) {
      return new Event(number % 7 == 0 ? null : "e" + number % 5000, number);
    }

    @Override
    public long number() {
      if (number < 0) {
        throw new IllegalStateException("negative");
      }
      return number;
    }

    List<Object> row() {
      return Arrays.asList(text, number);
    }
  }

  private static LogTable log(int capacity) {
    return new LogTable(Scans.layout(Event.class), capacity);
  }

  private static void append(LogTable log, long from, long to) {
    LongStream.range(from, to).mapToObj(Event::of).forEach(log::append);
  }

  private static List<List<Object>> expected(long from, long to) {
    return LongStream.range(from, to).mapToObj(Event::of).map(Event::row).toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 63, 64, 65, 1000, 16_384, 20_000})
  void holdsExactlyTheNewestRows(int capacity) {
    LogTable log = log(capacity);
    long appended = 0;
    for (long total : new long[] {0, 1, 64, 65, 128, 4096, 4097, 16_384, 20_480, 20_481, 50_001}) {
      append(log, appended, total);
      appended = total;
      assertThat(Scans.rows(log)).isEqualTo(expected(Math.max(0, total - capacity), total));
      assertThat(log.estimatedRows()).isEqualTo(Math.min(capacity, total));
    }
  }

  @Test
  void fullChunksAreSharedAndHoldEachStringOnce() {
    LogTable log = log(100_000);
    IntStream.range(0, 5000).forEach(i -> log.append(new Event("e" + i % 10, i)));
    Vector first = log.scan(new int[] {0}, Scans.context()).next().column(0);
    assertThat(log.scan(new int[] {0}, Scans.context()).next().column(0)).isSameAs(first);
    assertThat(((TextVector) first).entryCount()).isEqualTo(10);
  }

  @Test
  void aScanReadsTheLogAsItWasAndPaysForWhatIsEvicted() {
    LogTable log = log(100_000);
    append(log, 0, 100_000);
    TableScan patient = log.scan(new int[] {0, 1}, Scans.context());
    ScanContext small = new ScanContext(new MemoryBudget(1 << 20, "raise it"));
    TableScan poor = log.scan(new int[] {0, 1}, small);
    poor.audit();
    assertThat(small.budget().used()).isZero();

    append(log, 100_000, 250_000);
    assertThatThrownBy(poor::audit).hasMessageContaining("needs more memory");
    assertThat(Scans.drain(patient)).isEqualTo(expected(0, 100_000));
  }

  @Test
  void aScanThatHasStoppedMayNotKeepMostOfTheBudget() {
    LogTable log = log(100_000);
    append(log, 0, 100_000);
    TableScan scan =
        log.scan(new int[] {1}, new ScanContext(new MemoryBudget(1 << 20, "raise it")));
    append(log, 100_000, 250_000);
    scan.audit();
    assertThatThrownBy(() -> IntStream.range(0, 100).forEach(i -> scan.audit()))
        .hasMessageContaining("a reader that had stopped");
  }

  @Test
  void aGetterThatThrowsLeavesNoTrace() {
    LogTable log = log(10);
    for (int i = 0; i < 200; i++) {
      Event bad = new Event(i % 2 == 0 ? null : "bad" + i, -1);
      assertThatThrownBy(() -> log.append(bad)).hasMessage("negative");
    }
    append(log, 1, 3);
    assertThat(Scans.rows(log)).isEqualTo(expected(1, 3));
  }

  @Test
  void aRowThatFailsHalfWayDoesNotShowThroughTheNext() {
    List<Field> fields =
        List.of(
            Field.ofObject("text", String.class, row -> ((List<?>) row).get(0)),
            Field.ofObject("bytes", byte[].class, row -> ((List<?>) row).get(1)));
    LogTable log = new LogTable(new TableLayout("app", "t", "", fields), 2);
    for (String text : List.of("a", "b", "c")) {
      assertThatThrownBy(() -> log.append(Arrays.asList(null, "no bytes")))
          .isInstanceOf(ClassCastException.class);
      log.append(Arrays.asList(text, null));
    }
    assertThat(Scans.rows(log, "text")).containsExactly(List.of("b"), List.of("c"));
  }

  @Test
  void aValueOutOfRangeWarnsTheReaderAndSparesTheHost() {
    record Lease(int id, Instant until) {}
    LogTable log = new LogTable(Scans.layout(Lease.class), 10);
    log.append(new Lease(1, Instant.MAX));
    ScanContext context = Scans.context();
    Scans.rows(log, context, "id");
    assertThat(context.takeWarnings()).isEmpty();
    assertThat(Scans.rows(log, context)).containsExactly(Arrays.asList(1L, null));
    assertThat(context.takeWarnings()).singleElement().asString().contains("until", "out of range");
  }

  @Test
  void scansSeeWholeRowsWhileThreadsAppend() throws Exception {
    LogTable log = log(20_000);
    ExecutorService threads = Executors.newFixedThreadPool(2);
    List<Future<?>> writers =
        List.of(
            threads.submit(() -> append(log, 0, 500_000)),
            threads.submit(() -> append(log, 1_000_000, 1_500_000)));
    threads.shutdown();
    do {
      long[] last = {-1, -1};
      for (List<Object> row : Scans.rows(log)) {
        long number = (Long) row.get(1);
        int writer = (int) (number / 1_000_000);
        assertThat(
                row.equals(Event.of(number).row())
                    && (last[writer] < 0 || number == last[writer] + 1))
            .as("%s after %d", row, last[writer])
            .isTrue();
        last[writer] = number;
      }
    } while (!threads.isTerminated());
    for (Future<?> writer : writers) {
      writer.get();
    }
    assertThat(Scans.rows(log)).hasSize(20_000);
  }
}
