package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.text.Positions;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Refuses an aggregate that reads only columns of an outer query. In SQL it aggregates that query's
 * rows, and Calcite would aggregate the subquery's.
 */
final class OuterAggregates extends SqlBasicVisitor<@Nullable Void> {
  private final SqlValidatorScope scope;
  private final SelectScope own;
  private boolean readsOuter;
  private boolean mayReadOwn;

  private OuterAggregates(SqlValidatorScope scope, SelectScope own) {
    this.scope = scope;
    this.own = own;
  }

  /** The clauses are the call's FILTER and its like. */
  static void refuse(SqlCall aggregate, List<SqlNode> clauses, SqlValidatorScope scope) {
    SelectScope own = SqlValidatorUtil.getEnclosingSelectScope(scope);
    if (own == null) {
      return;
    }
    OuterAggregates columns = new OuterAggregates(scope, own);
    aggregate.accept(columns);
    clauses.forEach(clause -> clause.accept(columns));
    if (columns.readsOuter && !columns.mayReadOwn) {
      throw Positions.error(
          ErrorCode.UNSUPPORTED,
          "An aggregate reads only columns of an outer query, so compute it in that query",
          aggregate.getParserPosition());
    }
  }

  @Override
  public @Nullable Void visit(SqlCall call) {
    mayReadOwn |= call.isA(SqlKind.QUERY);
    return mayReadOwn ? null : super.visit(call);
  }

  @Override
  public @Nullable Void visit(SqlIdentifier name) {
    if (!mayReadOwn && !name.isStar() && scope.getValidator().makeNullaryCall(name) == null) {
      SqlQualified column = scope.fullyQualify(name);
      boolean outer =
          column.namespace != null
              && !column.identifier.isSimple()
              && !own.getChildren().contains(column.namespace);
      readsOuter |= outer;
      mayReadOwn = !outer;
    }
    return null;
  }
}
