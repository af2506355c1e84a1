package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.typeOf;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.List;

/** Brings operands to the types that the executor's functions take. */
public final class Operands {
  private Operands() {}

  /** A cast, done at once if the operand is a literal that it succeeds on. */
  public static Expression cast(Expression operand, DataType type) {
    return Conversions.cast(operand, type);
  }

  static List<Expression> castAll(List<Expression> operands, DataType type) {
    return operands.stream().map(operand -> cast(operand, type)).toList();
  }

  static DataType commonType(List<Expression> operands) {
    return Conversions.commonType(operands);
  }

  /** Exact numbers that no one DECIMAL can hold are compared each in its own. */
  public static Expression compare(String comparison, Expression left, Expression right) {
    return Conversions.compare(comparison, left, right);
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
