package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.window.WindowFunction;
import io.rollcall.internal.executor.window.WindowPlan;
import io.rollcall.internal.executor.window.WindowPlan.Bound;
import io.rollcall.internal.executor.window.WindowPlan.Extent;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.grammar.Calls;
import io.rollcall.internal.sql.plan.Apply;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.Window;
import io.rollcall.internal.sql.translate.Operands;
import io.rollcall.internal.sql.translate.RootScope;
import io.rollcall.internal.sql.translate.TimeCalls;
import io.rollcall.internal.sql.translate.Translator;
import io.rollcall.internal.sql.translate.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Plans the window calls of a projection: one sort and one pass for each distinct order. */
final class WindowRule {
  private final PushDown pushDown;

  private final Translator translator;
  private final Map<RexNode, Expression> computed;

  private WindowRule(Map<RexNode, Expression> computed, PushDown pushDown, RootScope scope) {
    this.computed = computed;
    this.pushDown = pushDown;
    translator = new Translator(scope, computed);
  }

  /** Adds a column to the input for each call, and notes it among what has been computed. */
  static PlanNode plan(
      List<RexNode> projections,
      PlanNode input,
      Map<RexNode, Expression> computed,
      PushDown pushDown,
      RootScope scope) {
    return new WindowRule(computed, pushDown, scope).plan(projections, input);
  }

  static List<RexOver> callsIn(List<RexNode> projections) {
    List<RexOver> calls = new ArrayList<>();
    new RexVisitorImpl<@Nullable Void>(true) {
      @Override
      public @Nullable Void visitOver(RexOver over) {
        calls.add(over);
        return null;
      }
    }.visitEach(projections);
    return calls;
  }

  private PlanNode plan(List<RexNode> projections, PlanNode input) {
    Map<List<?>, Set<RexOver>> byOrder = new LinkedHashMap<>();
    for (RexOver over : callsIn(projections)) {
      byOrder
          .computeIfAbsent(
              List.of(over.getWindow().partitionKeys, over.getWindow().orderKeys),
              unused -> new LinkedHashSet<>())
          .add(over);
    }
    PlanNode node = input;
    for (Set<RexOver> calls : byOrder.values()) {
      node = window(List.copyOf(calls), node);
    }
    return node;
  }

  private PlanNode window(List<RexOver> overs, PlanNode input) {
    RexWindow window = overs.get(0).getWindow();
    Columns columns = new Columns(Expressions.columns(input.output().types()));
    WindowPlan plan =
        new WindowPlan(
            window.partitionKeys.stream()
                .map(key -> columns.positionOf(translator.translate(key)))
                .toList(),
            window.orderKeys.stream()
                .map(
                    key ->
                        SortRule.keyOf(
                            columns.positionOf(translator.translate(key.left)),
                            key.getDirection(),
                            key.getNullDirection()))
                .toList(),
            overs.stream().map(over -> call(over, columns)).toList());
    PlanNode prepared = pushDown.project(input, columns.expressions());
    PlanNode result =
        Window.of(
            plan.sortKeys().isEmpty()
                ? prepared
                : Apply.of(prepared, Operators.sort(plan.sortKeys(), null, false)),
            plan);
    for (int i = 0; i < overs.size(); i++) {
      RexOver over = overs.get(i);
      computed.put(
          over,
          AggregateCalls.finish(
              over.getAggOperator(),
              result.output().column(prepared.output().width() + i),
              Types.fromCalcite(over.getType())));
    }
    return result;
  }

  private WindowPlan.WindowCall call(RexOver over, Columns columns) {
    RexWindow window = over.getWindow();
    SqlKind kind = over.getKind();

    DataType type = Types.fromCalcite(over.getType());
    List<Expression> arguments = over.operands.stream().map(translator::translate).toList();
    AggregateCall.Builder call =
        WindowFunction.named(kind.name())
            .map(
                function ->
                    AggregateCalls.build(
                        kind.lowerName, arguments(function, arguments, type), type, columns))
            .orElseGet(
                () ->
                    AggregateCalls.of(over.getAggOperator(), arguments, type, columns)
                        .setDistinct(over.isDistinct()));
    return new WindowPlan.WindowCall(
        call.build(),
        over.ignoreNulls(),
        unitOf(window),
        bound(window, window.getLowerBound(), columns),
        bound(window, window.getUpperBound(), columns),
        exclusionOf(window));
  }

  private static WindowPlan.Unit unitOf(RexWindow window) {
    boolean groups =
        Stream.of(window.getLowerBound(), window.getUpperBound())
            .anyMatch(bound -> groupsOf(bound.getOffset()) != null);
    return groups
        ? WindowPlan.Unit.GROUPS
        : window.isRows() ? WindowPlan.Unit.ROWS : WindowPlan.Unit.RANGE;
  }

  /** Null unless the offset counts groups. */
  private static @Nullable RexNode groupsOf(@Nullable RexNode offset) {
    return offset instanceof RexCall call && call.op.getName().equals(Calls.GROUPS)
        ? call.operands.get(0)
        : null;
  }

  private static WindowPlan.Exclusion exclusionOf(RexWindow window) {
    return switch (window.getExclude()) {
      case EXCLUDE_NO_OTHER -> WindowPlan.Exclusion.NO_OTHER;
      case EXCLUDE_CURRENT_ROW -> WindowPlan.Exclusion.CURRENT_ROW;
      case EXCLUDE_GROUP -> WindowPlan.Exclusion.GROUP;
      case EXCLUDE_TIES -> WindowPlan.Exclusion.TIES;
    };
  }

  private static List<Expression> arguments(
      WindowFunction function, List<Expression> given, DataType type) {
    return switch (function) {
      case LAG, LEAD ->
          List.of(
              Operands.cast(given.get(0), type),
              given.size() > 1
                  ? Operands.cast(given.get(1), DataType.BIGINT)
                  : Expressions.bigint(1),
              given.size() > 2
                  ? Operands.cast(given.get(2), type)
                  : Expressions.literal(null, type));
      case NTH_VALUE -> List.of(given.get(0), Operands.cast(given.get(1), DataType.BIGINT));
      case NTILE -> List.of(Operands.cast(given.get(0), DataType.BIGINT));
      default -> given;
    };
  }

  private Bound bound(RexWindow window, RexWindowBound bound, Columns columns) {
    RexNode distance = bound.getOffset();
    if (distance == null) {
      return new Bound(
          bound.isCurrentRow()
              ? Extent.CURRENT_ROW
              : bound.isPreceding() ? Extent.PARTITION_START : Extent.PARTITION_END,
          0);
    }
    Expression offset =
        translator.translate(Objects.requireNonNullElse(groupsOf(distance), distance));
    if (window.isRows()) {
      return new Bound(
          Extent.OFFSET,
          columns.positionOf(signed(Operands.cast(offset, DataType.BIGINT), bound.isPreceding())));
    }
    RexFieldCollation order = window.orderKeys.get(0);
    Expression key = translator.translate(order.left);
    DataType type = Expressions.typeOf(key);
    boolean backwards = bound.isPreceding() != order.getDirection().isDescending();
    if (type.kind().isTemporal() || type.equals(DataType.INTERVAL)) {
      return new Bound(
          Extent.OFFSET,
          columns.positionOf(TimeCalls.frameEdge(key, distance, backwards, translator)));
    }
    Expression step = signed(offset, backwards);
    Expression limit = Operands.arithmetic("add", rangeType(type, step), key, step);
    if (type.kind().isInteger()
        ? !Expressions.typeOf(limit).kind().isInteger()
        : Expressions.typeOf(limit).scale() != type.scale()) {
      throw ErrorCode.UNSUPPORTED.error(
          "The offset of RANGE must be no finer than its %s order key.", type);
    }
    return new Bound(Extent.OFFSET, columns.positionOf(limit));
  }

  /** Wide enough that the frame of the largest key can reach beyond it. */
  private static DataType rangeType(DataType key, Expression step) {
    DataType both = key.widen(Expressions.typeOf(step));
    if (both.kind().isFloating() && !key.kind().isFloating()) {
      throw ErrorCode.UNSUPPORTED.error(
          "The offset of RANGE over a %s order key must be exact.", key);
    }
    return both.widen(DataType.BIGINT);
  }

  private static Expression signed(Expression offset, boolean negative) {
    return negative ? Expressions.call("negate", Expressions.typeOf(offset), offset) : offset;
  }
}
