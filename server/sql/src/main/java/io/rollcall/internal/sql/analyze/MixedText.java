package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.expression.NumberTypes;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.text.Positions;
import io.rollcall.internal.sql.translate.Operands;
import io.rollcall.internal.sql.translate.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/**
 * Text among the values that one result may take, beside numbers, times or truth values. Calcite
 * would make them all text, and then '9' is the largest. As in PostgreSQL, a quoted literal or a
 * parameter takes the type of the others, and any other text is refused.
 */
final class MixedText {
  private static final int PARAMETER_SCALE = 9;

  private final Validator validator;
  private final SqlValidatorScope scope;

  private record Choice(SqlNode value, Consumer<SqlNode> replace) {}

  MixedText(Validator validator, SqlValidatorScope scope) {
    this.validator = validator;
    this.scope = scope;
  }

  /** For CASE, which COALESCE has become, and the functions that give one of their arguments. */
  void settleChoices(SqlCall call) {
    widenNullif(call);
    List<Choice> choices = choicesOf(call);
    RelDataType other =
        choices.stream()
            .filter(choice -> !validator.isUnbound(asWritten(choice.value)))
            .map(choice -> validator.deriveType(scope, choice.value))
            .filter(MixedText::givesItsType)
            .reduce(
                (left, right) ->
                    Objects.requireNonNullElse(
                        validator.getTypeFactory().leastRestrictive(List.of(left, right)), left))
            .orElse(null);
    for (Choice choice : choices) {
      if (other != null && validator.isUnbound(asWritten(choice.value))) {
        validator.assume(asWritten(choice.value), Types.fromCalcite(other));
      }
      RelDataType own = validator.deriveType(scope, choice.value);
      if (other != null && SqlTypeUtil.isCharacter(own)) {
        choice.replace.accept(
            KnownType.cast(choice.value, Types.fromCalcite(typeBeside(other, choice.value))));
      } else if (other != null
          && Types.mixesByOurRules(other)
          && !Types.fromCalcite(own).equals(Types.fromCalcite(other))
          && (Types.mixesByOurRules(own) || SqlTypeUtil.isNull(own))) {
        choice.replace.accept(KnownType.cast(choice.value, Types.fromCalcite(other)));
      }
    }
  }

  /** NULLIF has become a CASE. As in PostgreSQL, n / nullif(d, 0.0) is no division of integers. */
  private void widenNullif(SqlCall call) {
    if (call instanceof SqlCase choice
        && choice.getWhenOperands().get(0) instanceof SqlCall test
        && test.getKind() == SqlKind.EQUALS
        && test.getParserPosition().equals(choice.getParserPosition())
        && SqlUtil.isNullLiteral(choice.getThenOperands().get(0), false)
        && test.getOperandList().stream().noneMatch(validator::isUnbound)) {
      RelDataType value = validator.deriveType(scope, test.operand(0));
      RelDataType other = validator.deriveType(scope, test.operand(1));
      boolean widens =
          SqlTypeUtil.isExactNumeric(value)
              && (SqlTypeUtil.isApproximateNumeric(other)
                  || (SqlTypeUtil.isIntType(value) && SqlTypeUtil.isDecimal(other)));
      if (widens) {
        DataType wider =
            SqlTypeUtil.isDecimal(other)
                ? NumberTypes.asDecimal(Types.fromCalcite(value))
                : DataType.DOUBLE;
        choice.setOperand(
            3, KnownType.cast(Objects.requireNonNull(choice.getElseOperand()), wider));
      }
    }
  }

  /** For a set operator whose two sides are valid. */
  void settleColumns(SqlNode side, SqlNode otherSide) {
    List<RelDataType> own = validator.columnTypes(side);
    List<RelDataType> others = validator.columnTypes(otherSide);
    for (int c = 0; c < Math.min(own.size(), others.size()); c++) {
      RelDataType other = others.get(c);
      if (SqlTypeUtil.isCharacter(own.get(c)) && givesItsType(other)) {
        List<RelDataType> types =
            valuesOf(side, c).stream().map(value -> typeBeside(other, value)).toList();
        RelDataType widest = validator.getTypeFactory().leastRestrictive(types);
        validator.getTypeCoercion().rowTypeCoercion(scope, side, c, Objects.requireNonNull(widest));
      }
    }
  }

  static boolean givesItsType(RelDataType type) {
    return SqlTypeUtil.isNumeric(type)
        || Types.mixesByOurRules(type)
        || SqlTypeUtil.isBoolean(type);
  }

  private static List<Choice> choicesOf(SqlCall call) {
    if (call instanceof SqlCase branches) {
      SqlNodeList results = branches.getThenOperands();
      List<Choice> choices = new ArrayList<>(operands(call, IntStream.of(3)));
      IntStream.range(0, results.size())
          .forEach(i -> choices.add(new Choice(results.get(i), value -> results.set(i, value))));
      return choices;
    }
    int count = call.operandCount();
    return switch (call.getOperator() instanceof SqlFunction f ? Names.fold(f.getName()) : "") {
      case "greatest", "least", "ifnull", "nvl" -> operands(call, IntStream.range(0, count));
      case "if" -> operands(call, IntStream.range(1, count));
      case "lag", "lead" -> operands(call, count == 3 ? IntStream.of(0, 2) : IntStream.empty());
      default -> List.of();
    };
  }

  private static List<Choice> operands(SqlCall call, IntStream positions) {
    return positions
        .mapToObj(i -> new Choice(call.operand(i), value -> call.setOperand(i, value)))
        .toList();
  }

  private static List<SqlNode> valuesOf(SqlNode query, int column) {
    if (query instanceof SqlSelect select) {
      return List.of(SqlUtil.stripAs(select.getSelectList().get(column)));
    }
    if (query instanceof SqlWith with) {
      return valuesOf(with.body, column);
    }
    if (query.getKind() == SqlKind.ROW) {
      return List.of(((SqlCall) query).<SqlNode>operand(column));
    }
    return query.getKind() == SqlKind.VALUES || query.isA(SqlKind.SET_QUERY)
        ? ((SqlCall) query)
            .getOperandList().stream().flatMap(part -> valuesOf(part, column).stream()).toList()
        : List.of(query);
  }

  private RelDataType typeBeside(RelDataType other, SqlNode value) {
    SqlNode bare = asWritten(value);
    DataType wanted = Types.fromCalcite(other);
    DataType type =
        bare instanceof SqlCharStringLiteral literal
            ? typeOf(literal.getValueAs(String.class), wanted)
            : bare instanceof SqlDynamicParam || SqlUtil.isNullLiteral(bare, false)
                ? withRoom(wanted)
                : null;
    if (type == null) {
      throw Positions.error(
          ErrorCode.TYPE_MISMATCH,
          "Text cannot be mixed with " + wanted + "; cast one of them",
          value.getParserPosition());
    }
    return Types.toCalcite(type, validator.getTypeFactory());
  }

  /** Without the casts that Calcite has added, which have the place of their operand. */
  private static SqlNode asWritten(SqlNode value) {
    return value instanceof SqlCall cast
            && (cast.getKind() == SqlKind.CAST_NOT_NULL
                || (cast.getKind() == SqlKind.CAST
                    && cast.getParserPosition().equals(cast.operand(0).getParserPosition())))
        ? asWritten(cast.operand(0))
        : value;
  }

  private static DataType withRoom(DataType type) {
    return type.kind() == Kind.DECIMAL
        ? DataType.decimal(DataType.MAX_PRECISION, Math.max(PARAMETER_SCALE, type.scale()))
        : type;
  }

  /** Null if the text is no such value. A number keeps all its digits. */
  private static @Nullable DataType typeOf(String text, DataType wanted) {
    if (wanted.kind() != Kind.DECIMAL
        && Operands.cast(Expressions.text(text), wanted).hasLiteral()) {
      return wanted;
    }
    return wanted.kind().isNumeric() ? TimeArithmetic.digitsOf(text) : null;
  }
}
