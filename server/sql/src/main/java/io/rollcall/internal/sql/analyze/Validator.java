package io.rollcall.internal.sql.analyze;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.grammar.Calls;
import io.rollcall.internal.sql.grammar.SyntaxTrees;
import io.rollcall.internal.sql.parse.Dialect;
import io.rollcall.internal.sql.parse.TreeLimits;
import io.rollcall.internal.sql.translate.DeclaredFunctions;
import io.rollcall.internal.sql.translate.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeCoercionRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SelectNamespace;
import org.apache.calcite.sql.validate.SetopNamespace;
import org.apache.calcite.sql.validate.SqlMonotonicity;
import org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/**
 * Validates with our rewrites, and gives a parameter the type of its bound value. Inferring it from
 * the other side would make {@code id = ?} with 1.5 find the row whose id is 2.
 */
final class Validator extends SqlValidatorImpl {
  private static final Config CONFIG =
      Config.DEFAULT
          .withConformance(Dialect.INSTANCE)
          .withIdentifierExpansion(true)
          .withTypeCoercionFactory(Coercion::new)
          .withTypeCoercionRules(SqlTypeCoercionRule.lenientInstance());

  private static final SqlOperatorTable OPERATORS =
      SqlOperatorTables.chain(RelationalFunctions.TABLE, Functions.INSTANCE);

  private static final int BYTES_PER_NODE = 150;
  private static final int BYTES_PER_COLUMN = 400;
  private static final int MAX_COLUMNS = 4096;

  private final Map<Integer, DataType> boundTypes;
  private final Labels labels;
  private final Map<Integer, RelDataType> outerAggregates = new HashMap<>();
  private int depth;

  Validator(
      SqlValidatorCatalogReader catalog,
      RelDataTypeFactory types,
      Map<Integer, DataType> boundTypes,
      Labels labels) {
    super(OPERATORS, catalog, types, CONFIG);
    this.labels = labels;
    this.boundTypes = new HashMap<>(boundTypes);
  }

  @Override
  protected @Nullable SqlNode performUnconditionalRewrites(
      @Nullable SqlNode node, boolean underFrom) {
    // A macro may repeat an operand, which is then rewritten once for each copy.
    PlanningBudget.grew(BYTES_PER_NODE);
    depth++;
    if (node instanceof SqlSelect select) {
      Frames.dropUnused(select, this);
    }
    SqlNode rewritten =
        super.performUnconditionalRewrites(
            node == null ? null : Rewrites.apply(Labels.ofValues(node, underFrom)), underFrom);
    if (--depth == 0 && rewritten != null) {
      TreeLimits.check(rewritten);
    }
    return rewritten;
  }

  @Override
  protected RelDataType validateSelectList(
      SqlNodeList items, SqlSelect select, RelDataType target) {
    checkWidth(items.size());
    SyntaxTrees.callsIn(select.getHaving())
        .filter(call -> Calls.nameOf(call).equals(OuterAggregates.COMPUTE))
        .forEach(
            call ->
                outerAggregates.put(
                    call.<SqlLiteral>operand(0).intValue(true),
                    deriveType(getSelectScope(select), call.operand(1))));
    RelDataType row = super.validateSelectList(items, select, target);
    checkWidth(row.getFieldCount());
    PlanningBudget.grew((long) BYTES_PER_COLUMN * row.getFieldCount());
    return row;
  }

  /**
   * Calcite asks this for streams, and would follow a column once for each of its uses at every
   * level.
   */
  @Override
  protected SelectNamespace createSelectNamespace(SqlSelect select, SqlNode enclosing) {
    return new SelectNamespace(this, select, enclosing) {
      @Override
      public SqlMonotonicity getMonotonicity(String column) {
        return SqlMonotonicity.NOT_MONOTONIC;
      }
    };
  }

  @Override
  protected SetopNamespace createSetopNamespace(SqlCall operation, SqlNode enclosing) {
    return new SetOperation(this, operation, enclosing);
  }

  /** Calcite's work grows with the square of it. */
  private static void checkWidth(int columns) {
    if (columns > MAX_COLUMNS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "A query has more than the limit of %,d columns.", MAX_COLUMNS);
    }
  }

  /** Calcite would drop the frame of {@code OVER (w ROWS ...)}, and what w itself inherits. */
  @Override
  public SqlWindow resolveWindow(SqlNode windowOrName, SqlValidatorScope scope) {
    SqlWindow own =
        windowOrName instanceof SqlIdentifier name
            ? getWindowByName(name, scope)
            : (SqlWindow) windowOrName;
    SqlIdentifier base = own.getRefName();
    if (base == null) {
      return own;
    }
    SqlWindow both = own.overlay(resolveWindow(base, scope), this);
    return new SqlWindow(
        own.getParserPosition(),
        null,
        null,
        both.getPartitionList(),
        both.getOrderList(),
        SqlLiteral.createBoolean(own.isRows(), own.getParserPosition()),
        own.getLowerBound(),
        own.getUpperBound(),
        null,
        own.getExclude());
  }

  /** Each join has a row type of its own, in each step of planning. */
  @Override
  protected void validateJoin(SqlJoin join, SqlValidatorScope scope) {
    super.validateJoin(join, scope);
    PlanningBudget.grew(
        BYTES_PER_COLUMN
            * Stars.tablesOf(join).mapToLong(table -> Stars.columnsOf(table, this).size()).sum());
  }

  /** The first clause to be validated after FROM. */
  @Override
  protected void validateWhereClause(SqlSelect select) {
    CommonColumns.spellOut(select, this);
    Stars.qualify(select, this);
    WholeRows.count(select, this);
    if (isAggregate(select) || select.isDistinct()) {
      OuterColumns.hide(select, this);
    }
    RelationalFunctions.refuseSets(select.getHaving(), "HAVING");
    RelationalFunctions.refuseSets(select.getQualify(), "QUALIFY");
    super.validateWhereClause(select);
  }

  @Override
  protected void validateWhereOrOn(SqlValidatorScope scope, SqlNode condition, String clause) {
    RelationalFunctions.refuseSets(condition, clause);
    SyntaxTrees.callsIn(condition)
        .filter(call -> call.getOperator().isAggregator())
        .forEach(call -> OuterAggregates.detect(call, List.of(), scope));
    super.validateWhereOrOn(scope, condition, clause);
  }

  /** Gives a valid join that condition in place of USING or NATURAL. */
  void joinOn(SqlJoin join, SqlNode condition) {
    SqlParserPos position = join.getParserPosition();
    join.setOperand(1, SqlLiteral.createBoolean(false, position));
    join.setOperand(4, JoinConditionType.ON.symbol(position));
    join.setOperand(5, condition);
    validateWhereOrOn(getJoinScope(join), condition, "ON");
  }

  @Override
  protected void validateOrderList(SqlSelect select) {
    if (select.hasOrderBy()) {
      new OrderKeys(select, this).validate(() -> super.validateOrderList(select));
    } else {
      super.validateOrderList(select);
    }
  }

  @Override
  public void validateAggregateParams(
      SqlCall aggregate,
      @Nullable SqlNode filter,
      @Nullable SqlNodeList distinct,
      @Nullable SqlNodeList order,
      SqlValidatorScope scope) {
    Stream.of(aggregate, filter, order)
        .forEach(part -> RelationalFunctions.refuseSets(part, "an aggregate"));
    super.validateAggregateParams(aggregate, filter, distinct, order, scope);
    if (!isInWindow()) {
      OuterAggregates.detect(
          aggregate, Stream.of(filter, distinct, order).filter(Objects::nonNull).toList(), scope);
    }
  }

  @Override
  public RelDataType deriveType(SqlValidatorScope scope, SqlNode node) {
    PlanningBudget.tick();
    if (node instanceof SqlDynamicParam parameter && boundTypes.containsKey(parameter.getIndex())) {
      RelDataType type =
          typeFactory.createTypeWithNullability(
              Types.toCalcite(boundTypes.get(parameter.getIndex()), typeFactory), true);
      setValidatedNodeType(node, type);
      return type;
    }
    if (node instanceof SqlCall call && getValidatedNodeTypeIfKnown(node) == null) {
      if (call instanceof SqlCase) {
        RelationalFunctions.refuseSets(call, "CASE or coalesce");
      }
      new MixedText(this, scope).settleChoices(call);
      if (call instanceof SqlBasicCall basic) {
        new LegacyCalls(this, scope).resolve(basic);
        countBytesOfBinary(basic, scope);
        subtractFromJson(basic, scope);
        new TimeArithmetic(this, scope).choose(basic);
      }
    }
    if (node instanceof SqlCall call
        && call.getOperator() instanceof SqlFunction
        && node.getKind() != SqlKind.CAST) {
      for (SqlNode operand : call.getOperandList()) {
        if (isUnbound(operand)
            && unknownType.equals(
                Objects.requireNonNullElse(getValidatedNodeTypeIfKnown(operand), unknownType))) {
          setValidatedNodeType(operand, anyType());
        }
      }
    }
    RelDataType type = super.deriveType(scope, node);

    if (!type.isNullable()
        && node instanceof SqlCall call
        && (mayGiveNull(call.getOperator()) || mayHaveEmptyFrame(call, scope))) {
      type = typeFactory.createTypeWithNullability(type, true);
      setValidatedNodeType(node, type);
    }
    return type;
  }

  private void subtractFromJson(SqlBasicCall call, SqlValidatorScope scope) {
    SqlOperator without =
        call.getKind() == SqlKind.MINUS ? DeclaredFunctions.named("$json_without") : null;
    if (without != null
        && !isUnbound(call.operand(0))
        && Types.fromCalcite(deriveType(scope, call.operand(0))).isJson()) {
      call.setOperator(without);
    }
  }

  /** Calcite would count its hex digits. */
  private void countBytesOfBinary(SqlBasicCall call, SqlValidatorScope scope) {
    if (call.getKind() == SqlKind.CHAR_LENGTH
        && call.operandCount() == 1
        && SqlTypeUtil.isBinary(deriveType(scope, call.operand(0)))) {
      call.setOperator(SqlStdOperatorTable.OCTET_LENGTH);
    }
  }

  /** A parameter without a value, or one that is bound to NULL, which nothing has given a type. */
  boolean isUnbound(SqlNode node) {
    return node instanceof SqlDynamicParam parameter
        && !boundTypes.containsKey(parameter.getIndex());
  }

  /** Treats an unbound parameter as if it had a value of that type. */
  void assume(SqlNode parameter, DataType type) {
    boundTypes.put(((SqlDynamicParam) parameter).getIndex(), type);
  }

  static SqlNode cast(SqlNode value, RelDataType type) {
    return SqlStdOperatorTable.CAST.createCall(
        value.getParserPosition(), value, SqlTypeUtil.convertTypeToSpec(type).withNullable(null));
  }

  /** Validates the count of a LIMIT or an OFFSET, which cannot read the query's own tables. */
  SqlNode validateCount(SqlNode count, SqlSelect select) {
    SqlValidatorScope outside = requireNonNull(getRawSelectScope(select)).getParent();
    RelationalFunctions.refuseSets(count, "LIMIT");
    SqlNode expanded = expand(count, outside);
    inferUnknownTypes(unknownType, outside, expanded);
    expanded.validateExpr(this, outside);
    return expanded;
  }

  boolean hasWindowCall(SqlSelect select) {
    return select.getQualify() != null
        || Stream.of(select.getSelectList(), select.getOrderList())
            .flatMap(SyntaxTrees::callsIn)
            .anyMatch(call -> call.getKind() == SqlKind.OVER);
  }

  Optional<RelDataType> typeOfOuterAggregate(int number) {
    return Optional.ofNullable(outerAggregates.get(number));
  }

  Labels labels() {
    return labels;
  }

  List<RelDataType> columnTypes(SqlNode query) {
    return RelOptUtil.getFieldTypeList(requireNonNull(getNamespace(query)).getRowType());
  }

  /** Calcite does not see that EXCLUDE can leave a frame without rows. */
  private boolean mayHaveEmptyFrame(SqlCall call, SqlValidatorScope scope) {
    return call.getKind() == SqlKind.OVER
        && !Calls.nameOf(call.operand(0)).equals("count")
        && !SqlWindow.isExcludeNoOthers(resolveWindow(call.operand(1), scope).getExclude());
  }

  /** Calcite holds that rpad(NULL, 2) is not NULL, and would count it as a value. */
  private static boolean mayGiveNull(SqlOperator operator) {
    return operator instanceof SqlFunction
        && !operator.isAggregator()
        && operator.kind != SqlKind.CAST;
  }

  @Override
  protected void inferUnknownTypes(RelDataType inferred, SqlValidatorScope scope, SqlNode node) {
    if (!(node instanceof SqlDynamicParam parameter)) {
      super.inferUnknownTypes(inferred, scope, node);
    } else if (boundTypes.containsKey(parameter.getIndex())) {
      deriveType(scope, node);
    } else {
      super.inferUnknownTypes(inferred.equals(unknownType) ? anyType() : inferred, scope, node);
    }
  }

  /** For a parameter that nothing gives a type: unknown, chr(?) could not even be prepared. */
  private RelDataType anyType() {
    return typeFactory.createTypeWithNullability(typeFactory.createSqlType(SqlTypeName.ANY), true);
  }
}
