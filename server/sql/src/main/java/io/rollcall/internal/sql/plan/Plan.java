package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.ResultColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A query, ready to run any number of times and on many threads at once.
 *
 * @param literals the values of the parameters that stand for literals of the statement
 * @param bytes an estimate of the heap that it holds
 */
public record Plan(
    PlanNode root,
    ExpressionCompiler compiler,
    List<ResultColumn> columns,
    Map<Integer, Expression> literals,
    List<String> warnings,
    long bytes) {
  static final int BYTES_PER_COLUMN = 200;
  private static final int BYTES_PER_NODE = 1000;
  private static final int BYTES_PER_VALUE = 40;
  private static final int HEAP_PER_WIRE_BYTE = 12;

  public static Plan of(
      PlanNode root,
      ExpressionCompiler compiler,
      List<ResultColumn> columns,
      List<String> warnings) {
    return new Plan(root, compiler, columns, Map.of(), warnings, bytesOf(root, new HashSet<>()));
  }

  private static long bytesOf(PlanNode node, Set<WithTable> counted) {
    List<Expression> expressions = new ArrayList<>(node.expressions());
    long bytes = BYTES_PER_NODE + (long) BYTES_PER_COLUMN * node.output().width();
    if (node instanceof Read read) {
      read.steps().forEach(step -> expressions.addAll(Operators.expressions(step.operator())));
      expressions.addAll(read.placement());
    } else if (node instanceof Values values) {
      bytes += (long) BYTES_PER_VALUE * values.rows().size() * (values.output().width() + 1);
    } else if (node instanceof WithTable table && counted.add(table)) {
      bytes += bytesOf(table.rows(), counted);
    }
    return bytes
        + HEAP_PER_WIRE_BYTE * expressions.stream().mapToLong(Expression::getSerializedSize).sum()
        + node.inputs().stream().mapToLong(input -> bytesOf(input, counted)).sum();
  }

  public Plan withLiterals(Map<Integer, Expression> values) {
    return new Plan(root, compiler, columns, values, warnings, bytes);
  }
}
