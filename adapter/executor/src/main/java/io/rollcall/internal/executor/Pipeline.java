package io.rollcall.internal.executor;

import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.executor.operator.Resources;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A chain of operators, checked whole before any of it runs. */
public final class Pipeline {
  private final List<DataType> inputTypes;
  private final List<Stage> stages = new ArrayList<>();

  private Pipeline(List<DataType> inputTypes) {
    this.inputTypes = inputTypes;
  }

  /** Refuses, with a {@link RollcallException}, a fragment that is malformed or unknown here. */
  public static Pipeline check(Fragment fragment) {
    return check(scanTypes(fragment), fragment.getOperatorsList(), ExpressionCompiler.STANDARD);
  }

  public static Pipeline check(
      List<DataType> input, List<Operator> operators, ExpressionCompiler compiler) {
    Pipeline pipeline = new Pipeline(input);
    int freeBytes = Workspace.FREE_BYTES / Math.max(1, operators.size() / 4);
    for (Operator operator : operators) {
      pipeline.stages.add(Stage.check(operator, pipeline.outputTypes(), compiler, freeBytes));
    }
    return pipeline;
  }

  public static List<DataType> scanTypes(Fragment fragment) {
    return fragment.getScan().getColumnsList().stream()
        .map(column -> DataType.fromWire(column.getType()))
        .toList();
  }

  public List<DataType> outputTypes() {
    return stages.isEmpty() ? inputTypes : stages.get(stages.size() - 1).outputTypes();
  }

  /** Does no work until the run is pulled. Closing the run closes the scan. */
  public Run open(BatchSource scan, MemoryBudget budget, Cancellation cancellation) {
    Resources resources = new Resources(budget, cancellation);
    Run run = new Run(scan, null, cancellation);
    for (Stage stage : stages) {
      run = new Run(stage.opener().apply(run, resources), run, cancellation);
    }
    return run;
  }

  /** The pipeline's output. It looks for cancellation between any two operators, every batch. */
  public static final class Run implements BatchSource {
    private final BatchSource source;
    private final @Nullable Run upstream;
    private final Cancellation cancellation;
    private final AtomicLong rows = new AtomicLong();

    private Run(BatchSource source, @Nullable Run upstream, Cancellation cancellation) {
      this.source = source;
      this.upstream = upstream;
      this.cancellation = cancellation;
    }

    @Override
    public @Nullable Batch next() {
      cancellation.check();
      Batch batch = source.next();
      rows.addAndGet(batch == null ? 0 : batch.count());
      return batch;
    }

    /** The rows so far out of the scan, then out of each operator. Any thread may ask. */
    public List<Long> operatorRows() {
      List<Long> counts = new ArrayList<>(upstream == null ? List.of() : upstream.operatorRows());
      counts.add(rows.get());
      return counts;
    }

    @Override
    public void close() {
      source.close();
    }
  }
}
