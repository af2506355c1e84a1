package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.text;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.VARCHAR;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** One call of a function on text. */
final class TextCalls {
  private final RexCall rex;
  private final Translator translator;

  private TextCalls(RexCall rex, Translator translator) {
    this.rex = rex;
    this.translator = translator;
  }

  static Optional<Expression> translate(RexCall rex, Translator translator) {
    boolean binary =
        rex.operands.stream().anyMatch(operand -> SqlTypeUtil.isBinary(operand.getType()));
    return binary
        ? Optional.empty()
        : Optional.ofNullable(new TextCalls(rex, translator).translate());
  }

  private @Nullable Expression translate() {
    String name = rex.getOperator().getName().toLowerCase(Locale.ROOT);
    int count = rex.operands.size();
    return switch (name) {
      case "upper", "lower", "reverse" -> call(name, VARCHAR, textAt(0));
      case "char_length" -> call("length", INTEGER, textAt(0));
      case "||" -> call("concat", VARCHAR, textAt(0), textAt(1));
      case "concat" ->
          IntStream.range(0, count)
              .mapToObj(i -> Operands.orElse(textAt(i), ""))
              .reduce(TextCalls::concat)
              .orElseThrow();
      case "left", "right", "repeat" -> call(name, VARCHAR, textAt(0), numberAt(1));
      case "substring", "substr" ->
          call(
              "substring",
              VARCHAR,
              textAt(0),
              numberAt(1),
              count == 3 ? numberAt(2) : Expressions.bigint(Long.MAX_VALUE));
      case "concat_ws" -> concatWithSeparator();
      case "overlay" -> overlay();
      case "replace" -> call(name, VARCHAR, textAt(0), textAt(1), textAt(2));
      case "split_part" -> call(name, VARCHAR, textAt(0), textAt(1), numberAt(2));
      case "lpad", "rpad" -> call(name, VARCHAR, textAt(0), numberAt(1), textOr(2, " "));
      case "ltrim", "rtrim" -> call(name, VARCHAR, textAt(0), textOr(1, " "));
      case "btrim" -> trim("BOTH", textAt(0), textOr(1, " "));
      case "trim" ->
          trim(String.valueOf(((RexLiteral) rex.operands.get(0)).getValue()), textAt(2), textAt(1));
      case "position", "locate" ->
          count == 2 ? call("position", INTEGER, textAt(1), textAt(0)) : null;
      case "starts_with", "ends_with" -> call(name, BOOLEAN, textAt(0), textAt(1));
      case RootScope.NODE_LABEL -> nodeLabel(textAt(0), textAt(1));
      case "like" -> call("like", BOOLEAN, textAt(0), textAt(1), textOr(2, ""));
      case "ilike" ->
          call("like", BOOLEAN, lower(textAt(0)), lower(textAt(1)), lower(textOr(2, "")));
      default -> null;
    };
  }

  /** Puts the separator before each value that is not NULL, and cuts the first one off. */
  private Expression concatWithSeparator() {
    Expression all =
        IntStream.range(1, rex.operands.size())
            .mapToObj(i -> Operands.orElse(concat(textAt(0), textAt(i)), ""))
            .reduce(text(""), TextCalls::concat);
    return from(all, plus(call("length", INTEGER, textAt(0)), Expressions.bigint(1)));
  }

  private Expression overlay() {
    Expression replaced =
        rex.operands.size() == 4 ? numberAt(3) : call("length", INTEGER, textAt(1));
    Expression before =
        call(
            "substring",
            VARCHAR,
            textAt(0),
            Expressions.bigint(1),
            plus(numberAt(2), Expressions.bigint(-1)));
    return concat(concat(before, textAt(1)), from(textAt(0), plus(numberAt(2), replaced)));
  }

  private static Expression concat(Expression left, Expression right) {
    return call("concat", VARCHAR, left, right);
  }

  private static Expression from(Expression value, Expression start) {
    return call("substring", VARCHAR, value, start, Expressions.bigint(Long.MAX_VALUE));
  }

  private static Expression plus(Expression left, Expression right) {
    return Operands.arithmetic("add", BIGINT, left, right);
  }

  private static Expression nodeLabel(Expression nodeId, Expression name) {
    if (Expressions.anyPart(name, Expression::hasColumn) || !RootScope.isPushable(name)) {
      throw ErrorCode.UNSUPPORTED.error(
          "The name of a label must be a constant, as in node_label(node_id, 'version').");
    }
    return call(RootScope.NODE_LABEL, VARCHAR, nodeId, name);
  }

  private static Expression trim(String side, Expression value, Expression characters) {
    Expression start = side.equals("TRAILING") ? value : call("ltrim", VARCHAR, value, characters);
    return side.equals("LEADING") ? start : call("rtrim", VARCHAR, start, characters);
  }

  private static Expression lower(Expression value) {
    return call("lower", VARCHAR, value);
  }

  private Expression textAt(int index) {
    return Operands.cast(translator.translate(rex.operands.get(index)), VARCHAR);
  }

  private Expression textOr(int index, String otherwise) {
    return index < rex.operands.size() ? textAt(index) : text(otherwise);
  }

  private Expression numberAt(int index) {
    return Operands.cast(translator.translate(rex.operands.get(index)), BIGINT);
  }
}
