package io.rollcall.internal.sql.analyze;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.algebra.ColumnTrimmer;
import io.rollcall.internal.sql.algebra.Subquery;
import io.rollcall.internal.sql.grammar.RowChoice;
import io.rollcall.internal.sql.grammar.SetFunctions;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/**
 * Converts a valid query to algebra, with each subquery as a {@link Subquery}. Calcite's own
 * variables for outer rows name columns by position, and its rules leave some positions stale.
 */
final class Converter extends SqlToRelConverter {
  private static final Config CONFIG =
      SqlToRelConverter.config()
          .withExpand(false)
          .withRemoveSortInSubQuery(false)
          .withDecorrelationEnabled(false)
          .withInSubQueryThreshold(Integer.MAX_VALUE)
          .withRelBuilderFactory(ColumnTrimmer.BUILDERS)
          .withRelBuilderConfigTransform(
              config -> config.withSimplify(false).withPushJoinCondition(false));

  private static final int BYTES_PER_QUERY = 20_000;
  private static final int BYTES_PER_EXPRESSION = 200;
  private static final int BYTES_PER_CHARACTER = 6;

  private final Validator types;
  private final VariableLiterals literals;
  private final Deque<Opening> openings = new ArrayDeque<>();
  private final Set<Blackboard> grouped = new HashSet<>();
  private final WithTables withTables;
  private final Map<Blackboard, Expansions> expansions = new HashMap<>();
  private final Map<Blackboard, List<RelFieldCollation>> distinctKeys = new HashMap<>();

  /** By both sides of each join whose right one is LATERAL. */
  private final Map<SqlNode, Opening> lateralsByLeft = new HashMap<>();

  private final Map<SqlNode, Opening> lateralsByRight = new HashMap<>();
  private final Map<RelNode, Opening> convertedLaterals = new HashMap<>();

  private final Map<Integer, Computed> aggregates = new HashMap<>();

  /** The value of an aggregate that a subquery reads, and the query that it belongs to. */
  private record Computed(Blackboard place, RexNode value) {}

  /** A subquery that is being converted, and the expression in which it stands. */
  private static final class Opening {
    final Blackboard outside;
    final Map<RexNode, RexDynamicParam> outerValues = new LinkedHashMap<>();
    boolean deterministic = true;

    Opening(Blackboard outside) {
      this.outside = outside;
    }
  }

  Converter(
      Validator validator,
      SnapshotReader catalog,
      RelOptCluster cluster,
      VariableLiterals literals) {
    super(null, validator, catalog, cluster, new Convertlets(), CONFIG);
    types = validator;
    this.literals = literals;
    withTables = new WithTables(validator);
  }

  @Override
  protected RelRoot convertQueryRecursive(
      SqlNode query, boolean top, @Nullable RelDataType targetRowType) {
    PlanningBudget.grew(BYTES_PER_QUERY);
    return super.convertQueryRecursive(query, top, targetRowType);
  }

  @Override
  public RelRoot convertWith(SqlWith with, boolean top) {
    withTables.declare(with, query -> convertQueryRecursive(query, false, null).project());
    return super.convertWith(with, top);
  }

  @Override
  protected void convertFrom(
      Blackboard place, @Nullable SqlNode from, @Nullable List<String> names) {
    RelNode known =
        from instanceof SqlWith
            ? convertQueryRecursive(from, false, null).project()
            : from instanceof SqlWithItem ? withTables.use(from) : null;
    if (from instanceof SqlJoin join && Laterals.isLateral(join.getRight())) {
      Opening opening = new Opening(createBlackboard(types.getJoinScope(join), null, false));
      lateralsByLeft.put(join.getLeft(), opening);
      lateralsByRight.put(join.getRight(), opening);
    }
    Opening asRight = lateralsByRight.remove(from);
    Opening asLeft = lateralsByLeft.remove(from);
    if (known != null) {
      place.setRoot(known, true);
    } else if (asRight == null) {
      super.convertFrom(place, from, names);
    } else {
      openings.push(asRight);
      super.convertFrom(place, from, names);
      convertedLaterals.put(place.root(), openings.pop());
    }
    if (asLeft != null) {
      asLeft.outside.setRoot(place.root(), false);
    }
  }

  @Override
  protected RelNode createJoin(
      Blackboard place, RelNode left, RelNode right, RexNode condition, JoinRelType type) {
    Opening lateral = convertedLaterals.remove(right);
    return lateral == null || lateral.outerValues.isEmpty()
        ? super.createJoin(place, left, right, condition, type)
        : Laterals.join(left, right, condition, type, lateral.outerValues);
  }

  @Override
  protected void gatherOrderExprs(
      Blackboard place,
      SqlSelect select,
      @Nullable SqlNodeList orderBy,
      List<SqlNode> extraValues,
      List<RelFieldCollation> order) {
    RowChoice choice = RowChoice.in(orderBy);
    super.gatherOrderExprs(
        place, select, new SqlNodeList(choice.order(), SqlParserPos.ZERO), extraValues, order);
    if (!choice.distinctOn().isEmpty()) {
      List<RelFieldCollation> keys = new ArrayList<>();
      super.gatherOrderExprs(
          place,
          select,
          new SqlNodeList(choice.distinctOn(), SqlParserPos.ZERO),
          extraValues,
          keys);
      distinctKeys.put(place, keys);
      order.addAll(keys);
    }
  }

  @Override
  protected void convertOrder(
      SqlSelect select,
      Blackboard place,
      RelCollation order,
      List<SqlNode> extraValues,
      @Nullable SqlNode offset,
      @Nullable SqlNode count) {
    List<RelFieldCollation> keys = distinctKeys.remove(place);
    if (keys != null) {
      place.setRoot(
          new RowNumbers(place.root(), order.getFieldCollations()).firstOfEach(keys), false);
    }
    SqlCall limit = RowChoice.in(select.getOrderList()).limit();
    if (limit != null) {
      Blackboard outside =
          createBlackboard(
              requireNonNull(types.getRawSelectScope(select)).getParent(), null, false);
      place.setRoot(
          new RowNumbers(place.root(), order.getFieldCollations())
              .within(
                  outside.convertExpression(limit.operand(0)),
                  outside.convertExpression(limit.operand(1)),
                  limit.<SqlLiteral>operand(2).booleanValue()),
          false);
    }
    super.convertOrder(select, place, order, extraValues, offset, count);
  }

  @Override
  protected RelNode createAggregate(
      Blackboard place,
      ImmutableBitSet keys,
      ImmutableList<ImmutableBitSet> sets,
      List<AggregateCall> calls) {
    grouped.add(place);
    expansions.remove(place);
    return super.createAggregate(place, keys, sets, calls);
  }

  @Override
  protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard place) {
    PlanningBudget.grew(BYTES_PER_EXPRESSION);
    if (node instanceof SqlIdentifier name) {
      return name.isStar() || types.makeNullaryCall(name) != null ? null : column(name, place);
    }
    if (node instanceof SqlLiteral literal) {
      PlanningBudget.grew(
          literal.getValue() instanceof NlsString text
              ? (long) BYTES_PER_CHARACTER * text.getValue().length()
              : 0);
      return literals.replace(literal, place);
    }
    if (!(node instanceof SqlCall call)) {
      return null;
    }
    if (!call.getOperator().isDeterministic()) {
      openings.forEach(opening -> opening.deterministic = false);
    }
    if (call.getOperator() instanceof OuterColumns.Hidden outer) {
      return place.convertExpression(outer.column);
    }
    if (call.getOperator() instanceof OuterAggregates.Value aggregate) {
      return outerAggregate(requireNonNull(aggregates.get(aggregate.number)));
    }
    if (call.getOperator().getName().equals(OuterAggregates.COMPUTE)) {
      aggregates.put(
          call.<SqlLiteral>operand(0).intValue(true),
          new Computed(place, place.convertExpression(call.operand(1))));
      return rexBuilder.makeLiteral(true);
    }
    if (SetFunctions.isCall(call)) {
      return expand(call, place);
    }
    if (RelationalFunctions.USERS.contains(call.getOperator())
        || call.getOperator().equals(RelationalFunctions.CURRENT_SETTING)) {
      return rexBuilder.makeDynamicParam(
          types.deriveType(place.scope, call), RelationalFunctions.sessionValue(call));
    }
    return switch (call.getKind()) {
      case SCALAR_QUERY -> subquery(Subquery.Form.VALUE, SqlKind.EQUALS, call, place);
      case EXISTS -> subquery(Subquery.Form.EXISTS, SqlKind.EQUALS, call, place);
      case IN, NOT_IN, SOME, ALL ->
          call.operand(1).isA(SqlKind.QUERY) ? quantified(call, place) : null;
      default -> null;
    };
  }

  /**
   * A call among the keys of GROUP BY comes here before the rows are grouped, and any other after.
   */
  private RexNode expand(SqlCall call, Blackboard place) {
    if (place.root == null || !(place.scope.getNode() instanceof SqlSelect select)) {
      throw Positions.error(
          ErrorCode.UNSUPPORTED,
          "A function that gives a set stands in FROM or in a select list, unlike the one",
          call.getParserPosition());
    }
    if ((grouped.contains(place) || !types.isAggregate(select)) && types.hasWindowCall(select)) {
      RelationalFunctions.refuseSets(call, "a select list with window functions");
    }
    Expansions calls = expansions.computeIfAbsent(place, unused -> new Expansions(place.root()));
    List<RexNode> operands = call.getOperandList().stream().map(place::convertExpression).toList();
    RexNode column =
        calls.add(
            (RexCall)
                rexBuilder.makeCall(
                    types.deriveType(place.scope, call), call.getOperator(), operands));
    place.setRoot(calls.rows(), false);
    return column;
  }

  /** Hands the value down through each subquery between its own query and this one. */
  private RexNode outerAggregate(Computed aggregate) {
    RexNode value = aggregate.value;
    boolean inside = false;
    for (Iterator<Opening> inwards = openings.descendingIterator(); inwards.hasNext(); ) {
      Opening opening = inwards.next();
      inside |= opening.outside.equals(aggregate.place);
      value =
          inside
              ? opening.outerValues.computeIfAbsent(
                  value, outer -> Laterals.parameterFor(outer, cluster))
              : value;
    }
    return value;
  }

  /** Null for a column of the query itself, which Calcite converts. */
  private @Nullable RexNode column(SqlIdentifier name, Blackboard place) {
    Opening opening = openings.peek();
    if (opening == null && !grouped.contains(place)) {
      return null;
    }
    SqlQualified qualified = place.scope.fullyQualify(name);
    SqlValidatorScope.Resolve table = resolve(qualified, place);
    SqlValidatorScope.Resolve outer = opening == null ? null : resolve(qualified, opening.outside);
    if (table == null) {
      return null;
    }
    if (opening == null || outer == null || !table.namespace.equals(outer.namespace)) {
      refuseUngrouped(qualified.identifier, table, place);
      return null;
    }
    openings.pop();
    RexNode value = opening.outside.convertExpression(qualified.identifier);
    openings.push(opening);
    return opening.outerValues.computeIfAbsent(
        value, unused -> Laterals.parameterFor(value, cluster));
  }

  /** The validator lets a subquery name any column, and the grouped rows no longer have it. */
  private void refuseUngrouped(
      SqlIdentifier name, SqlValidatorScope.Resolve table, Blackboard place) {
    if (grouped.contains(place) && table.scope.equals(place.scope)) {
      throw Positions.error(
          ErrorCode.INVALID_STATEMENT,
          "Expression '" + name + "' is not being grouped",
          name.getParserPosition());
    }
  }

  private SqlValidatorScope.@Nullable Resolve resolve(SqlQualified name, Blackboard place) {
    SqlValidatorScope.ResolvedImpl found = new SqlValidatorScope.ResolvedImpl();
    if (name.prefixLength > 0) {
      place.scope.resolve(name.prefix(), catalogReader.nameMatcher(), false, found);
    }
    return found.count() == 1 ? found.only() : null;
  }

  private RexNode quantified(SqlCall call, Blackboard place) {
    SqlKind comparison =
        call.getOperator() instanceof SqlQuantifyOperator quantifier
            ? quantifier.comparisonKind
            : SqlKind.EQUALS;
    boolean all = call.getKind() == SqlKind.ALL;
    RexNode any =
        subquery(Subquery.Form.ANY, all ? comparison.negateNullSafe() : comparison, call, place);
    return all || call.getKind() == SqlKind.NOT_IN
        ? rexBuilder.makeCall(SqlStdOperatorTable.NOT, any)
        : any;
  }

  private RexNode subquery(Subquery.Form form, SqlKind comparison, SqlCall call, Blackboard place) {
    List<RexNode> operands = new ArrayList<>();
    if (form == Subquery.Form.ANY) {
      SqlNode compared = call.operand(0);
      (compared.getKind() == SqlKind.ROW
              ? ((SqlCall) compared).getOperandList()
              : List.of(compared))
          .forEach(value -> operands.add(place.convertExpression(value)));
    }
    Opening opening = new Opening(place);
    openings.push(opening);
    RelNode rows =
        convertQueryRecursive(call.operand(call.operandCount() - 1), false, null).project();
    openings.pop();
    if (form == Subquery.Form.EXISTS) {
      rows =
          LogicalProject.create(
              rows, List.of(), List.of(rexBuilder.makeLiteral(true)), List.of("exists"), Set.of());
    }
    operands.addAll(opening.outerValues.keySet());
    Subquery.Body body =
        new Subquery.Body(
            form,
            comparison,
            LogicalRules.apply(rows, false),
            opening.outerValues.values().stream().map(RexDynamicParam::getIndex).toList());
    return rexBuilder.makeCall(
        typeOf(call, body),
        new Subquery(cluster.createCorrel().getId(), body, opening.deterministic),
        operands);
  }

  /** The validator has not seen the copies that Calcite makes of some expressions. */
  private RelDataType typeOf(SqlCall call, Subquery.Body body) {
    RelDataType validated = types.getValidatedNodeTypeIfKnown(call);
    if (validated != null && !validated.isStruct()) {
      return validated;
    }
    return typeFactory.createTypeWithNullability(
        body.form() == Subquery.Form.VALUE
            ? body.rows().getRowType().getFieldList().get(0).getType()
            : typeFactory.createSqlType(SqlTypeName.BOOLEAN),
        body.form() != Subquery.Form.EXISTS);
  }
}
