package io.rollcall.node.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.protocol.TableFilter;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventLogsTableTest {
  record Event(String text) {}

  private final Tables tables = new Tables(TableFilter.ALL);

  private LogTable log(int capacity) {
    LogTable log = new LogTable(Scans.layout(Event.class), capacity);
    tables.put(log);
    return log;
  }

  private List<Object> reach(String... columns) {
    return Scans.rows(tables.get("cluster.event_logs"), columns).get(0);
  }

  private static void append(LogTable log, int from, int count) {
    IntStream.range(from, from + count)
        .forEach(i -> log.append(new Event("event " + (1_000_000_000 + i))));
  }

  @Test
  void onlyANodeWithALogOffersTheTable() {
    assertThat(tables.offer().getTablesList()).isEmpty();
    log(10);
    assertThat(reach("table_name", "capacity", "row_count", "dropped", "oldest_at"))
        .containsExactly("app.t", 10L, 0L, 0L, null);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 100, 5001, 100_000})
  void aLogNeverClaimsATimeOfWhichItLostRows(int capacity) throws InterruptedException {
    LogTable log = log(capacity);
    append(log, 0, 77);
    Thread.sleep(3);
    long lostUntil = System.currentTimeMillis();
    append(log, 0, Math.min(capacity, 64));
    long heldFrom = System.currentTimeMillis();
    Thread.sleep(3);
    append(log, 0, capacity - Math.min(capacity, 64));

    assertThat(reach("row_count", "dropped")).containsExactly((long) capacity, 77L);
    LocalDateTime oldest = (LocalDateTime) reach("oldest_at").get(0);
    assertThat(oldest.toInstant(ZoneOffset.UTC).toEpochMilli()).isBetween(lostUntil, heldFrom);
  }

  @Test
  void memoryIsBoundedThoughEveryStringIsNew() {
    LogTable log = log(20_000);
    append(log, 0, 20_000);
    long full = (Long) reach("used_bytes").get(0);
    append(log, 20_000, 1_000_000);
    assertThat((Long) reach("used_bytes").get(0)).isBetween(full, full * 3 / 2);
  }
}
