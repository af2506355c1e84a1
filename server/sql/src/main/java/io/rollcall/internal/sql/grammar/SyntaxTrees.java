package io.rollcall.internal.sql.grammar;

import io.rollcall.internal.sql.PlanningBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Calcite changes a syntax tree as it validates it, so each use needs one of its own. */
public final class SyntaxTrees {
  private static final int BYTES_PER_NODE = 80;

  private SyntaxTrees() {}

  /** A copy that shares nothing but literals and types, which never change. */
  public static SqlNode copy(SqlNode tree) {
    PlanningBudget.grew(BYTES_PER_NODE);
    SqlParserPos position = tree.getParserPosition();
    if (tree instanceof SqlNodeList list) {
      return new SqlNodeList(copies(list), position);
    }
    if (tree instanceof SqlCall call) {
      return call.getOperator()
          .createCall(call.getFunctionQuantifier(), position, copies(call.getOperandList()));
    }
    return tree instanceof SqlIdentifier || tree instanceof SqlDynamicParam
        ? tree.clone(position)
        : tree;
  }

  /**
   * The calls within expressions, each before its operands. A subquery is one, and is not entered.
   */
  public static Stream<SqlCall> callsIn(@Nullable SqlNode expressions) {
    List<SqlCall> calls = new ArrayList<>();
    collectCalls(expressions, false, calls);
    return calls.stream();
  }

  /** All calls in a tree, those in its subqueries too. */
  public static Stream<SqlCall> allCallsIn(SqlNode tree) {
    List<SqlCall> calls = new ArrayList<>();
    collectCalls(tree, true, calls);
    return calls.stream();
  }

  private static void collectCalls(@Nullable SqlNode node, boolean inQueries, List<SqlCall> calls) {
    PlanningBudget.tick();
    if (node instanceof SqlNodeList list) {
      list.forEach(item -> collectCalls(item, inQueries, calls));
    } else if (node instanceof SqlCall call) {
      calls.add(call);
      if (inQueries || !call.isA(SqlKind.QUERY)) {
        call.getOperandList().forEach(operand -> collectCalls(operand, inQueries, calls));
      }
    }
  }

  private static List<@Nullable SqlNode> copies(List<? extends @Nullable SqlNode> parts) {
    List<@Nullable SqlNode> copies = new ArrayList<>();
    parts.forEach(part -> copies.add(part == null ? null : copy(part)));
    return copies;
  }
}
