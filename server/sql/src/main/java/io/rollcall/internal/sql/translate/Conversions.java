package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.typeOf;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.DATE;
import static io.rollcall.internal.protocol.DataType.INTERVAL;
import static io.rollcall.internal.protocol.DataType.LOCAL_TIMESTAMP;
import static io.rollcall.internal.protocol.DataType.TIME;
import static io.rollcall.internal.protocol.DataType.TIMESTAMPTZ;

import io.rollcall.internal.executor.expression.Casts;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.expression.NumberTypes;
import io.rollcall.internal.executor.time.TimeText;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Literal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Casts, and the type in which two values meet. */
public final class Conversions {
  /** Each converts to the later ones by itself. */
  private static final List<DataType> POINTS_IN_TIME = List.of(DATE, LOCAL_TIMESTAMP, TIMESTAMPTZ);

  private static final Map<String, String> MIRRORED =
      Map.of("lt", "gt", "gt", "lt", "le", "ge", "ge", "le");

  private static final int LONGEST_SHARED_SCALE = 9;

  private Conversions() {}

  /** A cast in the session's zone, done at once if the operand is a literal that it succeeds on. */
  public static Expression cast(Expression operand, DataType type) {
    return typeOf(operand).equals(type) ? operand : cast(operand, type, PlanningZone.current());
  }

  static Expression cast(Expression operand, DataType type, Zone zone) {
    return converted(operand, type, zone, false);
  }

  static Expression tryCast(Expression operand, DataType type) {
    return converted(operand, type, PlanningZone.current(), true);
  }

  private static Expression converted(
      Expression operand, DataType type, Zone zone, boolean lenient) {
    if (Expressions.isNull(operand) || typeOf(operand).equals(type)) {
      return Expressions.cast(operand, type);
    }
    if (!Casts.exists(typeOf(operand), type)) {
      throw ErrorCode.TYPE_MISMATCH.error("%s cannot be cast to %s.", typeOf(operand), type);
    }
    return folded(Casts.call(operand, type, zone, lenient));
  }

  /** A call whose parameters have become literals. A cast is done, so that engines can prune. */
  public static Expression bound(Expression call, Instant now) {
    if (!isCast(call)) {
      return call;
    }
    Expression value = call.getCall().getArguments(0);
    return value.getType().equals(call.getType()) ? value : folded(call, now.toEpochMilli());
  }

  private static boolean isCast(Expression call) {
    String function = call.getCall().getFunction();
    return function.endsWith("cast") || function.endsWith("convert");
  }

  /** The value of a call on literals. Any other call stays, and so does one that fails. */
  static Expression folded(Expression call) {
    return folded(call, null);
  }

  private static Expression folded(Expression call, @Nullable Long now) {
    List<Expression> arguments = call.getCall().getArgumentsList();
    if (!call.hasCall() || !arguments.stream().allMatch(Expression::hasLiteral)) {
      return call;
    }
    DataType type = typeOf(call);
    try {
      if (isCast(call)
          && type.kind().isTemporal()
          && typeOf(arguments.get(0)).isText()
          && !Expressions.isNull(arguments.get(0))) {
        Zone zone =
            arguments.size() == 1 ? Zone.UTC : Zone.read(arguments.get(1).getLiteral().getText());
        long value =
            TimeText.read(
                arguments.get(0).getLiteral().getText(), type, zone, new TimeText.Server(now));
        return call.toBuilder().setLiteral(Literal.newBuilder().setInteger(value)).build();
      }
      return Expressions.literal(ExpressionCompiler.STANDARD.constant(call), type);
    } catch (RollcallException onlyIfEvaluated) {
      return call;
    }
  }

  static DataType commonType(List<Expression> operands) {
    return operands.stream()
        .filter(operand -> !Expressions.isNull(operand))
        .map(Expressions::typeOf)
        .reduce((left, right) -> Objects.requireNonNullElse(commonType(left, right), left))
        .orElse(typeOf(operands.get(0)));
  }

  /** The type in which two values are compared, if there is one. Text gives way to any other. */
  public static @Nullable DataType commonType(DataType left, DataType right) {
    if (left.equals(right) || left.isText() || right.isText()) {
      return left.isText() ? right : left;
    } else if (left.kind().isNumeric() && right.kind().isNumeric()) {
      return left.widen(right);
    } else if (left.isArray() && right.isArray()) {
      DataType element = commonType(left.elementType(), right.elementType());
      return element == null ? null : DataType.arrayOf(element);
    } else if (POINTS_IN_TIME.contains(left) && POINTS_IN_TIME.contains(right)) {
      return POINTS_IN_TIME.indexOf(left) > POINTS_IN_TIME.indexOf(right) ? left : right;
    } else if (left.isJson() && right.isJson()) {
      return DataType.JSONB;
    }
    return List.of(TIME, INTERVAL).containsAll(List.of(left, right)) ? INTERVAL : null;
  }

  /** Exact numbers that no one DECIMAL can hold are compared each in its own. */
  public static Expression compare(String comparison, Expression left, Expression right) {
    List<Expression> operands = List.of(left, right);
    DataType common = commonType(operands);
    boolean tooWide =
        common.kind() == Kind.DECIMAL
            && operands.stream()
                .anyMatch(each -> typeOf(each).integerDigits() > common.integerDigits());
    if (tooWide || wouldLengthen(left, right, common) || wouldLengthen(right, left, common)) {
      return call(
          comparison,
          BOOLEAN,
          operands.stream().map(each -> Operands.asDecimal(each, common)).toList());
    }
    List<Expression> cast = Operands.castAll(operands, common);
    if (common.equals(INTERVAL)
        && cast.stream().anyMatch(each -> each.getCall().getFunction().equals("elapsed"))) {
      return call(
          comparison, BOOLEAN, cast.stream().map(each -> TimeCalls.field(each, "SPAN")).toList());
    }
    String mirrored = MIRRORED.get(comparison);
    if (mirrored != null && isDateAgainstConstant(cast.get(0), cast.get(1))) {
      return asDates(comparison, cast.get(0), cast.get(1));
    }
    return mirrored != null && isDateAgainstConstant(cast.get(1), cast.get(0))
        ? asDates(mirrored, cast.get(1), cast.get(0))
        : call(comparison, BOOLEAN, cast);
  }

  /** A column that took on the long fraction of a mean would no longer fit a long in any row. */
  private static boolean wouldLengthen(Expression column, Expression constant, DataType common) {
    return common.scale() > LONGEST_SHARED_SCALE
        && NumberTypes.isExact(typeOf(column))
        && typeOf(column).scale() < common.scale()
        && Expressions.anyPart(column, Expression::hasColumn)
        && !Expressions.anyPart(constant, Expression::hasColumn);
  }

  private static boolean isDateAgainstConstant(Expression cast, Expression other) {
    return cast.getCall().getFunction().equals("cast")
        && typeOf(cast).equals(LOCAL_TIMESTAMP)
        && typeOf(cast.getCall().getArguments(0)).equals(DATE)
        && !Expressions.anyPart(other, Expression::hasColumn);
  }

  /** For day > current_date - INTERVAL '7 days', which then prunes by day and casts no column. */
  private static Expression asDates(String comparison, Expression cast, Expression timestamp) {
    Expression limit =
        comparison.equals("lt") || comparison.equals("ge")
            ? folded(call("ceil_time", LOCAL_TIMESTAMP, timestamp, Expressions.text("DAY")))
            : timestamp;
    return call(comparison, BOOLEAN, cast.getCall().getArguments(0), cast(limit, DATE));
  }

  /** The session's time zone, as the last argument of a function that is declared with one. */
  static Expression zone() {
    return Expressions.text(PlanningZone.current().toString());
  }
}
