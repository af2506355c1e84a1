package io.rollcall.internal.sql;

import io.rollcall.internal.executor.operator.LimitOperator;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.RollcallException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement's rows, computed as they are pulled. Only {@link RollcallException} comes out. */
public final class Result implements BatchSource {
  private final List<ResultColumn> columns;
  private final BatchSource batches;
  private final long updateCount;
  private @Nullable RollcallException failure;

  public Result(List<ResultColumn> columns, BatchSource batches) {
    this(columns, batches, 0);
  }

  private Result(List<ResultColumn> columns, BatchSource batches, long updateCount) {
    this.columns = columns;
    this.batches = batches;
    this.updateCount = updateCount;
  }

  public static Result ofWrite(long rows) {
    return new Result(List.of(), BatchSource.of(List.of()), rows);
  }

  public static Result ofRows(
      List<ResultColumn> columns, List<? extends List<? extends @Nullable Object>> rows) {
    return new Result(
        columns, BatchSource.ofRows(columns.stream().map(ResultColumn::type).toList(), rows));
  }

  /** False for a statement such as SET. */
  public boolean returnsRows() {
    return !columns.isEmpty();
  }

  /** The rows that the statement wrote. */
  public long updateCount() {
    return updateCount;
  }

  public List<ResultColumn> columns() {
    return columns;
  }

  public Result limitedTo(long maxRows) {
    return maxRows == 0 || !returnsRows()
        ? this
        : new Result(columns, new LimitOperator(this, 0, maxRows));
  }

  /** After a failure it fails again, so that a broken result never seems to end well. */
  @Override
  public @Nullable Batch next() {
    if (failure == null) {
      try {
        return batches.next();
      } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError e) {
        failure = RollcallException.of(e);
        close();
      }
    }
    throw failure;
  }

  @Override
  public void close() {
    batches.close();
  }
}
