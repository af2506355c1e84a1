package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.ResultColumn;
import java.util.List;
import java.util.Map;

/**
 * A query, ready to run any number of times and on many threads at once.
 *
 * @param literals the values of the parameters that stand for literals of the statement
 */
public record Plan(
    PlanNode root,
    ExpressionCompiler compiler,
    List<ResultColumn> columns,
    Map<Integer, Expression> literals,
    List<String> warnings) {
  public Plan withLiterals(Map<Integer, Expression> values) {
    return new Plan(root, compiler, columns, values, warnings);
  }
}
