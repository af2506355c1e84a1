package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.operator.JoinType;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.plan.PlanNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Orders a run of inner joins: from the largest input, always on to the one that leaves the fewest
 * rows among those that an equality ties to it. So {@code FROM a, b, c} makes no cross product that
 * its conditions spare.
 */
final class JoinOrder {
  private final List<PlanNode> inputs = new ArrayList<>();
  private final List<Integer> firstColumns = new ArrayList<>();
  private final List<Expression> conditions = new ArrayList<>();
  private int width;

  /** Some inputs joined, the last of them, and where each column is among those of all inputs. */
  private record Joined(PlanNode node, int latest, List<Integer> columns) {
    BitSet present() {
      BitSet present = new BitSet();
      columns.forEach(present::set);
      return present;
    }

    Expression over(Expression expression) {
      return Columns.renumber(expression, columns::indexOf);
    }
  }

  /** Adds an input, and returns its columns as numbered among those of all inputs. */
  List<Expression> add(PlanNode input) {
    int first = width;
    inputs.add(input);
    firstColumns.add(first);
    width += input.output().width();
    return Expressions.columns(input.output().types()).stream()
        .map(each -> Columns.shift(each, first))
        .toList();
  }

  void require(Expression condition) {
    conditions.addAll(Expressions.conjuncts(condition));
  }

  PlanNode plan(List<Expression> output, PushDown pushDown) {
    List.copyOf(conditions).forEach(condition -> drawConclusions(condition, pushDown));
    List<Integer> remaining = new ArrayList<>(SplitAggregate.leading(inputs.size()));
    Integer first =
        Collections.max(
            remaining, Comparator.comparingDouble(input -> inputs.get(input).output().rows()));
    remaining.remove(first);
    Joined joined =
        new Joined(inputs.get(first), first, columnsOf(first).stream().boxed().toList());
    while (!remaining.isEmpty()) {
      Joined before = joined;
      BitSet present = before.present();
      List<Integer> tied = remaining.stream().filter(input -> isTied(input, present)).toList();
      joined =
          Collections.min(
              (tied.isEmpty() ? remaining : tied)
                  .stream().map(input -> join(before, input, pushDown)).toList(),
              Comparator.comparingDouble(candidate -> candidate.node.output().rows()));
      remaining.remove(Integer.valueOf(joined.latest));
      BitSet now = joined.present();
      conditions.removeIf(condition -> readsOnly(condition, now));
    }
    return pushDown.project(joined.node, output.stream().map(joined::over).toList());
  }

  private Joined join(Joined left, int input, PushDown pushDown) {
    List<Integer> columns = new ArrayList<>(left.columns);
    columnsOf(input).stream().forEach(columns::add);
    Joined pair = new Joined(left.node, input, columns);
    BitSet present = pair.present();
    List<Expression> due =
        conditions.stream().filter(each -> readsOnly(each, present)).map(pair::over).toList();
    return new Joined(
        JoinRule.plan(JoinType.INNER, left.node, inputs.get(input), JoinRule.allOf(due), pushDown),
        input,
        columns);
  }

  /**
   * From {@code (k = j AND a = 1 AND b = 2) OR (k = j AND a = 3)} follow the key {@code k = j}, and
   * the filter {@code a = 1 OR a = 3} on the input that has a.
   */
  private void drawConclusions(Expression condition, PushDown pushDown) {
    if (!condition.getCall().getFunction().equals("or")) {
      return;
    }
    List<List<Expression>> branches =
        condition.getCall().getArgumentsList().stream()
            .map(each -> Expressions.conjuncts(each).stream().filter(PushDown::cannotFail).toList())
            .toList();
    branches.get(0).stream()
        .filter(part -> branches.stream().allMatch(branch -> branch.contains(part)))
        .forEach(conditions::add);
    for (int input = 0; input < inputs.size(); input++) {
      BitSet own = columnsOf(input);
      List<List<Expression>> parts =
          branches.stream()
              .map(branch -> branch.stream().filter(part -> readsSomeOf(part, own)).toList())
              .toList();
      if (parts.stream().noneMatch(List::isEmpty)) {
        Expression either =
            Expressions.call("or", DataType.BOOLEAN, parts.stream().map(Expressions::and).toList());
        inputs.set(
            input,
            pushDown.filter(inputs.get(input), Columns.shift(either, -firstColumns.get(input))));
      }
    }
  }

  private boolean isTied(int input, BitSet joined) {
    PlanningBudget.tick();
    return conditions.stream()
        .anyMatch(
            condition ->
                JoinRule.keyOf(
                        condition,
                        left -> readsSomeOf(left, joined),
                        right -> readsSomeOf(right, columnsOf(input)))
                    .isPresent());
  }

  private BitSet columnsOf(int input) {
    BitSet columns = new BitSet();
    columns.set(
        firstColumns.get(input), firstColumns.get(input) + inputs.get(input).output().width());
    return columns;
  }

  private static boolean readsSomeOf(Expression expression, BitSet columns) {
    return Expressions.anyPart(expression, Expression::hasColumn) && readsOnly(expression, columns);
  }

  private static boolean readsOnly(Expression expression, BitSet columns) {
    return Columns.usedBy(List.of(expression)).stream().allMatch(columns::get);
  }
}
