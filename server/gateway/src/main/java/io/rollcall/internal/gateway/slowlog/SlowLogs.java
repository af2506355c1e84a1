package io.rollcall.internal.gateway.slowlog;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.node.internal.statement.SlowStatement;
import io.rollcall.node.internal.statement.Totals;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ScanContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Some slow logs and their rotated copies, as tables. Thread-safe. */
public final class SlowLogs {
  private final List<Path> logs;
  private final LogOptions options;
  private final TimeIndex index = new TimeIndex();

  /**
   * The files need not exist yet.
   *
   * @throws IllegalArgumentException with a sentence for the user
   */
  public SlowLogs(List<Path> logs, LogOptions options) {
    this.logs = logs.stream().map(Path::toAbsolutePath).toList();
    this.options = options;
    for (Path log : this.logs) {
      if (Files.exists(log) && !Files.isRegularFile(log)) {
        throw new IllegalArgumentException("The slow log must be a file, and " + log + " is not.");
      }
      if (Files.exists(log) && !Files.isReadable(log)) {
        throw new IllegalArgumentException("This user may not read the slow log " + log + ".");
      }
    }
  }

  /** {@code cluster.slow_query} and {@code cluster.statement_summary}. */
  public List<NodeTable> tables() {
    return List.of(
        new StreamedTable(SlowStatement.LAYOUT, context -> entries(demandedBy(context), context)),
        new StreamedTable(
            Totals.LAYOUT,
            context ->
                new SummaryScan(
                    entries(demandedBy(context).ofWindows(), context), context.budget())));
  }

  /** Indexes what has been written since the last read, so that a time filter can skip it. */
  public void catchUp() {
    try (Rows<Entry> none =
        entries(TimeRange.NONE, new ScanContext(new MemoryBudget(Long.MAX_VALUE, "")))) {
      none.next();
    } catch (RollcallException unreadable) {
      // The next statement meets the same, and tells its user.
    }
  }

  Rows<Entry> entries(TimeRange wanted, ScanContext context) {
    return new LogScan(logs, options, index, wanted, context);
  }

  private static TimeRange demandedBy(ScanContext context) {
    return TimeRange.meeting(context.demand().conditions());
  }
}
