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
import java.util.List;

/** Brings operands to the types that the executor's functions take. */
public final class Operands {
  private Operands() {}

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

  static List<Expression> castAll(List<Expression> operands, DataType type) {
    return operands.stream().map(operand -> cast(operand, type)).toList();
  }

  static DataType commonType(List<Expression> operands) {
    return operands.stream()
        .filter(operand -> !Expressions.isNull(operand))
        .map(Expressions::typeOf)
        .reduce(Operands::commonType)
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
            ? operands.stream().map(each -> asDecimal(each, common)).toList()
            : castAll(operands, common));
  }

  /** The operand as a DECIMAL that holds it exactly or, if it is no exact number, as another. */
  static Expression asDecimal(Expression operand, DataType otherwise) {
    DataType type = typeOf(operand);
    if (type.kind() == Kind.DECIMAL) {
      return operand;
    }
    return cast(
        operand, type.kind().isInteger() ? DataType.decimal(type.integerDigits(), 0) : otherwise);
  }

  /** Arithmetic whose result has the given type. */
  public static Expression arithmetic(
      String operation, DataType result, Expression left, Expression right) {
    if (result.kind() == Kind.DECIMAL) {
      return call(operation, result, asDecimal(left, result), asDecimal(right, result));
    }
    // The remainder of a BIGINT by an INTEGER is an INTEGER, and an interval times 1.5 an interval.
    List<Expression> operands = List.of(left, right);
    DataType working =
        operands.stream()
            .map(Expressions::typeOf)
            .filter(type -> type.kind().isNumeric())
            .reduce(result, DataType::widen);
    return cast(call(operation, working, castAll(operands, working)), result);
  }

  /** The statement's time zone, as the last argument of a function that is declared with one. */
  static Expression zone() {
    return Expressions.text("UTC");
  }

  public static Expression not(Expression condition) {
    return call("not", DataType.BOOLEAN, cast(condition, DataType.BOOLEAN));
  }

  public static Expression isNull(Expression operand) {
    return call("is_null", DataType.BOOLEAN, operand);
  }

  public static Expression orElse(Expression operand, Object otherwise) {
    return call(
        "coalesce", typeOf(operand), operand, Expressions.literal(otherwise, typeOf(operand)));
  }
}
