package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Call;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Literal;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds, inspects and rewrites expression messages. */
public final class Expressions {
  private Expressions() {}

  public static Expression column(int index, DataType type) {
    return typed(type).setColumn(index).build();
  }

  /** A reference to each column of an input. */
  public static List<Expression> columns(List<DataType> types) {
    return IntStream.range(0, types.size()).mapToObj(i -> column(i, types.get(i))).toList();
  }

  public static Expression parameter(int index, DataType type) {
    return typed(type).setParameter(index).build();
  }

  /** The value is as {@link Vector#set} takes it. */
  public static Expression literal(@Nullable Object value, DataType type) {
    Vector vector = Vector.of(type, 1);
    vector.set(0, value);
    return typed(type).setLiteral(Literals.encode(vector)).build();
  }

  public static Expression bigint(long value) {
    return literal(value, DataType.BIGINT);
  }

  public static Expression text(String value) {
    return literal(value, DataType.VARCHAR);
  }

  public static Expression call(String function, DataType type, Expression... arguments) {
    return call(function, type, List.of(arguments));
  }

  public static Expression call(String function, DataType type, List<Expression> arguments) {
    Call.Builder call = Call.newBuilder().setFunction(function).addAllArguments(arguments);
    return typed(type).setCall(call).build();
  }

  /** The conjunction of one or more conditions. */
  public static Expression and(List<Expression> conditions) {
    return conditions.size() == 1 ? conditions.get(0) : call("and", DataType.BOOLEAN, conditions);
  }

  public static List<Expression> conjuncts(Expression condition) {
    return condition.getCall().getFunction().equals("and")
        ? condition.getCall().getArgumentsList().stream()
            .flatMap(c -> conjuncts(c).stream())
            .toList()
        : List.of(condition);
  }

  /** The expression itself if it has that type already. */
  public static Expression cast(Expression expression, DataType type) {
    if (typeOf(expression).equals(type)) {
      return expression;
    }
    return isNull(expression) ? literal(null, type) : call("cast", type, expression);
  }

  public static boolean isNull(Expression expression) {
    return expression.hasLiteral()
        && expression.getLiteral().getValueCase() == Literal.ValueCase.VALUE_NOT_SET;
  }

  public static DataType typeOf(Expression expression) {
    return DataType.fromWire(expression.getType());
  }

  /** Whether the expression or any part of it passes a test. */
  public static boolean anyPart(Expression expression, Predicate<Expression> test) {
    if (test.test(expression)) {
      return true;
    }
    for (Expression argument : expression.getCall().getArgumentsList()) {
      if (anyPart(argument, test)) {
        return true;
      }
    }
    return false;
  }

  /** Replaces every column, parameter and literal by what the function makes of it. */
  public static Expression mapLeaves(Expression expression, UnaryOperator<Expression> function) {
    if (!expression.hasCall()) {
      return function.apply(expression);
    }
    Call.Builder call = Call.newBuilder().setFunction(expression.getCall().getFunction());
    for (Expression argument : expression.getCall().getArgumentsList()) {
      call.addArguments(mapLeaves(argument, function));
    }
    return Expression.newBuilder().setType(expression.getType()).setCall(call).build();
  }

  private static Expression.Builder typed(DataType type) {
    return Expression.newBuilder().setType(type.toWire());
  }
}
