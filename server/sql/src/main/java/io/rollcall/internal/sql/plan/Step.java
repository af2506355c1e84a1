package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Aggregate;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.sql.PlanningBudget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** An operator of the executor, with the outputs before and after it. It can run anywhere. */
public record Step(Operator operator, PlanOutput input, PlanOutput output) {
  private static final double FILTER_SHARE = 0.25;
  private static final double GROUP_SHARE = 0.1;

  public static Step of(Operator operator, PlanOutput input) {
    List<DataType> types = Operators.outputTypes(operator, input.types());
    PlanningBudget.grew((long) Plan.BYTES_PER_COLUMN * types.size());
    return new Step(
        operator,
        input,
        new PlanOutput(names(operator, input.names()), types, estimate(operator, input.rows())));
  }

  private static List<String> names(Operator operator, List<String> input) {
    if (operator.hasProject()) {
      return operator.getProject().getExpressionsList().stream()
          .map(each -> PlanText.name(each, input))
          .toList();
    }
    if (operator.hasUnnest()) {
      return Stream.concat(input.stream(), Stream.of("unnest")).toList();
    }
    if (!operator.hasAggregate()) {
      return input;
    }
    Aggregate aggregate = operator.getAggregate();
    List<String> names = new ArrayList<>(aggregate.getKeysList().stream().map(input::get).toList());
    for (AggregateCall call : aggregate.getCallsList()) {
      names.addAll(
          Collections.nCopies(
              aggregate.getPartial() ? Operators.stateTypes(call).size() : 1,
              PlanText.of(call, input)));
    }
    return names;
  }

  private static double estimate(Operator operator, double rows) {
    return switch (operator.getKindCase()) {
      case FILTER -> rows * FILTER_SHARE;
      case AGGREGATE -> {
        boolean merging =
            operator.getAggregate().getCallsList().stream().anyMatch(AggregateCall::getMerge);
        yield operator.getAggregate().getKeysCount() == 0 ? 1 : merging ? rows : rows * GROUP_SHARE;
      }
      case SORT -> capped(rows, operator.getSort().getLimit());
      case LEADERS -> rows * GROUP_SHARE;
      case UNNEST -> rows * Expand.GUESSED_VALUES;
      case LIMIT -> capped(rows, operator.getLimit().getCount());
      case PROJECT, KIND_NOT_SET -> rows;
    };
  }

  private static double capped(double rows, Expression limit) {
    return limit.hasLiteral() ? Math.min(rows, (double) limit.getLiteral().getInteger()) : rows;
  }

  String label() {
    return switch (operator.getKindCase()) {
      case AGGREGATE ->
          operator.getAggregate().getPartial() ? "PartialAggregate" : "FinalAggregate";
      case SORT -> operator.getSort().hasLimit() ? "TopN" : "Sort";
      case LEADERS -> "TopNPerPartition";
      case UNNEST -> "Unnest";
      case FILTER -> "Filter";
      case LIMIT -> "Limit";
      case PROJECT, KIND_NOT_SET -> "Project";
    };
  }

  String info() {
    return PlanText.of(operator, input.names());
  }
}
