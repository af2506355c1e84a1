package io.rollcall.internal.sql.grammar;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Calcite changes a syntax tree as it validates it, so each use needs one of its own. */
public final class SyntaxTrees {
  private SyntaxTrees() {}

  /** A copy that shares nothing but literals and types, which never change. */
  public static SqlNode copy(SqlNode tree) {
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

  private static List<@Nullable SqlNode> copies(List<? extends @Nullable SqlNode> parts) {
    List<@Nullable SqlNode> copies = new ArrayList<>();
    parts.forEach(part -> copies.add(part == null ? null : copy(part)));
    return copies;
  }
}
