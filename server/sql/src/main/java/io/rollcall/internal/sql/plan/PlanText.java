package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.SortKey;
import io.rollcall.internal.sql.algebra.SessionValues;
import io.rollcall.internal.sql.translate.RootScope;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Operators and expressions, written for people. */
final class PlanText {
  private static final int MAX_NAME = 60;
  private static final int MAX_TEXT = 40;
  private static final int MAX_ARGUMENTS = 12;
  private static final Map<String, String> INFIX =
      Map.ofEntries(
          Map.entry("eq", "="),
          Map.entry("ne", "<>"),
          Map.entry("lt", "<"),
          Map.entry("le", "<="),
          Map.entry("gt", ">"),
          Map.entry("ge", ">="),
          Map.entry("add", "+"),
          Map.entry("subtract", "-"),
          Map.entry("multiply", "*"),
          Map.entry("divide", "/"),
          Map.entry("modulo", "%"),
          Map.entry("and", "AND"),
          Map.entry("or", "OR"),
          Map.entry("concat", "||"));

  private PlanText() {}

  /** Short, because names nest: each projection's are made of those before it. */
  static String name(Expression expression, List<String> input) {
    return cut(of(expression, input), MAX_NAME);
  }

  private static String cut(String text, int most) {
    return text.length() <= most ? text : text.substring(0, most - 3) + "...";
  }

  static String of(Operator operator, List<String> input) {
    return switch (operator.getKindCase()) {
      case FILTER, PROJECT -> list(Operators.expressions(operator), each -> of(each, input));
      case AGGREGATE ->
          clauses(
              "group by: ", list(operator.getAggregate().getKeysList(), input::get),
              "calls: ", list(operator.getAggregate().getCallsList(), call -> of(call, input)));
      case SORT ->
          clauses(
              "by: ", order(operator.getSort().getKeysList(), input),
              "limit: ", of(operator.getSort().getLimit(), input));
      case LEADERS ->
          clauses(
                  "partition by: ", list(operator.getLeaders().getPartitionList(), input::get),
                  "by: ", order(operator.getLeaders().getOrderList(), input))
              + "; limit: "
              + of(operator.getLeaders().getCount(), input);
      case UNNEST -> input.get(operator.getUnnest().getArray());
      case LIMIT ->
          clauses(
              "offset: ",
              of(operator.getLimit().getOffset(), input),
              "count: ",
              of(operator.getLimit().getCount(), input));
      case KIND_NOT_SET -> "";
    };
  }

  private static String order(List<SortKey> keys, List<String> input) {
    return list(keys, key -> input.get(key.getColumn()) + (key.getDescending() ? " DESC" : ""));
  }

  static String of(AggregateCall call, List<String> input) {
    if (call.getMerge()) {
      return input.get(call.getInputs(0));
    }
    String arguments =
        call.getInputsCount() == 0 && call.getFunction().equals("count")
            ? "*"
            : list(call.getInputsList(), input::get);
    return call.getFunction()
        + (call.getDistinct() ? "(DISTINCT " : "(")
        + arguments
        + ")"
        + (call.hasFilter() ? " FILTER (" + input.get(call.getFilter()) + ")" : "");
  }

  static String of(Expression expression, List<String> input) {
    return switch (expression.getKindCase()) {
      case COLUMN -> input.get(expression.getColumn());
      case LITERAL -> literal(expression);
      case CALL -> call(expression, input);
      case PARAMETER -> parameter(expression.getParameter());
      case KIND_NOT_SET -> "";
    };
  }

  private static String parameter(int index) {
    if (index < SessionValues.USER) {
      return "?" + (index + 1);
    }
    if (Let.binds(index)) {
      return Let.nameOf(index);
    }
    return index < RootScope.NOW ? "session" : index == RootScope.NOW ? "now()" : "outer";
  }

  private static String call(Expression expression, List<String> input) {
    String function = expression.getCall().getFunction();
    List<Expression> arguments = expression.getCall().getArgumentsList();
    String symbol = INFIX.get(function);
    if (symbol != null) {
      return arguments.stream()
          .map(
              each ->
                  INFIX.containsKey(each.getCall().getFunction())
                      ? "(" + of(each, input) + ")"
                      : of(each, input))
          .collect(Collectors.joining(" " + symbol + " "));
    }
    return switch (function) {
      case "cast" ->
          "cast(" + of(arguments.get(0), input) + " AS " + Expressions.typeOf(expression) + ")";
      case "in" ->
          of(arguments.get(0), input)
              + " IN ("
              + list(arguments.subList(1, arguments.size()), each -> of(each, input))
              + ")";
      default ->
          RootScope.displayName(function) + "(" + list(arguments, each -> of(each, input)) + ")";
    };
  }

  private static String literal(Expression literal) {
    if (Expressions.isNull(literal)) {
      return "NULL";
    }
    String text =
        String.valueOf(
            ExpressionCompiler.STANDARD.constant(Expressions.cast(literal, DataType.VARCHAR)));
    Kind kind = Expressions.typeOf(literal).kind();
    return kind.isNumeric() || kind == Kind.BOOLEAN
        ? text
        : "'" + cut(text, MAX_TEXT).replace("'", "''") + "'";
  }

  private static <T> String list(List<T> items, Function<T, String> text) {
    String shown = items.stream().limit(MAX_ARGUMENTS).map(text).collect(Collectors.joining(", "));
    return items.size() <= MAX_ARGUMENTS
        ? shown
        : shown + ", and " + (items.size() - MAX_ARGUMENTS) + " more";
  }

  private static String clauses(
      String firstTitle, String first, String secondTitle, String second) {
    return Stream.of(
            first.isEmpty() ? "" : firstTitle + first, second.isEmpty() ? "" : secondTitle + second)
        .filter(clause -> !clause.isEmpty())
        .collect(Collectors.joining("; "));
  }
}
