package io.rollcall.internal.sql.analyze;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;

/** Keeps calls whole that Calcite would expand into formulas with other results than ours. */
final class Convertlets implements SqlRexConvertletTable {
  private static final Set<SqlKind> KEPT =
      EnumSet.of(
          SqlKind.IS_DISTINCT_FROM,
          SqlKind.IS_NOT_DISTINCT_FROM,
          SqlKind.GREATEST_PG,
          SqlKind.LEAST_PG);

  @Override
  public @Nullable SqlRexConvertlet get(SqlCall call) {
    if (call.getOperator() instanceof StructuredCast && call.getKind() == SqlKind.CAST) {
      return (context, cast) ->
          context
              .getRexBuilder()
              .makeAbstractCast(
                  context.getValidator().getValidatedNodeType(cast),
                  context.convertExpression(cast.operand(0)),
                  false);
    }
    if (call.getKind() == SqlKind.SAFE_CAST) {
      return (context, cast) ->
          context
              .getRexBuilder()
              .makeCall(
                  context.getValidator().getValidatedNodeType(cast),
                  cast.getOperator(),
                  List.of(context.convertExpression(cast.operand(0))));
    }
    SqlRexConvertlet convertlet =
        KEPT.contains(call.getKind())
            ? Convertlets::keep
            : StandardConvertletTable.INSTANCE.get(call);
    return convertlet == null || !(call.getOperator() instanceof SqlFunction)
        ? convertlet
        : (context, same) -> asValidated(context, same, convertlet.convertCall(context, same));
  }

  /** The validator lets more functions give NULL than Calcite's conversion does. */
  private static RexNode asValidated(SqlRexContext context, SqlCall call, RexNode converted) {
    RelDataType validated = context.getValidator().getValidatedNodeTypeIfKnown(call);
    return validated != null
            && validated.isNullable()
            && !converted.getType().isNullable()
            && !call.getOperator().isAggregator()
        ? context.getRexBuilder().makeAbstractCast(validated, converted, false)
        : converted;
  }

  private static RexNode keep(SqlRexContext context, SqlCall call) {
    List<RexNode> operands =
        call.getOperandList().stream().map(context::convertExpression).toList();
    return context
        .getRexBuilder()
        .makeCall(context.getValidator().getValidatedNodeType(call), call.getOperator(), operands);
  }
}
