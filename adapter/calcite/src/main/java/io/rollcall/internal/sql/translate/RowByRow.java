package io.rollcall.internal.sql.translate;

import io.rollcall.internal.executor.expression.CallSite;
import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.Texts;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import java.util.List;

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
