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
import io.rollcall.internal.protocol.wire.Literal;
import java.util.Locale;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** One call on text that SQL writes in a syntax of its own. */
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
      case "overlay" -> overlay();
      case "trim" ->
          trim(String.valueOf(((RexLiteral) rex.operands.get(0)).getValue()), textAt(2), textAt(1));
      case "position" -> count == 2 ? call("position", INTEGER, textAt(1), textAt(0)) : null;
      case "rlike" -> call("regexp_like", BOOLEAN, textAt(0), textAt(1), text(""));
      case "similar to" -> call("similar_to", BOOLEAN, textAt(0), textAt(1), textOr(2, "\\"));
      case RootScope.NODE_LABEL -> nodeLabel(textAt(0), textAt(1));
      case "like" -> call("like", BOOLEAN, textAt(0), textAt(1), escape());
      case "ilike" ->
          call(
              "like",
              BOOLEAN,
              lower(textAt(0)),
              lower(textAt(1)),
              rex.operands.size() == 2 ? escape() : lower(escape()));
      default -> null;
    };
  }

  /** A backslash by default. Where the pattern holds none, having no escape lets it move freely. */
  private Expression escape() {
    Literal pattern = textAt(1).getLiteral();
    return textOr(2, (pattern.hasText() && !pattern.getText().contains("\\")) ? "" : "\\");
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
