package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.sql.algebra.Expansion;
import io.rollcall.internal.sql.grammar.SetFunctions;
import io.rollcall.internal.sql.plan.Expand;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.Read;
import io.rollcall.internal.sql.plan.Series;
import io.rollcall.internal.sql.translate.Operands;
import io.rollcall.internal.sql.translate.Translator;
import io.rollcall.internal.sql.translate.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;

/** Plans the functions that give sets. */
final class ExpandRule {
  private ExpandRule() {}

  /** The input has the expansion's own columns first, and then what the translator knows. */
  static PlanNode plan(
      Expansion expansion, PlanNode input, Translator translator, PushDown pushDown) {
    List<Series> series =
        expansion.calls().stream()
            .map(call -> seriesOf(call, translator, expansion.getCluster().getRexBuilder()))
            .toList();
    PlanNode expanded =
        onNodes(input, series, expansion.keepsEmpty(), pushDown)
            .orElseGet(() -> Expand.of(input, series, expansion.keepsEmpty()));
    List<Expression> columns = new ArrayList<>(Expressions.columns(expanded.output().types()));
    columns
        .subList(expansion.getInput().getRowType().getFieldCount(), columns.size() - series.size())
        .clear();
    return pushDown.project(expanded, columns);
  }

  /** Nodes unnest one array, so that they can go on to filter and group its elements. */
  private static Optional<PlanNode> onNodes(
      PlanNode input, List<Series> series, boolean keepsEmpty, PushDown pushDown) {
    if (series.size() != 1
        || series.get(0).source() != Series.Source.UNNEST
        || !(input instanceof Read read && read.task() == Engine.Task.NODE)) {
      return Optional.empty();
    }
    Columns columns = new Columns(Expressions.columns(input.output().types()));
    Operator unnest =
        Operators.unnest(columns.positionOf(series.get(0).arguments().get(0)), keepsEmpty);
    PlanNode arrays = pushDown.project(input, columns.expressions());
    return pushDown.pushes(arrays, unnest)
        ? Optional.of(pushDown.partial(arrays, unnest))
        : Optional.empty();
  }

  private static Series seriesOf(RexCall call, Translator translator, RexBuilder rex) {
    DataType type = Types.fromCalcite(call.getType());
    return switch (call.getOperator().getName()) {
      case SetFunctions.UNNEST ->
          new Series(
              Series.Source.UNNEST,
              List.of(translator.translate(call.operands.get(0))),
              DataType.VARCHAR);
      case SetFunctions.ORDINALITY -> new Series(Series.Source.ORDINALITY, List.of(), type);
      default -> {
        RexNode step =
            call.operands.size() > 2 ? call.operands.get(2) : rex.makeExactLiteral(BigDecimal.ONE);
        RelDataType stepType =
            type.kind().isNumeric()
                ? call.getType()
                : rex.getTypeFactory().createSqlType(SqlTypeName.VARCHAR);
        yield new Series(
            Series.Source.GENERATE_SERIES,
            List.of(
                Operands.cast(translator.translate(call.operands.get(0)), type),
                Operands.cast(translator.translate(call.operands.get(1)), type),
                translator.translate(rex.makeAbstractCast(stepType, step, false))),
            type);
      }
    };
  }
}
