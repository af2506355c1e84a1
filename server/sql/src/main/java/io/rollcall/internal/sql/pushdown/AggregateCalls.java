package io.rollcall.internal.sql.pushdown;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.aggregate.AggregateDeclaration;
import io.rollcall.internal.executor.aggregate.AggregateFunction;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.translate.DeclaredAggregate;
import io.rollcall.internal.sql.translate.Operands;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlAggFunction;
import org.jspecify.annotations.Nullable;

/** Builds the executor's aggregate calls from Calcite's, for groups and for windows alike. */
final class AggregateCalls {
  private AggregateCalls() {}

  /** Adds the call's arguments to the columns. The result may still need a cast, or a default. */
  static AggregateCall.Builder of(
      SqlAggFunction function, List<Expression> arguments, DataType declared, Columns columns) {
    AggregateFunction ours = DeclaredAggregate.functionOf(function);
    AggregateDeclaration declaration = ours.declaration();
    List<Expression> given = declaration.arranged(arguments);
    List<@Nullable DataType> types = new ArrayList<>();
    given.forEach(
        each -> types.add(Expressions.typeOf(each).isText() ? null : Expressions.typeOf(each)));
    List<DataType> wanted = requireNonNull(declaration.accept(types));
    List<Expression> typed =
        IntStream.range(0, given.size())
            .mapToObj(i -> Operands.cast(given.get(i), wanted.get(i)))
            .toList();
    return build(ours.wireName(), typed, requireNonNull(declaration.computedFrom(wanted)), columns);
  }

  static AggregateCall.Builder build(
      String function, List<Expression> arguments, DataType result, Columns columns) {
    AggregateCall.Builder call =
        AggregateCall.newBuilder().setFunction(function).setResultType(result.toWire());
    arguments.forEach(
        argument ->
            call.addInputs(columns.positionOf(argument)).addArgumentTypes(argument.getType()));
    return call;
  }

  /** The value that Calcite means by the call, given the executor's. */
  static Expression finish(SqlAggFunction function, Expression value, DataType declared) {
    return Operands.cast(value, declared);
  }
}
