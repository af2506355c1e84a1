package io.rollcall.internal.gateway.slowlog;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.statement.Feed;
import io.rollcall.node.internal.statement.Totals;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sums entries as they stream by. When its memory is full it gives the row that has waited longest
 * for an entry, which in a log that is in order belongs to a window that has closed.
 */
final class SummaryScan implements Rows<Totals> {
  private static final long MAX_BYTES = 4 << 20;

  private final Rows<Entry> entries;
  private final MemoryBudget.Reservation memory;
  private final long maxBytes;
  private final Map<Group, Totals> open = new LinkedHashMap<>(16, 0.75f, true);
  private long bytes;
  private boolean exhausted;

  private record Group(@Nullable Long window, Totals.Key key) {}

  SummaryScan(Rows<Entry> entries, MemoryBudget budget) {
    this.entries = entries;
    memory = budget.reserve("Summing the slow log");
    maxBytes = Math.min(MAX_BYTES, budget.limit() / 4);
  }

  @Override
  public @Nullable Totals next() {
    while (!exhausted && bytes < maxBytes) {
      Entry entry = entries.next();
      if (entry == null) {
        exhausted = true;
      } else {
        add(entry);
      }
    }
    Iterator<Totals> stalestFirst = open.values().iterator();
    if (!stalestFirst.hasNext()) {
      return null;
    }
    Totals row = stalestFirst.next();
    stalestFirst.remove();
    bytes -= row.bytes();
    return row;
  }

  @Override
  public void close() {
    entries.close();
    memory.close();
  }

  private void add(Entry entry) {
    Long time = entry.epochMillis();
    Group group =
        new Group(
            time == null ? null : Totals.windowOf(time),
            new Totals.Key(Feed.LOG, entry.user(), entry.db(), entry.digest()));
    Totals row = open.get(group);
    if (row == null) {
      row = new Totals(group.window(), group.key(), entry.text().masked(Totals.MAX_QUERY_LENGTH));
      open.put(group, row);
      bytes += row.bytes();
      memory.resize(bytes);
    }
    row.add(entry.millis(), entry.rows(), Boolean.TRUE.equals(entry.failed()));
  }
}
