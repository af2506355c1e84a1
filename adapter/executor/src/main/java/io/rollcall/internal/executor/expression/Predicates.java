package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.rows.RowOrder;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** NOT, and the tests that give true or false even for NULL. */
final class Predicates {
  private Predicates() {}

  static void register(Map<String, ScalarFunction> functions) {
    functions.put(
        "not",
        call -> {
          call.requireSignature(Kind.BOOLEAN, Kind.BOOLEAN);
          return call.perRow(
              (in, row, out) -> Kernel.longs(out)[row] = 1 - Kernel.longs(in[0])[row]);
        });
    functions.put(
        "is_null",
        call -> {
          call.requireSignature(Kind.BOOLEAN, call.kind(0));
          return new NullAware(call, (in, row) -> in[0].isNull(row));
        });
    functions.put(
        "is_not_distinct",
        call -> {
          call.requireSignature(Kind.BOOLEAN, call.kind(0), call.kind(0));
          call.requireAll(call.argument(0).type());
          return new NullAware(call, (in, row) -> RowOrder.same(in[0], row, in[1], row));
        });
  }

  private interface RowTest {
    boolean test(Vector[] in, int row);
  }

  private static final class NullAware implements Evaluator {
    private final List<Evaluator> arguments;
    private final RowTest test;
    private final LongVector out = new LongVector(DataType.BOOLEAN, 0);

    NullAware(CallSite call, RowTest test) {
      arguments = call.arguments();
      this.test = test;
    }

    @Override
    public DataType type() {
      return DataType.BOOLEAN;
    }

    @Override
    public Vector evaluate(Batch batch) {
      Vector[] in = new Vector[arguments.size()];
      Arrays.setAll(in, a -> arguments.get(a).evaluate(batch));
      out.reset(batch.span());
      for (int i = 0; i < batch.count(); i++) {
        int row = batch.rows()[i];
        out.values()[row] = test.test(in, row) ? 1 : 0;
      }
      return out;
    }
  }
}
