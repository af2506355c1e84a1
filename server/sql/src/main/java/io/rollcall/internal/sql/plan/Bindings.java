package io.rollcall.internal.sql.plan;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.algebra.SessionValues;
import io.rollcall.internal.sql.translate.Conversions;
import io.rollcall.internal.sql.translate.Operands;
import io.rollcall.internal.sql.translate.PlanningZone;
import io.rollcall.internal.sql.translate.RootScope;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Puts into a plan's expressions what is known only when it runs: parameters and nodes' labels. */
final class Bindings implements UnaryOperator<Expression> {
  private final Map<Integer, Expression> parameters;
  private final Function<String, Map<String, String>> labels;
  private final Instant startedAt;

  private Bindings(
      Map<Integer, Expression> parameters,
      Function<String, Map<String, String>> labels,
      Instant startedAt) {
    this.startedAt = startedAt;
    this.parameters = parameters;
    this.labels = labels;
  }

  /** The values are literals, one for each of the user's parameters. */
  static Bindings of(List<Expression> values, Catalog catalog, Execution execution) {
    Map<Integer, Expression> parameters = new HashMap<>();
    values.forEach(value -> parameters.put(parameters.size(), value));
    parameters.putAll(SessionValues.in(execution));
    parameters.put(RootScope.NOW, Expressions.literal(execution.startedAt(), DataType.TIMESTAMPTZ));
    Map<String, Map<String, String>> fixed = new HashMap<>();
    Function<String, Map<String, String>> current =
        name -> {
          Map<String, String> byNode = catalog.labelsByNode(name);
          if (byNode.isEmpty()) {
            execution.warn("No node has the label '%.60s'.".formatted(name));
          }
          return byNode;
        };
    return new Bindings(
        parameters, name -> fixed.computeIfAbsent(name, current), execution.startedAt());
  }

  Bindings with(Map<Integer, Expression> more) {
    Map<Integer, Expression> all = new HashMap<>(parameters);
    all.putAll(more);
    return new Bindings(all, labels, startedAt);
  }

  /** The plan has followed the session's zone already, so a cast here must not do so again. */
  @Override
  public Expression apply(Expression expression) {
    return PlanningZone.during(ZoneOffset.UTC, () -> bound(expression));
  }

  private Expression bound(Expression expression) {
    if (expression.hasParameter()) {
      return Let.binds(expression.getParameter())
              && !parameters.containsKey(expression.getParameter())
          ? expression
          : Operands.cast(
              requireNonNull(parameters.get(expression.getParameter())),
              Expressions.typeOf(expression));
    }
    if (!expression.hasCall()) {
      return expression;
    }
    String function = expression.getCall().getFunction();
    List<Expression> arguments = new ArrayList<>();
    for (Expression argument : expression.getCall().getArgumentsList()) {
      arguments.add(bound(argument));
    }
    return function.equals(RootScope.NODE_LABEL)
        ? labelOf(arguments.get(0), ExpressionCompiler.STANDARD.constant(arguments.get(1)))
        : Conversions.bound(
            Expressions.call(function, Expressions.typeOf(expression), arguments), startedAt);
  }

  /** A CASE over node ids, which chooses nodes and is pushed down like any other expression. */
  private Expression labelOf(Expression nodeId, @Nullable Object name) {
    Map<String, List<Expression>> testsByValue = new TreeMap<>();
    if (name != null) {
      labels
          .apply(name.toString())
          .forEach(
              (node, value) ->
                  testsByValue
                      .computeIfAbsent(value, unused -> new ArrayList<>(List.of(nodeId)))
                      .add(Expressions.text(node)));
    }
    List<Expression> branches = new ArrayList<>();
    testsByValue.forEach(
        (value, test) ->
            branches.addAll(
                List.of(Expressions.call("in", DataType.BOOLEAN, test), Expressions.text(value))));
    branches.add(Expressions.literal(null, DataType.VARCHAR));
    return Expressions.call("case", DataType.VARCHAR, branches);
  }
}
