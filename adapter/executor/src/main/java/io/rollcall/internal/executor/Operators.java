package io.rollcall.internal.executor;

import io.rollcall.internal.executor.aggregate.AggregateFunction;
import io.rollcall.internal.executor.aggregate.RunningCall;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Aggregate;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Filter;
import io.rollcall.internal.protocol.wire.Leaders;
import io.rollcall.internal.protocol.wire.Limit;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.Project;
import io.rollcall.internal.protocol.wire.Sort;
import io.rollcall.internal.protocol.wire.SortKey;
import io.rollcall.internal.protocol.wire.Unnest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds, inspects and rewrites operator messages. */
public final class Operators {
  private Operators() {}

  public static Operator filter(Expression condition) {
    return Operator.newBuilder().setFilter(Filter.newBuilder().setCondition(condition)).build();
  }

  public static Operator project(List<Expression> expressions) {
    return Operator.newBuilder()
        .setProject(Project.newBuilder().addAllExpressions(expressions))
        .build();
  }

  public static Operator aggregate(List<Integer> keys, List<AggregateCall> calls, boolean partial) {
    Aggregate.Builder aggregate =
        Aggregate.newBuilder().addAllKeys(keys).addAllCalls(calls).setPartial(partial);
    return Operator.newBuilder().setAggregate(aggregate).build();
  }

  public static Operator sort(List<SortKey> keys, @Nullable Expression limit, boolean partial) {
    Sort.Builder sort = Sort.newBuilder().addAllKeys(keys).setPartial(partial);
    return Operator.newBuilder().setSort(limit == null ? sort : sort.setLimit(limit)).build();
  }

  public static Operator leaders(Leaders.Builder leaders) {
    return Operator.newBuilder().setLeaders(leaders).build();
  }

  public static Operator unnest(int array, boolean keepsEmpty) {
    return Operator.newBuilder()
        .setUnnest(Unnest.newBuilder().setArray(array).setKeepsEmpty(keepsEmpty))
        .build();
  }

  public static Operator limit(@Nullable Expression offset, @Nullable Expression count) {
    Limit.Builder limit = Limit.newBuilder();
    if (offset != null) {
      limit.setOffset(offset);
    }
    if (count != null) {
      limit.setCount(count);
    }
    return Operator.newBuilder().setLimit(limit).build();
  }

  public static List<DataType> outputTypes(Operator operator, List<DataType> input) {
    if (operator.hasProject()) {
      return operator.getProject().getExpressionsList().stream().map(Expressions::typeOf).toList();
    }
    if (operator.hasUnnest()) {
      return Stream.concat(input.stream(), Stream.of(DataType.VARCHAR)).toList();
    }
    if (!operator.hasAggregate()) {
      return input;
    }
    List<DataType> output = new ArrayList<>();
    operator.getAggregate().getKeysList().forEach(key -> output.add(input.get(key)));
    for (AggregateCall call : operator.getAggregate().getCallsList()) {
      output.addAll(
          operator.getAggregate().getPartial()
              ? stateTypes(call)
              : List.of(DataType.fromWire(call.getResultType())));
    }
    return List.copyOf(output);
  }

  public static List<DataType> stateTypes(AggregateCall call) {
    return AggregateFunction.named(call.getFunction())
        .stateTypes(RunningCall.argumentTypes(call), DataType.fromWire(call.getResultType()));
  }

  public static List<Expression> expressions(Operator operator) {
    return switch (operator.getKindCase()) {
      case FILTER -> List.of(operator.getFilter().getCondition());
      case PROJECT -> operator.getProject().getExpressionsList();
      case SORT ->
          operator.getSort().hasLimit() ? List.of(operator.getSort().getLimit()) : List.of();
      case LEADERS -> List.of(operator.getLeaders().getCount());
      case LIMIT ->
          Stream.of(operator.getLimit().getOffset(), operator.getLimit().getCount())
              .filter(Expression::hasType)
              .toList();
      case AGGREGATE, UNNEST, KIND_NOT_SET -> List.of();
    };
  }

  public static Operator mapExpressions(Operator operator, UnaryOperator<Expression> function) {
    Sort sort = operator.getSort();
    Limit limit = operator.getLimit();
    return switch (operator.getKindCase()) {
      case FILTER -> filter(function.apply(operator.getFilter().getCondition()));
      case PROJECT -> project(expressions(operator).stream().map(function).toList());
      case SORT ->
          sort(
              sort.getKeysList(),
              sort.hasLimit() ? function.apply(sort.getLimit()) : null,
              sort.getPartial());
      case LIMIT ->
          limit(
              limit.hasOffset() ? function.apply(limit.getOffset()) : null,
              limit.hasCount() ? function.apply(limit.getCount()) : null);
      case LEADERS ->
          leaders(
              operator.getLeaders().toBuilder()
                  .setCount(function.apply(operator.getLeaders().getCount())));
      case AGGREGATE, UNNEST, KIND_NOT_SET -> operator;
    };
  }
}
