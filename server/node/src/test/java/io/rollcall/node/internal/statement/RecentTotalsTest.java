package io.rollcall.node.internal.statement;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.Scans;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;

class RecentTotalsTest {
  private final RecentTotals totals = new RecentTotals();

  private void add(long epochMillis, String sql) {
    RedactableSql text = RedactableSql.of(sql, RedactableSql.Dialect.STANDARD);
    totals
        .rowFor(epochMillis, new Totals.Key(Feed.APPLICATION, "ada", "db", text.digest()), text)
        .add(2, 1L, false);
  }

  private List<List<Object>> rows(String... columns) {
    return Scans.rows(new ObjectTable(Totals.LAYOUT, () -> totals), columns);
  }

  @Test
  void threadsThatOvertakeEachOtherLoseNothing() {
    IntStream.range(0, 20_000)
        .parallel()
        .forEach(i -> add(i % 2 * Totals.WINDOW_MILLIS, "SELECT " + i));
    assertThat(rows("query", "executions", "total_ms"))
        .hasSize(2)
        .containsOnly(List.of("SELECT ?", 10_000L, 20_000.0));
  }

  @Test
  void digestsBeyondAWindowsRoomAreCountedTogether() {
    IntStream.range(0, 10_000).forEach(i -> add(0, "SELECT * FROM t" + i));
    List<List<Object>> rows = rows("executions", "digest");
    assertThat(rows.stream().mapToLong(row -> (Long) row.get(0)).sum()).isEqualTo(10_000);
    assertThat(rows).hasSizeLessThan(2500).filteredOn(row -> row.get(1) == null).hasSize(1);
  }

  @Test
  void oldWindowsMakeRoom() {
    IntStream.range(0, 30_000)
        .forEach(i -> add(i / 1000 * Totals.WINDOW_MILLIS, "SELECT * FROM t" + i));
    assertThat(StreamSupport.stream(totals.spliterator(), false).mapToInt(Totals::bytes).sum())
        .isBetween(RecentTotals.MAX_BYTES / 2, RecentTotals.MAX_BYTES);
    add(2 * 24 * 3_600_000L, "SELECT 1");
    assertThat(rows("query")).containsExactly(List.of("SELECT ?"));
  }
}
