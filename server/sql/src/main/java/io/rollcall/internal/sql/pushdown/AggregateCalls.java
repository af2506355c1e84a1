package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.aggregate.AggregateFunction;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.translate.Operands;
import java.util.List;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;

/** Builds the executor's aggregate calls from Calcite's, for groups and for windows alike. */
final class AggregateCalls {
  private AggregateCalls() {}

  /** Adds the call's arguments to the columns. The result may still need a cast, or a default. */
  static AggregateCall.Builder of(
      SqlAggFunction function, List<Expression> arguments, DataType declared, Columns columns) {
    AggregateFunction ours = functionOf(function);
    List<Expression> typed = arguments(ours, arguments);
    DataType result =
        switch (ours) {
          case COUNT, APPROX_COUNT_DISTINCT -> DataType.BIGINT;
          case SUM, AVG -> numberType(ours, Expressions.typeOf(typed.get(0)), declared);
          case ARG_MIN, ARG_MAX -> Expressions.typeOf(typed.get(1));
          default -> Expressions.typeOf(typed.get(0));
        };
    return build(ours.wireName(), typed, result, columns);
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
    return Operands.cast(
        function.kind == SqlKind.SUM0 ? Operands.orElse(value, 0) : value, declared);
  }

  private static AggregateFunction functionOf(SqlAggFunction function) {
    if (function.getName().matches("APPROX_.*|\\$PERCENTILE_.*")) {
      return AggregateFunction.valueOf(function.getName().replace("$", ""));
    }
    return switch (function.kind) {
      case COUNT, REGR_COUNT -> AggregateFunction.COUNT;
      case SUM, SUM0 -> AggregateFunction.SUM;
      case ANY_VALUE -> AggregateFunction.MIN;
      case LISTAGG, STRING_AGG, GROUP_CONCAT -> AggregateFunction.STRING_AGG;
      case AVG,
          MIN,
          MAX,
          VAR_POP,
          VAR_SAMP,
          STDDEV_POP,
          STDDEV_SAMP,
          ARG_MIN,
          ARG_MAX,
          SINGLE_VALUE,
          MODE,
          BIT_AND,
          BIT_OR,
          BIT_XOR ->
          AggregateFunction.valueOf(function.kind.name());
      default ->
          throw ErrorCode.UNSUPPORTED.error(
              "Rollcall does not support the aggregate %s.", function.getName());
    };
  }

  private static List<Expression> arguments(AggregateFunction function, List<Expression> given) {
    return switch (function) {
      case VAR_POP, VAR_SAMP, STDDEV_POP, STDDEV_SAMP ->
          List.of(Operands.cast(given.get(0), DataType.DOUBLE));
      case SUM, AVG ->
          Expressions.typeOf(given.get(0)).kind().isNumeric()
              ? given
              : List.of(Operands.cast(given.get(0), DataType.DOUBLE));
      case APPROX_PERCENTILE ->
          given.stream().map(each -> Operands.cast(each, DataType.DOUBLE)).toList();
      case ARG_MIN, ARG_MAX -> List.of(given.get(1), given.get(0));
      case STRING_AGG ->
          List.of(
              Operands.cast(given.get(0), DataType.VARCHAR),
              given.size() > 1
                  ? Operands.cast(given.get(1), DataType.VARCHAR)
                  : Expressions.text(","));
      case PERCENTILE_CONT ->
          List.of(
              Operands.cast(given.get(0), DataType.DOUBLE),
              Operands.cast(given.get(1), DataType.DOUBLE),
              given.get(2));
      case PERCENTILE_DISC ->
          List.of(given.get(0), Operands.cast(given.get(1), DataType.DOUBLE), given.get(2));
      default -> given;
    };
  }

  private static DataType numberType(
      AggregateFunction function, DataType argument, DataType declared) {
    if (argument.kind() == Kind.DECIMAL) {
      return declared.kind() == Kind.DECIMAL
          ? declared
          : DataType.decimal(DataType.MAX_PRECISION, argument.scale());
    }
    return function == AggregateFunction.SUM && argument.kind().isInteger()
        ? DataType.BIGINT
        : DataType.DOUBLE;
  }
}
