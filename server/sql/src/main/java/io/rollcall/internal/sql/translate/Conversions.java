package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.typeOf;

import io.rollcall.internal.executor.expression.Casts;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.Expression;
import java.time.Instant;
import java.util.List;

/** Casts, and the type in which two values meet. */
public final class Conversions {
  private Conversions() {}

  /** A cast, done at once if the operand is a literal that it succeeds on. */
  public static Expression cast(Expression operand, DataType type) {
    if (!Expressions.isNull(operand) && !Casts.exists(typeOf(operand).kind(), type.kind())) {
      throw ErrorCode.TYPE_MISMATCH.error("%s cannot be cast to %s.", typeOf(operand), type);
    }
    Expression cast = Expressions.cast(operand, type);
    if (!operand.hasLiteral() || cast.hasLiteral()) {
      return cast;
    }
    try {
      return Expressions.literal(ExpressionCompiler.STANDARD.constant(cast), type);
    } catch (RollcallException onlyIfEvaluated) {
      return cast;
    }
  }

  static DataType commonType(List<Expression> operands) {
    return operands.stream()
        .filter(operand -> !Expressions.isNull(operand))
        .map(Expressions::typeOf)
        .reduce(Conversions::commonType)
        .orElse(typeOf(operands.get(0)));
  }

  private static DataType commonType(DataType left, DataType right) {
    if (left.kind().isNumeric() && right.kind().isNumeric()) {
      return left.widen(right);
    }
    if (left.kind() == Kind.VARCHAR
        || (left.kind() == Kind.DATE && right.kind() == Kind.TIMESTAMP)) {
      return right;
    }
    return left;
  }

  /** Exact numbers that no one DECIMAL can hold are compared each in its own. */
  public static Expression compare(String comparison, Expression left, Expression right) {
    List<Expression> operands = List.of(left, right);
    DataType common = commonType(operands);
    boolean tooWide =
        common.kind() == Kind.DECIMAL
            && operands.stream()
                .anyMatch(each -> typeOf(each).integerDigits() > common.integerDigits());
    return call(
        comparison,
        DataType.BOOLEAN,
        tooWide
            ? operands.stream().map(each -> Operands.asDecimal(each, common)).toList()
            : Operands.castAll(operands, common));
  }

  /** A call whose parameters have become literals. A cast is done, so that engines can prune. */
  public static Expression bound(Expression call, Instant now) {
    return call.getCall().getFunction().equals("cast")
        ? cast(call.getCall().getArguments(0), typeOf(call))
        : call;
  }

  /** The statement's time zone, as the last argument of a function that is declared with one. */
  static Expression zone() {
    return Expressions.text(PlanningZone.current().getId());
  }
}
