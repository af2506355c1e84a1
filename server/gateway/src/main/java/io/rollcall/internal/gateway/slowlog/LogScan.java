package io.rollcall.internal.gateway.slowlog;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.table.ScanContext;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of all files within a range. It has one file open at a time. */
final class LogScan implements Rows<Entry> {
  private static final int BUFFER_BYTES = 8 * Lines.MAX_LINE_BYTES;

  private final List<Path> logs;
  private final LogOptions options;
  private final TimeIndex index;
  private final TimeRange wanted;
  private final ScanContext context;
  private final Problems problems;
  private final MemoryBudget.Reservation memory;
  private @Nullable Deque<LogFile> waiting;
  private @Nullable OpenFile source;
  private @Nullable FileScan scan;

  LogScan(
      List<Path> logs, LogOptions options, TimeIndex index, TimeRange wanted, ScanContext context) {
    this.logs = logs;
    this.options = options;
    this.index = index;
    this.wanted = wanted;
    this.context = context;
    problems = new Problems(context::warn);
    memory = context.budget().reserve("Reading the slow log");
  }

  @Override
  public @Nullable Entry next() {
    try {
      if (waiting == null) {
        memory.resize(BUFFER_BYTES);
        waiting = new ArrayDeque<>(list());
      }
      Entry entry = scan == null ? null : scan.next();
      while (entry == null && !waiting.isEmpty()) {
        scan = open(waiting.remove());
        entry = scan.next();
      }
      return entry;
    } catch (AccessDeniedException e) {
      throw ErrorCode.NODE_FAILURE.error("Its user may not read %s.", e.getFile()).causedBy(e);
    } catch (IOException e) {
      throw ErrorCode.NODE_FAILURE.error("The slow log cannot be read (%s).", e).causedBy(e);
    }
  }

  @Override
  public void close() {
    closeFile();
    memory.close();
  }

  private List<LogFile> list() throws IOException {
    List<LogFile> files = LogFile.list(logs);
    index.keepOnly(files);
    for (Path log : logs) {
      if (LogFile.at(log) == null && LogFile.list(List.of(log)).isEmpty()) {
        problems.warn("The slow log " + log + " does not exist yet.");
      }
    }
    files.stream()
        .filter(LogFile::isForeign)
        .forEach(file -> problems.warn(file.path() + " was left out: only gzip can be unpacked."));
    return files.stream().filter(file -> !file.isForeign()).toList();
  }

  private FileScan open(LogFile file) throws IOException {
    closeFile();
    source = OpenFile.open(file);
    if (source == null) {
      for (LogFile renamed : LogFile.list(logs)) {
        if (renamed.identity().equals(file.identity())) {
          source =
              OpenFile.open(
                  new LogFile(renamed.path(), file.identity(), file.size(), file.modified()));
        }
      }
    }
    if (source == null) {
      throw OpenFile.rotated(file);
    }
    return new FileScan(source, index, wanted, options, problems, this::noteProgress);
  }

  private void noteProgress() {
    context.cancellation().check();
    context.advance();
  }

  private void closeFile() {
    try {
      if (source != null) {
        source.close();
      }
    } catch (IOException e) {
      // Nothing was written, so nothing is lost.
    }
    source = null;
    scan = null;
  }
}
