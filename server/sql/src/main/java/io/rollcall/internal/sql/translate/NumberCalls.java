package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Expressions.call;

import io.rollcall.internal.executor.expression.Declaration;
import io.rollcall.internal.executor.expression.NumberTypes;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.jspecify.annotations.Nullable;

/** The operators of arithmetic on numbers. */
final class NumberCalls {
  /** Calcite would give a remainder the type of its divisor. */
  static final Declaration MOD =
      Declaration.function("mod")
          .takes(
              given ->
                  given.size() == 2
                      ? List.of(
                          numberBeside(given.get(0), given.get(1)),
                          numberBeside(given.get(1), given.get(0)))
                      : null)
          .gives((types, literals) -> types.get(0).widen(types.get(1)))
          .described("The remainder", "mod(7, 2)")
          .as((in, type) -> binary("modulo", type, in));

  private NumberCalls() {}

  private static DataType numberBeside(@Nullable DataType given, @Nullable DataType other) {
    return NumberTypes.numberFor(given == null ? other : given);
  }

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

          case MINUS_PREFIX ->
              call("negate", type, Operands.castAll(translator.operands(rex), type));
          case PLUS_PREFIX -> translator.operands(rex).get(0);
          default -> null;
        });
  }

  private static Expression binary(String operation, DataType type, List<Expression> operands) {
    return Operands.arithmetic(operation, type, operands.get(0), operands.get(1));
  }
}
