package io.rollcall.internal.executor;

import io.rollcall.internal.executor.aggregate.AggregateFunction;
import io.rollcall.internal.executor.aggregate.RunningCall;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.executor.operator.AggregateOperator;
import io.rollcall.internal.executor.operator.ExpressionOperator;
import io.rollcall.internal.executor.operator.LeadersOperator;
import io.rollcall.internal.executor.operator.LimitOperator;
import io.rollcall.internal.executor.operator.Resources;
import io.rollcall.internal.executor.operator.SortOperator;
import io.rollcall.internal.executor.operator.UnnestOperator;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.wire.Aggregate;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Leaders;
import io.rollcall.internal.protocol.wire.Limit;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.Sort;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** An operator that has been checked against the types of its input. */
record Stage(List<DataType> outputTypes, BiFunction<BatchSource, Resources, BatchSource> opener) {
  /** The expressions' first few bytes, that many, are not counted. */
  static Stage check(
      Operator operator, List<DataType> input, ExpressionCompiler compiler, int freeBytes) {
    return switch (operator.getKindCase()) {
      case FILTER, PROJECT -> {
        // Only checks: a run compiles them again, within its budget.
        compile(
            operator,
            input,
            compiler,
            new Workspace(new MemoryBudget(Long.MAX_VALUE, ""), () -> {}));
        yield new Stage(
            Operators.outputTypes(operator, input),
            (source, resources) -> {
              Workspace workspace =
                  new Workspace(resources.budget(), resources.cancellation()::check, freeBytes);
              return new ExpressionOperator(
                  source, workspace, () -> compile(operator, input, compiler, workspace));
            });
      }
      case AGGREGATE -> {
        Aggregate aggregate = operator.getAggregate();
        List<DataType> output = Operators.outputTypes(checked(aggregate, input), input);
        yield new Stage(
            output,
            (source, resources) -> new AggregateOperator(source, aggregate, output, resources));
      }
      case SORT -> {
        Sort sort = operator.getSort();
        sort.getKeysList().forEach(key -> typeAt(key.getColumn(), input));
        long limit = sort.hasLimit() ? rowCount(sort.getLimit(), compiler) : Long.MAX_VALUE;
        yield new Stage(
            input, (source, resources) -> new SortOperator(source, input, sort, limit, resources));
      }
      case LEADERS -> {
        Leaders leaders = operator.getLeaders();
        leaders.getPartitionList().forEach(key -> typeAt(key, input));
        leaders.getOrderList().forEach(key -> typeAt(key.getColumn(), input));
        // It may be a parameter, and any count that a row's number is compared with.
        long count = compiler.constant(leaders.getCount()) instanceof Long given ? given : 0;
        yield new Stage(
            input,
            (source, resources) ->
                new LeadersOperator(source, input, leaders, Math.max(1, count), resources));
      }
      case UNNEST -> {
        if (!typeAt(operator.getUnnest().getArray(), input).isArray()) {
          throw ErrorCode.MALFORMED_MESSAGE.error("The column to unnest is no array.");
        }
        List<DataType> output = Operators.outputTypes(operator, input);
        yield new Stage(
            output,
            (source, resources) ->
                new UnnestOperator(source, operator.getUnnest(), output, resources));
      }
      case LIMIT -> {
        Limit limit = operator.getLimit();
        long offset = limit.hasOffset() ? rowCount(limit.getOffset(), compiler) : 0;
        long count = limit.hasCount() ? rowCount(limit.getCount(), compiler) : Long.MAX_VALUE;
        yield new Stage(input, (source, resources) -> new LimitOperator(source, offset, count));
      }
      case KIND_NOT_SET -> throw ErrorCode.UNSUPPORTED.error("An operator is of an unknown kind.");
    };
  }

  private static UnaryOperator<Batch> compile(
      Operator operator, List<DataType> input, ExpressionCompiler compiler, Workspace workspace) {
    ExpressionCompiler counted = compiler.within(workspace);
    return operator.hasFilter()
        ? ExpressionOperator.filter(
            counted.condition(operator.getFilter().getCondition(), input), workspace)
        : ExpressionOperator.project(
            Operators.expressions(operator).stream()
                .map(each -> counted.compile(each, input))
                .toList());
  }

  private static Operator checked(Aggregate aggregate, List<DataType> input) {
    aggregate.getKeysList().forEach(key -> typeAt(key, input));
    for (AggregateCall call : aggregate.getCallsList()) {
      AggregateFunction function = AggregateFunction.named(call.getFunction());
      List<DataType> arguments = RunningCall.argumentTypes(call);
      List<DataType> state =
          function.stateTypes(arguments, DataType.fromWire(call.getResultType()));
      List<DataType> inputs = call.getInputsList().stream().map(i -> typeAt(i, input)).toList();
      boolean split = aggregate.getPartial() || call.getMerge();
      if (!inputs.equals(call.getMerge() ? state : arguments)
          || (split && (call.getDistinct() || !function.isSplittable()))
          || (call.hasFilter() && typeAt(call.getFilter(), input).kind() != Kind.BOOLEAN)) {
        throw ErrorCode.MALFORMED_MESSAGE.error(
            "The aggregate '%s' does not fit its input.", call.getFunction());
      }
    }
    return Operator.newBuilder().setAggregate(aggregate).build();
  }

  private static DataType typeAt(int column, List<DataType> input) {
    if (column < 0 || column >= input.size()) {
      throw ErrorCode.MALFORMED_MESSAGE.error("There is no column %d in %s.", column, input);
    }
    return input.get(column);
  }

  private static long rowCount(Expression expression, ExpressionCompiler compiler) {
    Object value = compiler.constant(expression);
    if (value instanceof Long count && count >= 0) {
      return count;
    }
    throw ErrorCode.INVALID_ARGUMENT.error("LIMIT and OFFSET take a count of rows, not %s.", value);
  }
}
