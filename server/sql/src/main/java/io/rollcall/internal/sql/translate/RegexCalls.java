package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.executor.expression.Expressions.text;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;

/** The functions with regular expressions. */
final class RegexCalls {
  private static final Expression NO_TEXT = text("");
  private static final Expression FIRST = bigint(1);

  private RegexCalls() {}

  static Optional<Expression> translate(RexCall rex, Translator translator) {
    return Optional.ofNullable(
        switch (rex.getOperator().getName()) {
          case "REGEXP_LIKE", "RLIKE" ->
              call("regexp_like", DataType.BOOLEAN, translator.operands(rex), NO_TEXT);
          case "SIMILAR TO" -> call("similar", DataType.BOOLEAN, translator.operands(rex), NO_TEXT);
          case "REGEXP_EXTRACT" ->
              call("regexp_extract", DataType.VARCHAR, translator.operands(rex), FIRST, FIRST);
          case "REGEXP_REPLACE" ->
              call("regexp_replace", DataType.VARCHAR, translator.operands(rex), NO_TEXT, NO_TEXT);
          default -> null;
        });
  }

  /** The defaults stand for the arguments after the text and the pattern, and give their types. */
  private static Expression call(
      String function, DataType type, List<Expression> operands, Expression... defaults) {
    List<Expression> arguments = new ArrayList<>(List.of(NO_TEXT, NO_TEXT));
    arguments.addAll(List.of(defaults));
    for (int i = 0; i < operands.size(); i++) {
      arguments.set(i, Operands.cast(operands.get(i), Expressions.typeOf(arguments.get(i))));
    }
    return Expressions.call(function, type, arguments);
  }
}
