package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.translate.RootScope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The columns that an operator needs computed before it, each once. */
final class Columns {
  private final List<Expression> expressions = new ArrayList<>();

  /** Starts with these, repeated ones too, so that they keep their positions. */
  Columns(List<Expression> leading) {
    expressions.addAll(leading);
  }

  int positionOf(Expression expression) {
    int position = RootScope.isPushable(expression) ? expressions.indexOf(expression) : -1;
    if (position < 0) {
      expressions.add(expression);
    }
    return position < 0 ? expressions.size() - 1 : position;
  }

  List<Expression> expressions() {
    return List.copyOf(expressions);
  }

  /** The input columns that the expressions read. */
  static BitSet usedBy(List<Expression> expressions) {
    BitSet used = new BitSet();
    for (Expression expression : expressions) {
      if (expression.hasColumn()) {
        used.set(expression.getColumn());
      }
      used.or(usedBy(expression.getCall().getArgumentsList()));
    }
    return used;
  }

  /** The expression over what lies beneath a projection. */
  static Expression substitute(Expression expression, List<Expression> projection) {
    return Expressions.mapLeaves(
        expression, leaf -> leaf.hasColumn() ? projection.get(leaf.getColumn()) : leaf);
  }

  static Expression renumber(Expression expression, IntUnaryOperator position) {
    return Expressions.mapLeaves(
        expression,
        leaf ->
            leaf.hasColumn()
                ? leaf.toBuilder().setColumn(position.applyAsInt(leaf.getColumn())).build()
                : leaf);
  }

  static Expression shift(Expression expression, int places) {
    return renumber(expression, column -> column + places);
  }
}
