package io.rollcall.internal.sql.analyze;

import com.google.common.collect.ImmutableList;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.algebra.Subquery;
import io.rollcall.internal.sql.text.Positions;
import io.rollcall.internal.sql.translate.RootScope;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.util.ImmutableBitSet;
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
          .withRelBuilderFactory(LogicalRules.BUILDERS)
          .withRelBuilderConfigTransform(
              config -> config.withSimplify(false).withPushJoinCondition(false));

  private static final int BYTES_PER_QUERY = 20_000;
  private static final int BYTES_PER_EXPRESSION = 200;

  private final Validator types;
  private final VariableLiterals literals;
  private final Deque<Opening> openings = new ArrayDeque<>();
  private final Set<Blackboard> grouped = new HashSet<>();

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
  }

  @Override
  protected RelRoot convertQueryRecursive(
      SqlNode query, boolean top, @Nullable RelDataType targetRowType) {
    PlanningBudget.grew(BYTES_PER_QUERY);
    return super.convertQueryRecursive(query, top, targetRowType);
  }

  @Override
  protected RelNode createAggregate(
      Blackboard place,
      ImmutableBitSet keys,
      ImmutableList<ImmutableBitSet> sets,
      List<AggregateCall> calls) {
    grouped.add(place);
    return super.createAggregate(place, keys, sets, calls);
  }

  @Override
  protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard place) {
    PlanningBudget.grew(BYTES_PER_EXPRESSION);
    if (node instanceof SqlIdentifier name) {
      return name.isStar() || types.makeNullaryCall(name) != null ? null : column(name, place);
    }
    if (node instanceof SqlLiteral literal) {
      return literals.replace(literal, place);
    }
    if (!(node instanceof SqlCall call)) {
      return null;
    }
    if (!call.getOperator().isDeterministic()) {
      openings.forEach(opening -> opening.deterministic = false);
    }
    return switch (call.getKind()) {
      case SCALAR_QUERY -> subquery(Subquery.Form.VALUE, SqlKind.EQUALS, call, place);
      case EXISTS -> subquery(Subquery.Form.EXISTS, SqlKind.EQUALS, call, place);
      case IN, NOT_IN, SOME, ALL ->
          call.operand(1).isA(SqlKind.QUERY) ? quantified(call, place) : null;
      default -> null;
    };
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
        value,
        unused ->
            rexBuilder.makeDynamicParam(
                value.getType(), RootScope.FIRST_OUTER_VALUE + cluster.createCorrel().getId()));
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
