package io.rollcall.internal.gateway.slowlog;

import static io.rollcall.internal.gateway.slowlog.Logs.START;
import static io.rollcall.internal.gateway.slowlog.Logs.entries;
import static io.rollcall.internal.gateway.slowlog.Logs.entry;
import static io.rollcall.internal.gateway.slowlog.Logs.gzip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.table.ScanContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class SlowLogsTest {
  @TempDir Path folder;
  private Path log;
  private SlowLogs logs;

  @BeforeEach
  void open() {
    log = folder.resolve("slow.log");
    logs = Logs.open(log);
  }

  /** The seconds of the entries in a range, and the steps that reading them took. */
  private record Found(List<Integer> seconds, long steps) {}

  private Found between(int from, int to) {
    ScanContext context = Logs.context();
    long start = START.toEpochMilli();
    List<Integer> seconds = new ArrayList<>();
    try (Rows<Entry> rows =
        logs.entries(new TimeRange(start + from * 1000L, start + to * 1000L), context)) {
      for (Entry entry = rows.next(); entry != null; entry = rows.next()) {
        assertThat(entry.place().line() % 5).isOne();
        seconds.add((int) ((entry.epochMillis() - start) / 1000));
      }
    }
    assertThat(context.takeWarnings()).isEmpty();
    assertThat(context.budget().used()).isZero();
    return new Found(seconds.stream().sorted().toList(), context.steps());
  }

  @Test
  void aLogThatDoesNotExistYetIsEmptyUntilItDoes() throws IOException {
    Logs.Read absent = Logs.read(logs, 0, Logs.context());
    assertThat(absent.rows()).isEmpty();
    assertThat(absent.warnings()).singleElement().asString().contains(log + " does not exist yet");
    Files.writeString(log, entries(0, 2));
    assertThat(between(0, 9).seconds()).containsExactly(0, 1);
    assertThatThrownBy(() -> Logs.open(folder)).hasMessageContaining("must be a file");
  }

  @Test
  void rotatedAndGzippedFilesCountOnceAndStrangersNotAtAll() throws IOException {
    List<String> names =
        List.of(
            "slow.log",
            "slow.log.1",
            "slow.log.2.gz",
            "slow.log-20260301",
            "slow-2026-03-01T00-00-00.000.log.gz",
            "slow.log.old");
    for (int i = 0; i < names.size(); i++) {
      Path file = Files.writeString(folder.resolve(names.get(i)), entries(i, i + 1));
      if (names.get(i).endsWith(".gz")) {
        Files.write(file, gzip(entries(i, i + 1)));
      }
    }
    Files.write(folder.resolve("slow.log.1.gz"), gzip(entries(1, 2)));
    Files.createSymbolicLink(folder.resolve("slow.log.7"), log);
    Files.writeString(folder.resolve("slow-2.log"), entries(8, 9));
    assertThat(between(0, 9).seconds()).containsExactly(0, 1, 2, 3, 4, 5);
    assertThat(between(2, 4).seconds()).containsExactly(2, 3, 4);
    assertThat(Logs.read(log).rows()).hasSize(6);
  }

  @Test
  void whatCannotBeUnpackedIsNamed() throws IOException {
    Files.writeString(log, entries(0, 1));
    byte[] whole = gzip(entries(1, 2000));
    Files.write(folder.resolve("slow.log.1.gz"), Arrays.copyOf(whole, whole.length / 2));
    Files.write(folder.resolve("slow.log.2.zst"), new byte[9]);
    Logs.Read read = Logs.read(log, "query");
    assertThat(read.rows()).contains("SELECT * FROM t0", "SELECT * FROM t1").hasSizeLessThan(2000);
    assertThat(read.warnings())
        .anyMatch(warning -> warning.contains("slow.log.1.gz is cut short"))
        .anyMatch(warning -> warning.contains("slow.log.2.zst was left out"));
  }

  @Test
  void aTimeFilterSkipsFilesAndRangesButNoEntryThatIsOutOfOrder() throws IOException {
    Files.write(folder.resolve("slow.log.1.gz"), gzip(entries(0, 20_000)));
    Files.writeString(
        log, entries(20_000, 30_000) + entries(70_001, 70_002) + entries(30_000, 80_000));
    Found first = between(70_000, 70_002);
    Found again = between(70_000, 70_002);
    assertThat(again.seconds())
        .isEqualTo(first.seconds())
        .containsExactly(70_000, 70_001, 70_001, 70_002);
    assertThat(again.steps()).isLessThan(first.steps() / 3);
    assertThat(between(19_999, 20_000).seconds()).containsExactly(19_999, 20_000);
    assertThat(between(0, 80_000).seconds()).hasSize(80_001);
  }

  @Test
  void theIndexFollowsGrowthRenamingAndTruncation() throws IOException {
    Files.writeString(log, entries(0, 15_000));
    logs.catchUp();
    Files.writeString(log, entries(15_000, 15_002), StandardOpenOption.APPEND);
    assertThat(between(15_000, 99_000).seconds()).containsExactly(15_000, 15_001);
    Files.writeString(log, entries(50_000, 70_000));
    assertThat(between(50_000, 50_001).seconds()).containsExactly(50_000, 50_001);
    Files.move(log, folder.resolve("slow.log.1"));
    Files.writeString(log, entries(70_000, 70_001));
    assertThat(between(69_999, 70_000).seconds()).containsExactly(69_999, 70_000);
  }

  @Test
  void theSummaryAddsUpByDigestAndWindow() throws IOException {
    Files.writeString(
        log,
        entry(0, "SELECT 1 IN (1, 2)")
            + entry(299, "select 7 in(3)")
            + entry(300, "SELECT 1 IN (2)")
            + entry(1, "DO 1"));
    assertThat(
            Logs.read(
                    logs,
                    1,
                    Logs.context(),
                    "window_start",
                    "query",
                    "executions",
                    "total_ms",
                    "max_ms")
                .rows())
        .containsExactlyInAnyOrder(
            "2026-03-01T00:00|SELECT ? IN (?, ?)|2|1000.0|500.0",
            "2026-03-01T00:05|SELECT ? IN (?)|1|500.0|500.0",
            "2026-03-01T00:00|DO ?|1|500.0|500.0");
  }

  @Test
  void theSummaryOfManyDigestsStaysWithinASmallBudget() throws IOException {
    Files.writeString(
        log,
        IntStream.range(0, 20_000)
            .mapToObj(i -> entry(0, "SELECT * FROM t" + i))
            .collect(Collectors.joining()));
    ScanContext context = new ScanContext(new MemoryBudget(2 << 20, "raise it"));
    assertThat(Logs.read(logs, 1, context, "digest").rows())
        .hasSize(20_000)
        .doesNotHaveDuplicates();
    assertThat(context.budget().used()).isZero();
  }
}
