package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.sql.grammar.Calls;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;

/** Changes to a syntax tree, before validation, that give it our meaning. */
final class Rewrites {
  /** What may wrap a key of ORDER BY. */
  static final Set<SqlKind> DIRECTIONS =
      Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST);

  private Rewrites() {}

  /** The node itself, or what stands for it. Its operands are not looked at. */
  static SqlNode apply(SqlNode node) {
    SqlNode typed = TypeRewrites.apply(node);
    if (!typed.equals(node)) {
      return typed instanceof SqlCall call && call.getOperator() instanceof SqlUnresolvedFunction
          ? apply(typed)
          : typed;
    }
    if (!(node instanceof SqlCall call)) {
      return node;
    }
    if (call instanceof SqlOrderBy outer && outer.query instanceof SqlOrderBy inner) {
      return around(outer, inner);
    }
    SqlNode respelled = OperatorRewrites.apply(call);
    respelled = respelled.equals(call) ? CallRewrites.apply(call) : respelled;
    return respelled.equals(call)
        ? RowRewrites.apply(AggregateRewrites.apply(call))
        : apply(respelled);
  }

  /** Calcite cannot put one ORDER BY or LIMIT directly around another. */
  private static SqlNode around(SqlOrderBy outer, SqlOrderBy inner) {
    SqlParserPos position = outer.getParserPosition();
    return new SqlSelect(
        position,
        null,
        SqlNodeList.of(SqlIdentifier.star(position)),
        inner,
        null,
        null,
        null,
        null,
        null,
        outer.orderList,
        outer.offset,
        outer.fetch,
        null);
  }

  /** A call of whatever function has that name. */
  static SqlCall function(String name, SqlParserPos position, List<SqlNode> operands) {
    return Calls.function(name, position, operands);
  }

  static SqlNode cast(SqlNode value, SqlTypeName type) {
    SqlParserPos position = value.getParserPosition();
    return SqlStdOperatorTable.CAST.createCall(position, value, spec(type, position));
  }

  static SqlDataTypeSpec spec(SqlTypeName type, SqlParserPos position) {
    return new SqlDataTypeSpec(new SqlBasicTypeNameSpec(type, position), position);
  }
}
