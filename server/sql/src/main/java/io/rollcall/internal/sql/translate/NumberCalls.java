package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.typeOf;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;

/** Arithmetic and rounding. */
final class NumberCalls {
  private NumberCalls() {}

  static Optional<Expression> translate(RexCall rex, DataType type, Translator translator) {
    if (!type.kind().isNumeric()) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        switch (rex.getKind()) {
          case PLUS -> binary("add", type, translator.operands(rex));
          case MINUS -> binary("subtract", type, translator.operands(rex));
          case TIMES -> binary("multiply", type, translator.operands(rex));
          case DIVIDE -> binary("divide", type, translator.operands(rex));
          case MOD -> binary("modulo", type, translator.operands(rex));
          case MINUS_PREFIX ->
              call("negate", type, Operands.castAll(translator.operands(rex), type));
          case PLUS_PREFIX -> translator.operands(rex).get(0);
          default ->
              switch (rex.getOperator().getName()) {
                case "ABS" -> call("abs", type, Operands.castAll(translator.operands(rex), type));
                case "FLOOR" -> rounded("floor", type, translator.operands(rex));
                case "CEIL" -> rounded("ceil", type, translator.operands(rex));
                case "ROUND" -> rounded("round", type, translator.operands(rex));
                case "TRUNC", "TRUNCATE" -> rounded("truncate", type, translator.operands(rex));
                case "SIGN" -> sign(type, translator.operands(rex).get(0));
                case "POWER", "POW" -> ofDoubles("power", translator.operands(rex));
                case "SQRT", "CBRT", "EXP", "LN", "LOG10", "LOG2" ->
                    ofDoubles(
                        rex.getOperator().getName().toLowerCase(Locale.ROOT),
                        translator.operands(rex));
                case "WIDTH_BUCKET" -> bucket(translator.operands(rex));
                default -> null;
              };
        });
  }

  private static Expression binary(String operation, DataType type, List<Expression> operands) {
    return Operands.arithmetic(operation, type, operands.get(0), operands.get(1));
  }

  private static Expression ofDoubles(String function, List<Expression> operands) {
    return call(function, DataType.DOUBLE, Operands.castAll(operands, DataType.DOUBLE));
  }

  private static Expression sign(DataType type, Expression number) {
    return Operands.cast(ofDoubles("sign", List.of(number)), type);
  }

  private static Expression bucket(List<Expression> operands) {
    List<Expression> arguments =
        new ArrayList<>(Operands.castAll(operands.subList(0, 3), DataType.DOUBLE));
    arguments.add(Operands.cast(operands.get(3), DataType.INTEGER));
    return call("width_bucket", DataType.INTEGER, arguments);
  }

  private static Expression rounded(String function, DataType type, List<Expression> operands) {
    Expression number = operands.get(0);
    Expression digits =
        operands.size() == 1
            ? Expressions.bigint(0)
            : Operands.cast(operands.get(1), DataType.BIGINT);
    return call(
        function,
        type,
        typeOf(number).kind() == type.kind() ? number : Operands.cast(number, type),
        digits);
  }
}
