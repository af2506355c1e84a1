package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Declaration.listed;
import static io.rollcall.internal.executor.expression.Declaration.operation;

import io.rollcall.internal.executor.rows.RowOrder;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Logic and choices. SQL has a syntax for most, and Calcite works out their types. */
final class LogicFunctions {
  static final List<Declaration> DECLARED =
      List.of(
          operation("and", call -> new Connective(call, false)),
          operation("or", call -> new Connective(call, true)),
          operation("not", LogicFunctions::not),
          operation("is_null", NullTest::isNull),
          operation("is_not_distinct", LogicFunctions::same),
          operation("in", InList::new),
          operation("case", Choice::caseWhen),
          operation("coalesce", Choice::coalesce),
          operation("least", call -> new Extremum(call, -1)),
          operation("greatest", call -> new Extremum(call, 1)),
          function("num_nulls")
              .takes(LogicFunctions::anyValues)
              .gives(DataType.INTEGER)
              .described("How many of the arguments are NULL", "num_nulls(1, NULL)")
              .as((in, type) -> nulls(in)),
          function("num_nonnulls")
              .takes(LogicFunctions::anyValues)
              .gives(DataType.INTEGER)
              .described("How many of the arguments are not NULL", "num_nonnulls(1, NULL)")
              .as(
                  (in, type) ->
                      Expressions.call(
                          "subtract", type, Expressions.literal(in.size(), type), nulls(in))),
          listed("coalesce(NULL, 1)", "The first argument that is not NULL"),
          listed("greatest(1, 2)", "The largest argument, passing over NULLs"),
          listed("if(true, 1, 2)", "The second argument if the first is true, else the third"),
          listed("ifnull(NULL, 1)", "The first argument, or the second if that is NULL"),
          listed("least(1, 2)", "The smallest argument, passing over NULLs"),
          listed("nullif(1, 2)", "NULL if the arguments are equal, else the first"),
          listed("nvl(NULL, 1)", "The first argument, or the second if that is NULL"));

  private LogicFunctions() {}

  private static @Nullable List<DataType> anyValues(List<@Nullable DataType> given) {
    return given.isEmpty() ? null : Signature.asGiven(given);
  }

  private static Expression nulls(List<Expression> values) {
    return values.stream()
        .map(
            value ->
                Expressions.cast(
                    Expressions.call("is_null", DataType.BOOLEAN, value), DataType.INTEGER))
        .reduce((left, right) -> Expressions.call("add", DataType.INTEGER, left, right))
        .orElseThrow();
  }

  private static Evaluator not(CallSite call) {
    call.requireSignature(Kind.BOOLEAN, Kind.BOOLEAN);
    return call.argument(0) instanceof NullTest test
        ? test.negated(call)
        : call.strict(
            (in, rows, count, out) -> flip(Kernel.longs(in[0]), rows, count, Kernel.longs(out)));
  }

  private static void flip(long[] truths, int[] rows, int count, long[] out) {
    for (int i = 0; i < count; i++) {
      out[rows[i]] = 1 - truths[rows[i]];
    }
  }

  private static Evaluator same(CallSite call) {
    call.requireSignature(Kind.BOOLEAN, call.kind(0), call.kind(0));
    call.requireAll(call.argument(0).type());
    return call.perRowWithNulls(
        (in, row, out) -> Kernel.longs(out)[row] = RowOrder.same(in[0], row, in[1], row) ? 1 : 0);
  }
}
