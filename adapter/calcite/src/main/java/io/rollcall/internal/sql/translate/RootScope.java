package io.rollcall.internal.sql.translate;

import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.expression.ScalarFunction;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.rex.RexBuilder;

/** What a plan's expressions use that only the server has: Calcite's functions, and outer rows. */
public final class RootScope {
  /** The parameter that holds the statement's start. Users' parameters lie below it. */
  public static final int NOW = 1 << 20;

  private static final String ROOT_MARK = "#";

  private final RexBuilder rexBuilder;
  private final String schema;
  private final Map<String, ScalarFunction> functions = new HashMap<>();
  private final Map<Integer, Map<Integer, Integer>> parameterOfOuterColumn = new HashMap<>();
  private int nextParameter = NOW + 1;

  public RootScope(RexBuilder rexBuilder, String schema) {
    this.rexBuilder = rexBuilder;
    this.schema = schema;
  }

  /** Whether a node can compute an expression. A fragment is sent once, not once per outer row. */
  public static boolean isPushable(Expression expression) {
    return !Expressions.anyPart(
        expression,
        part -> part.getParameter() > NOW || part.getCall().getFunction().contains(ROOT_MARK));
  }

  /** A function's name as the user wrote it. */
  public static String displayName(String function) {
    return function.replaceFirst(ROOT_MARK + ".*", "");
  }

  public ExpressionCompiler compiler() {
    return new ExpressionCompiler(functions);
  }

  /** For each column of a correlation's outer row that is used, the parameter that holds it. */
  public Map<Integer, Integer> outerColumns(int correlation) {
    return parameterOfOuterColumn.computeIfAbsent(correlation, unused -> new HashMap<>());
  }

  int outerColumn(int correlation, int column) {
    return outerColumns(correlation).computeIfAbsent(column, unused -> nextParameter++);
  }

  String register(String name, ScalarFunction function) {
    String unique = name + ROOT_MARK + functions.size();
    functions.put(unique, function);
    return unique;
  }

  RexBuilder rexBuilder() {
    return rexBuilder;
  }

  String schema() {
    return schema;
  }
}
