package io.rollcall.node.internal.statement;

import io.rollcall.node.internal.table.LostTimes;
import io.rollcall.node.internal.table.ScanContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The totals of the newest windows, in bounded memory. Thread-safe. */
final class RecentTotals implements Iterable<Totals> {
  static final int MAX_WINDOW_BYTES = 512 << 10;
  static final int MAX_BYTES = 4 << 20;

  private static final long KEPT_MILLIS = 24 * 3_600_000L;

  private final Deque<Window> oldestFirst = new ArrayDeque<>();
  private volatile Window newest = new Window(Long.MIN_VALUE);

  private volatile LostTimes lost = LostTimes.NONE;

  private static final class Window {
    final long start;
    final Map<Totals.Key, Totals> rows = new ConcurrentHashMap<>();
    volatile int bytes;

    Window(long start) {
      this.start = start;
    }
  }

  /** The row that takes a statement which ends at that time. */
  Totals rowFor(long epochMillis, Totals.Key key, RedactableSql text) {
    Window window = newest;
    if (window.start != Totals.windowOf(epochMillis)) {
      window = open(Totals.windowOf(epochMillis));
    }
    Totals row = window.rows.get(key);
    if (row != null) {
      return row;
    }
    if (window.bytes < MAX_WINDOW_BYTES) {
      return insert(window, key, text.masked(Totals.MAX_QUERY_LENGTH));
    }
    Totals.Key rest = new Totals.Key(key.feed(), null, null, null);
    row = window.rows.get(rest);
    return row == null ? insert(window, rest, null) : row;
  }

  /** The rows for a statement, which is told if it asks for a window that is gone. */
  Iterable<Totals> read(ScanContext context) {
    if (lost.areAskedFor(context.demand())) {
      context.warn(
          "The summary has dropped windows of the time that the statement asks for; its earliest window_start shows how far back it reaches.");
    }
    return this;
  }

  @Override
  public synchronized Iterator<Totals> iterator() {
    List<Totals> rows = oldestFirst.stream().flatMap(each -> each.rows.values().stream()).toList();
    return rows.stream().map(Totals::snapshot).filter(Objects::nonNull).iterator();
  }

  /** The window may be an older one: threads overtake each other, and clocks are set back. */
  private synchronized Window open(long start) {
    Window window = oldestFirst.stream().filter(each -> each.start == start).findAny().orElse(null);
    if (window == null) {
      window = new Window(start);
      oldestFirst.addLast(window);
    }
    newest = window;
    return window;
  }

  private synchronized Totals insert(Window window, Totals.Key key, @Nullable String query) {
    Totals row = window.rows.get(key);
    if (row == null) {
      row = new Totals(window.start, key, query);
      window.rows.put(key, row);
      window.bytes = window.bytes + row.bytes();
      evict(window);
    }
    return row;
  }

  private void evict(Window growing) {
    long bytes = 0;
    for (Window window : oldestFirst) {
      bytes += window.bytes;
    }
    for (Iterator<Window> windows = oldestFirst.iterator(); windows.hasNext(); ) {
      Window window = windows.next();
      if (window.start != growing.start
          && (bytes > MAX_BYTES || growing.start - window.start > KEPT_MILLIS)) {
        bytes -= window.bytes;
        windows.remove();
        lost = lost.and(0, window.start, window.start);
      }
    }
  }
}
