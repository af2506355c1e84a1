package io.rollcall.tck.kernels;

import io.rollcall.internal.executor.Pipeline;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.node.internal.table.ClassFields;
import io.rollcall.node.internal.table.LogTable;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import io.rollcall.tck.bench.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What all the benchmarks share: their settings, and the workload's rows in both forms. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Kernels.ROWS)
@Warmup(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 8, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
    value = 1,
    jvmArgs = {"-Xms1g", "-Xmx1g"})
public abstract class Kernels {
  static final int ROWS = 1_000_000;
  static final int ID = 0;
  static final int SHARD = 1;
  static final int TS = 2;
  static final int ENDPOINT = 3;
  static final int STATUS = 4;
  static final int USER_ID = 5;
  static final int LATENCY = 6;
  static final int BYTES = 7;

  final TableLayout shape = new TableLayout("app", "requests", "", ClassFields.of(Request.class));
  final List<Request> records = new ArrayList<>();
  final LogTable log = new LogTable(shape, ROWS);

  Kernels() {
    LongStream.range(0, ROWS).mapToObj(Request::number).forEach(records::add);
    records.forEach(log::append);
  }

  /** Runs operators over some columns of a table, and returns the number of rows that come out. */
  static long run(NodeTable table, int[] columns, Operator... operators) {
    ScanContext context = new ScanContext(new MemoryBudget(256 << 20, ""));
    Pipeline pipeline =
        Pipeline.check(types(table, columns), List.of(operators), ExpressionCompiler.STANDARD);
    long rows = 0;
    try (BatchSource run =
        pipeline.open(table.scan(columns, context), context.budget(), context.cancellation())) {
      for (Batch batch = run.next(); batch != null; batch = run.next()) {
        rows += batch.count();
      }
    }
    return rows;
  }

  static List<DataType> types(NodeTable table, int[] columns) {
    return IntStream.of(columns).mapToObj(c -> table.spec().columns().get(c).type()).toList();
  }

  static int[] columns(int... positions) {
    return positions;
  }
}
