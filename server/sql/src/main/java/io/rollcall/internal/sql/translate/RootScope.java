package io.rollcall.internal.sql.translate;

import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.expression.ScalarFunction;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexBuilder;

/** What a plan's expressions use that only the server has: Calcite's functions, and outer rows. */
public final class RootScope {
  /** The parameter that holds the statement's start. Users' parameters lie below it. */
  public static final int NOW = 1 << 20;

  /** The parameters from here up to NOW stand for literals, in a plan that serves many values. */
  public static final int FIRST_LITERAL = NOW / 2;

  /** The parameters from here on hold the outer values of subqueries. */
  public static final int FIRST_OUTER_VALUE = 2 * NOW;

  /** The function that is replaced when a statement runs, by the labels that nodes then have. */
  public static final String NODE_LABEL = "node_label";

  private static final String ROOT_MARK = "#";

  private final RexBuilder rexBuilder;
  private final String schema;
  private final Map<String, ScalarFunction> functions = new HashMap<>();
  private final Map<Integer, Map<Integer, Expression>> outerColumns = new HashMap<>();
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

  /** The plan's compiler. It keeps nothing of Calcite's alive but compiled functions. */
  public ExpressionCompiler compiler() {
    return new ExpressionCompiler(functions);
  }

  /**
   * Ends a lateral join. For each parameter that its right side has used, gives the left column.
   * Refuses a use that does not fit the row, as Calcite makes in some joins.
   */
  public Map<Integer, Expression> takeOuterColumns(int correlation, List<DataType> outerRow) {
    Map<Integer, Expression> parameters = new HashMap<>();
    outerColumns
        .getOrDefault(correlation, Map.of())
        .forEach(
            (column, parameter) -> {
              if (column >= outerRow.size()
                  || !outerRow.get(column).equals(Expressions.typeOf(parameter))) {
                throw unsupportedCorrelation();
              }
              parameters.put(
                  parameter.getParameter(), Expressions.column(column, outerRow.get(column)));
            });
    outerColumns.remove(correlation);
    return Map.copyOf(parameters);
  }

  /** Refuses a plan that uses an outer row which nothing supplies. */
  public void checkCorrelationsEnded() {
    if (!outerColumns.isEmpty()) {
      throw unsupportedCorrelation();
    }
  }

  private static RollcallException unsupportedCorrelation() {
    return ErrorCode.UNSUPPORTED.error(
        "Rollcall cannot plan a subquery that refers to outer columns from this place.");
  }

  Expression outerColumn(int correlation, int column, DataType type) {
    Expression parameter =
        outerColumns
            .computeIfAbsent(correlation, unused -> new HashMap<>())
            .computeIfAbsent(column, unused -> newParameter(type));
    if (!Expressions.typeOf(parameter).equals(type)) {
      throw unsupportedCorrelation();
    }
    return parameter;
  }

  /** A parameter of its own, for a value of the outer row. */
  public Expression newParameter(DataType type) {
    return Expressions.parameter(nextParameter++, type);
  }

  /** The value of a subquery, given its number of rows. More than one is an error. */
  public Expression onlyValue(Expression value, Expression rows) {
    return Expressions.call(
        register("only_value", OnlyValue::new), Expressions.typeOf(value), value, rows);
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
