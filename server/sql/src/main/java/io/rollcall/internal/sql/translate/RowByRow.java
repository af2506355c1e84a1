package io.rollcall.internal.sql.translate;

import io.rollcall.internal.executor.expression.CallSite;
import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.ScalarFunction;
import io.rollcall.internal.executor.expression.Texts;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes a function one row at a time, and looks for cancellation before each. */
final class RowByRow implements Evaluator {
  private final CallSite site;
  private final Step step;
  private final Vector out;

  interface Step {
    void compute(List<Vector> in, int row, Vector out);
  }

  RowByRow(CallSite site, Step step) {
    this.site = site;
    this.step = step;
    out = Vector.of(site.type(), 0);
  }

  /** A function that is NULL if an argument is. Each run of the plan gets a body of its own. */
  static ScalarFunction strict(Supplier<Function<List<Object>, @Nullable Object>> bodies) {
    return site -> {
      Function<List<Object>, @Nullable Object> body = bodies.get();
      return new RowByRow(
          site,
          (in, row, out) -> {
            List<Object> values = new ArrayList<>();
            in.forEach(column -> Optional.ofNullable(column.get(row)).ifPresent(values::add));
            out.set(row, values.size() == in.size() ? body.apply(values) : null);
          });
    };
  }

  static <T> Function<String, T> keepingLast(Function<String, T> compile) {
    Map<String, T> last = new HashMap<>();
    return template -> {
      if (!last.containsKey(template)) {
        last.clear();
      }
      return last.computeIfAbsent(template, compile);
    };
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
      site.checkpoint().run();
      step.compute(in, batch.rows()[i], out);
      Texts.checkSize(out.bytes() - given);
    }
    return out;
  }
}
