package io.rollcall.internal.sql.pushdown;

import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.operator.JoinType;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.sql.algebra.Expansion;
import io.rollcall.internal.sql.algebra.Subquery;
import io.rollcall.internal.sql.plan.Apply;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.translate.Operands;
import io.rollcall.internal.sql.translate.RootScope;
import io.rollcall.internal.sql.translate.Translator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/** Joins the subqueries of some expressions to their input, whose columns keep their places. */
final class SubqueryRule {
  private static final Map<SqlKind, String> COMPARISONS =
      Map.of(
          SqlKind.EQUALS, "eq",
          SqlKind.NOT_EQUALS, "ne",
          SqlKind.LESS_THAN, "lt",
          SqlKind.LESS_THAN_OR_EQUAL, "le",
          SqlKind.GREATER_THAN, "gt",
          SqlKind.GREATER_THAN_OR_EQUAL, "ge");

  private final Function<RelNode, PlanNode> planner;
  private final PushDown pushDown;
  private final RootScope scope;
  private final EarlyValues early;
  private final Map<RexNode, Expression> computed = new HashMap<>();
  private final Translator translator;
  private PlanNode node;

  /** A subquery's rows, the outer values that they use, and those that ANY compares with them. */
  private record Call(
      PlanNode rows, Map<Integer, Expression> parameters, List<Expression> compared) {}

  SubqueryRule(
      PlanNode input,
      Function<RelNode, PlanNode> planner,
      PushDown pushDown,
      RootScope scope,
      EarlyValues early) {
    node = input;
    this.early = early;
    this.planner = planner;
    this.pushDown = pushDown;
    this.scope = scope;
    translator = new Translator(scope, computed);
  }

  PlanNode project(List<RexNode> projections) {
    projections.forEach(this::compute);
    node = WindowRule.plan(projections, node, computed, pushDown, scope);
    projections.forEach(this::compute);
    return pushDown.project(node, projections.stream().map(translator::translate).toList());
  }

  PlanNode expand(Expansion expansion) {
    expansion.calls().forEach(this::compute);
    return ExpandRule.plan(expansion, node, translator, pushDown);
  }

  /** Conditions without a subquery go first, since the nodes can take them. */
  PlanNode filter(List<RexNode> conjuncts) {
    int width = node.output().width();
    List<Expression> plain =
        conjuncts.stream().filter(each -> !Subquery.isIn(each)).map(this::folded).toList();
    if (!plain.isEmpty()) {
      node = pushDown.filter(node, Expressions.and(plain));
    }
    for (RexNode conjunct : conjuncts) {
      if (Subquery.isIn(conjunct)) {
        require(conjunct);
        node = pushDown.leading(node, width);
        computed.clear();
      }
    }
    return node;
  }

  private Expression folded(RexNode condition) {
    Expression whole = translator.condition(condition);
    return early.serve(node) && RexUtil.isDeterministic(condition) ? early.fold(whole) : whole;
  }

  private void require(RexNode condition) {
    boolean negated = condition.isA(SqlKind.NOT);
    RexNode test = negated ? ((RexCall) condition).operands.get(0) : condition;
    Subquery.Body body = Subquery.bodyOf(test);
    if (body != null && body.form() == Subquery.Form.EXISTS) {
      Call call = prepare((RexCall) test, body);
      node = correlating(call).plan(negated ? JoinType.ANTI : JoinType.SEMI, call.rows);
    } else if (body != null && isIn(body) && !negated) {
      Call call = matching(prepare((RexCall) test, body), UnaryOperator.identity());
      node = correlating(call).plan(JoinType.SEMI, call.rows);
    } else {
      compute(condition);
      node = pushDown.filter(node, translator.condition(condition));
    }
  }

  private static boolean isIn(Subquery.Body body) {
    return body.form() == Subquery.Form.ANY && body.comparison() == SqlKind.EQUALS;
  }

  /** Leaves out a subquery whose operands wait for a window. */
  private void compute(RexNode expression) {
    if (!(expression instanceof RexCall call) || computed.containsKey(call)) {
      return;
    }
    call.operands.forEach(this::compute);
    if (call instanceof RexOver over) {
      over.getWindow().partitionKeys.forEach(this::compute);
      over.getWindow().orderKeys.forEach(key -> compute(key.left));
    }
    Subquery.Body body = Subquery.bodyOf(call);
    if (body != null && !awaitsWindow(call)) {
      Call prepared = prepare(call, body);
      computed.put(
          call,
          switch (body.form()) {
            case VALUE -> value(prepared);
            case EXISTS -> exists(prepared);
            case ANY -> any(prepared, body.comparison());
          });
    }
  }

  private boolean awaitsWindow(RexNode expression) {
    return expression instanceof RexCall call
        && !computed.containsKey(call)
        && (call instanceof RexOver || call.operands.stream().anyMatch(this::awaitsWindow));
  }

  private Call prepare(RexCall call, Subquery.Body body) {
    call.operands.forEach(this::compute);
    Columns columns = new Columns(Expressions.columns(node.output().types()));
    List<Expression> values = new ArrayList<>();
    for (RexNode operand : call.operands) {
      Expression value = translator.translate(operand);
      values.add(
          value.hasCall()
              ? Expressions.column(columns.positionOf(value), Expressions.typeOf(value))
              : value);
    }
    node = pushDown.project(node, columns.expressions());
    int compared = values.size() - body.parameters().size();
    Map<Integer, Expression> parameters = new HashMap<>();
    body.parameters()
        .forEach(parameter -> parameters.put(parameter, values.get(compared + parameters.size())));
    return new Call(planner.apply(body.rows()), parameters, values.subList(0, compared));
  }

  private CorrelateRule correlating(Call call) {
    return new CorrelateRule(node, call.parameters, pushDown);
  }

  /** Adds the columns of the one row that the subquery gives for each outer row. */
  private List<Expression> attach(Call call, PlanNode oneRow) {
    int width = node.output().width();
    node = correlating(call).plan(JoinType.LEFT, oneRow);
    return Expressions.columns(node.output().types()).subList(width, node.output().width());
  }

  /** The number of rows, then each of these aggregates of the first column. */
  private List<Expression> totals(Call call, PlanNode rows, String... functions) {
    Columns columns = new Columns(List.of());
    List<AggregateCall> calls = new ArrayList<>();
    calls.add(AggregateCalls.build("count", List.of(), DataType.BIGINT, columns).build());
    for (String function : functions) {
      DataType type = function.equals("count") ? DataType.BIGINT : rows.output().types().get(0);
      calls.add(
          AggregateCalls.build(function, List.of(rows.output().column(0)), type, columns).build());
    }
    PlanNode arguments = pushDown.project(rows, columns.expressions());
    return attach(call, SplitAggregate.of(arguments, List.of(), calls, pushDown).groupByAll());
  }

  private static boolean givesOneRowAtMost(PlanNode rows) {
    if (!(rows instanceof Apply apply)) {
      return false;
    }
    Operator last = apply.step().operator();
    Expression most = last.hasSort() ? last.getSort().getLimit() : last.getLimit().getCount();
    return most.equals(Expressions.bigint(1))
        || (last.hasAggregate()
            ? last.getAggregate().getKeysCount() == 0
            : givesOneRowAtMost(apply.input()));
  }

  private Expression value(Call call) {
    if (early.serve(node) && givesOneRowAtMost(call.rows) && !CorrelateRule.varies(call.rows)) {
      return early.add(call.rows);
    }
    if (CorrelateRule.totalOf(call.rows) != null) {
      return attach(call, call.rows).get(0);
    }
    List<Expression> totals = totals(call, call.rows, "min");
    return scope.onlyValue(totals.get(1), totals.get(0));
  }

  private Expression exists(Call call) {
    return isPositive(totals(call, correlating(call).enoughToExist(call.rows)).get(0));
  }

  /** The rows whose equality with the compared values passes a test. */
  private Call matching(Call call, UnaryOperator<Expression> test) {
    Map<Integer, Expression> parameters = new HashMap<>(call.parameters);
    List<Expression> equalities = new ArrayList<>();
    for (Expression value : call.compared) {
      Expression parameter = scope.newParameter(Expressions.typeOf(value));
      parameters.put(parameter.getParameter(), value);
      equalities.add(
          Operands.compare("eq", parameter, call.rows.output().column(equalities.size())));
    }
    return new Call(
        pushDown.filter(call.rows, test.apply(Expressions.and(equalities))), parameters, List.of());
  }

  /** True if some row compares so; else NULL if some row might; else false. */
  private Expression any(Call call, SqlKind comparison) {
    if (call.compared.size() > 1) {
      if (comparison != SqlKind.EQUALS) {
        throw ErrorCode.UNSUPPORTED.error(
            "Several columns can be compared with a subquery only by IN.");
      }
      return threeValued(
          exists(matching(call, UnaryOperator.identity())),
          exists(matching(call, Operands::isNull)));
    }
    Expression value = call.compared.get(0);
    List<Expression> totals;
    Expression found;
    if (comparison == SqlKind.EQUALS) {
      totals = totals(call, call.rows, "count");
      found = exists(matching(call, UnaryOperator.identity()));
    } else {
      totals = totals(call, call.rows, "count", "min", "max");
      String function = requireNonNull(COMPARISONS.get(comparison));
      found =
          call(
              "or",
              BOOLEAN,
              Operands.compare(function, value, totals.get(2)),
              Operands.compare(function, value, totals.get(3)));
    }
    Expression meetsNull =
        call(
            "or",
            BOOLEAN,
            Operands.isNull(value),
            Operands.compare("lt", totals.get(1), totals.get(0)));
    return threeValued(found, Expressions.and(List.of(isPositive(totals.get(0)), meetsNull)));
  }

  private static Expression threeValued(Expression isTrue, Expression isUnknown) {
    return call(
        "case",
        BOOLEAN,
        isTrue,
        Expressions.literal(true, BOOLEAN),
        isUnknown,
        Expressions.literal(null, BOOLEAN),
        Expressions.literal(false, BOOLEAN));
  }

  private static Expression isPositive(Expression count) {
    return Operands.compare("gt", count, Expressions.bigint(0));
  }
}
