package io.rollcall.internal.sql.translate;

import io.rollcall.internal.executor.expression.CallSite;
import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Vector;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes a function one row at a time, and looks for cancellation before each. */
final class RowByRow implements Evaluator {
  /** Computed text is made before any budget sees it. */
  private static final long MAX_BYTES_PER_BATCH =
      Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 32);

  private final CallSite site;
  private final Cancellation cancellation;
  private final Step step;
  private final Vector out;

  interface Step {
    void compute(List<Vector> in, int row, Vector out);
  }

  RowByRow(CallSite site, Cancellation cancellation, Step step) {
    this.site = site;
    this.cancellation = cancellation;
    this.step = step;
    out = Vector.of(site.type(), 0);
  }

  /** A function of boxed values, which gives NULL if any of them is. */
  static Step strict(Function<List<Object>, @Nullable Object> function) {
    return (in, row, out) -> {
      List<Object> values = in.stream().flatMap(each -> Stream.ofNullable(each.get(row))).toList();
      out.set(row, values.size() < in.size() ? null : function.apply(values));
    };
  }

  static void checkSize(long bytes) {
    if (bytes > MAX_BYTES_PER_BATCH) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "A function would make more than the limit of %,d bytes of text at once.",
          MAX_BYTES_PER_BATCH);
    }
  }

  @Override
  public DataType type() {
    return site.type();
  }

  @Override
  public Vector evaluate(Batch batch) {
    List<Vector> in = site.arguments().stream().map(each -> each.evaluate(batch)).toList();
    long given = in.stream().mapToLong(Vector::bytes).sum();
    out.reset(batch.span());
    for (int i = 0; i < batch.count(); i++) {
      cancellation.check();
      step.compute(in, batch.rows()[i], out);
      checkSize(out.bytes() - given);
    }
    return out;
  }
}
