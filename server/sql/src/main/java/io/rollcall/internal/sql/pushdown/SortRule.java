package io.rollcall.internal.sql.pushdown;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.SortKey;
import io.rollcall.internal.sql.plan.Apply;
import io.rollcall.internal.sql.plan.PlanNode;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Plans ORDER BY, LIMIT and OFFSET. Each node sends its first offset + limit rows. */
final class SortRule {
  private SortRule() {}

  static PlanNode plan(Sort sort, PlanNode input, PushDown pushDown) {
    List<SortKey> keys = keysOf(sort.collation);
    Expression offset = rowCount(sort.offset);
    Expression count = rowCount(sort.fetch);
    Expression reach = count == null || offset == null ? count : sum(offset, count);
    PlanNode node = input;
    if (reach != null && pushDown.reachesNodes(input)) {
      node =
          pushDown.partial(
              input,
              keys.isEmpty() ? Operators.limit(null, reach) : Operators.sort(keys, reach, true));
    }
    if (!keys.isEmpty()) {
      node = Apply.of(node, Operators.sort(keys, reach, false));
    }
    return offset != null || (keys.isEmpty() && count != null)
        ? Apply.of(node, Operators.limit(offset, count))
        : node;
  }

  static List<SortKey> keysOf(RelCollation collation) {
    return collation.getFieldCollations().stream()
        .map(key -> keyOf(key.getFieldIndex(), key.direction, key.nullDirection))
        .toList();
  }

  static SortKey keyOf(
      int column, RelFieldCollation.Direction direction, RelFieldCollation.NullDirection nulls) {
    boolean nullsFirst =
        nulls == RelFieldCollation.NullDirection.UNSPECIFIED
            ? direction.isDescending()
            : nulls == RelFieldCollation.NullDirection.FIRST;
    return SortKey.newBuilder()
        .setColumn(column)
        .setDescending(direction.isDescending())
        .setNullsFirst(nullsFirst)
        .build();
  }

  private static @Nullable Expression rowCount(@Nullable RexNode count) {
    if (count instanceof RexDynamicParam parameter) {
      return Expressions.parameter(parameter.getIndex(), DataType.BIGINT);
    }
    if (count == null) {
      return null;
    }
    BigDecimal rows = requireNonNull(((RexLiteral) count).getValueAs(BigDecimal.class));
    return Expressions.bigint(rows.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue());
  }

  /** Stops at the largest BIGINT, which tools write for "no limit". */
  private static Expression sum(Expression offset, Expression count) {
    Expression room =
        Expressions.call("subtract", DataType.BIGINT, Expressions.bigint(Long.MAX_VALUE), offset);
    Expression sum =
        Expressions.call(
            "add",
            DataType.BIGINT,
            offset,
            Expressions.call("least", DataType.BIGINT, count, room));
    return offset.hasLiteral() && count.hasLiteral()
        ? Expressions.literal(ExpressionCompiler.STANDARD.constant(sum), DataType.BIGINT)
        : sum;
  }
}
