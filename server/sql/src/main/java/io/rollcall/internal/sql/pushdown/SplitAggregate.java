package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.aggregate.AggregateFunction;
import io.rollcall.internal.executor.aggregate.RunningCall;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.sql.plan.Apply;
import io.rollcall.internal.sql.plan.PlanNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * An aggregate in two halves: the input as far as the nodes can reduce it, and the calls that
 * finish it on the server.
 *
 * @param keys where the keys are among the reduced input's columns
 */
record SplitAggregate(PlanNode input, List<Integer> keys, List<AggregateCall> calls) {
  static SplitAggregate of(
      PlanNode input, List<Integer> groupKeys, List<AggregateCall> calls, PushDown pushDown) {
    boolean splittable =
        calls.stream().allMatch(call -> AggregateFunction.named(call.getFunction()).isSplittable());
    if (!calls.stream().allMatch(SplitAggregate::canReduce) || !pushDown.reachesNodes(input)) {
      Optional<SplitAggregate> beneathJoin =
          splittable
              ? AggregateBeneathJoin.split(input, groupKeys, calls, pushDown)
              : Optional.empty();
      return beneathJoin.orElse(new SplitAggregate(input, groupKeys, calls));
    }
    // Nodes holding {1, 2} and {2, 3} each count 2 distinct values, and the total is 3. So they
    // group by the values too, and the server counts.
    Set<Integer> keySet = new LinkedHashSet<>(groupKeys);
    for (AggregateCall call : calls) {
      if (call.getDistinct()) {
        keySet.addAll(call.getInputsList());
        keySet.addAll(call.hasFilter() ? List.of(call.getFilter()) : List.of());
      }
    }
    List<Integer> keys = List.copyOf(keySet);
    List<AggregateCall> finals = new ArrayList<>();
    int nextState = keys.size();
    for (AggregateCall call : calls) {
      AggregateCall.Builder last = call.toBuilder().clearInputs().clearFilter();
      if (call.getDistinct()) {
        call.getInputsList().forEach(column -> last.addInputs(keys.indexOf(column)));
        if (call.hasFilter()) {
          last.setFilter(keys.indexOf(call.getFilter()));
        }
      } else {
        for (int s = Operators.stateTypes(call).size(); s > 0; s--) {
          last.setMerge(true).addInputs(nextState++);
        }
      }
      finals.add(last.build());
    }
    List<AggregateCall> partials =
        calls.stream().filter(call -> !call.getDistinct()).map(SplitAggregate::partial).toList();
    Operator partial = Operators.aggregate(keys, partials, true);
    if (!pushDown.pushes(input, partial)) {
      return new SplitAggregate(input, groupKeys, calls);
    }
    return new SplitAggregate(
        pushDown.partial(input, partial), groupKeys.stream().map(keys::indexOf).toList(), finals);
  }

  /** Even what needs all its values at once needs each only once, if it is DISTINCT. */
  private static boolean canReduce(AggregateCall call) {
    return call.getDistinct() || AggregateFunction.named(call.getFunction()).isSplittable();
  }

  private static AggregateCall partial(AggregateCall call) {
    DataType result =
        AggregateFunction.named(call.getFunction())
            .partialResult(
                RunningCall.argumentTypes(call), DataType.fromWire(call.getResultType()));
    return call.toBuilder().setResultType(result.toWire()).build();
  }

  static List<Integer> leading(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  PlanNode groupByAll() {
    return groupBy(leading(keys.size()));
  }

  /** The final aggregate, grouped by the keys at these positions among the keys. */
  PlanNode groupBy(List<Integer> positions) {
    return Apply.of(
        input, Operators.aggregate(positions.stream().map(keys::get).toList(), calls, false));
  }
}
