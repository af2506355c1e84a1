package io.rollcall.node.internal.watch;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import io.rollcall.node.internal.table.TableScan;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call of a watching function. It watches first, and then gives the samples as rows. */
final class WatchScan implements TableScan {
  private final Function<ScanContext, @Nullable Watch> start;
  private final ScanContext context;
  private final TableScan rows;
  private volatile @Nullable Watch watch;

  /** The start gives null where the JVM cannot be watched. */
  WatchScan(
      TableLayout layout,
      int[] columns,
      ScanContext context,
      Function<ScanContext, @Nullable Watch> start) {
    this.start = start;
    this.context = context;
    rows = ObjectTable.reading(layout, (read, same) -> samples()).scan(columns, context);
  }

  @Override
  public CompletableFuture<?> readable() {
    Watch started = start.apply(context);
    watch = started;
    return started == null ? TableScan.super.readable() : started.ended;
  }

  @Override
  public @Nullable Batch next() {
    return rows.next();
  }

  @Override
  public void close() {
    Watch started = watch;
    if (started != null) {
      started.release();
    }
    rows.close();
  }

  private List<Sample> samples() {
    Watch ended = watch;
    if (ended == null) {
      return List.of();
    }
    try {
      ended.ended.join();
    } catch (CompletionException e) {
      throw RollcallException.of(requireNonNull(e.getCause()));
    }
    List<Sample> samples = ended.finish(context);
    ended.warnings().forEach(context::warn);
    samples.sort(Comparator.comparingLong(sample -> sample.timeMillis));
    return samples;
  }
}
