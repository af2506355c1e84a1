package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.Parameters;
import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.ResultColumn;
import io.rollcall.internal.sql.grammar.SyntaxTrees;
import io.rollcall.internal.sql.grammar.TableCall;
import io.rollcall.internal.sql.resolve.Resolved;
import io.rollcall.internal.sql.translate.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptPredicateList;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** A query that is valid against a snapshot. It serves one thread. */
public final class Analysis {
  private final SnapshotSchema schema;
  private final SnapshotReader catalog;
  private Validator validator;
  private List<SqlDynamicParam> parameters;
  private final Labels labels;
  private final SqlNode query;

  Analysis(
      SqlNode parsed, SnapshotSchema schema, SchemaName path, Map<Integer, DataType> boundTypes) {
    this.schema = schema;
    catalog = schema.reader(path);
    labels = new Labels(parsed);
    boolean nested =
        SyntaxTrees.allCallsIn(parsed).filter(SqlSelect.class::isInstance).limit(2).count() > 1;
    SqlNode valid = null;
    int moved = 0;
    do {
      validator = new Validator(catalog, schema.types(), boundTypes, labels);
      SqlNode attempt = nested ? SyntaxTrees.copy(parsed) : parsed;
      parameters = Parameters.in(attempt);
      try {
        valid = validator.validate(attempt);
      } catch (OuterAggregates.Found aggregate) {
        aggregate.move(parsed, moved++);
      }
    } while (valid == null);
    query = valid;
  }

  /** Uses up the syntax tree. The bound types are those of the parameters' values, where known. */
  public static Analysis of(
      SqlNode parsed, Resolved resolved, SchemaName path, Map<Integer, DataType> boundTypes) {
    return guarded(
        () -> new Analysis(parsed, new SnapshotSchema().add(resolved), path, boundTypes));
  }

  /** Runs a step of planning, and lets only our own errors out. */
  public static <T> T guarded(Supplier<T> step) {
    try {
      return PlanningBudget.timed(step);
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      throw CalciteErrors.translate(e);
    }
  }

  /** For the names of a view's columns. */
  public static void refuseDuplicates(List<String> names) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(Names.fold(name))) {
        throw ErrorCode.INVALID_STATEMENT.error("The view has two columns named %s.", name);
      }
    }
  }

  public RelDataType rowType() {
    return validator.getValidatedNodeType(query);
  }

  public List<ResultColumn> columns() {
    List<@Nullable List<String>> origins = validator.getFieldOrigins(query);
    List<ResultColumn> columns = new ArrayList<>();
    for (RelDataTypeField field : rowType().getFieldList()) {
      List<String> origin = origins.get(field.getIndex());
      List<String> path = origin == null || origin.size() != 4 ? List.of("", "", "", "") : origin;
      columns.add(
          new ResultColumn(
              labels.of(field.getName(), path.get(3)),
              Types.fromCalcite(field.getType()),
              field.getType().isNullable(),
              path.get(0),
              path.get(1),
              TableCall.withoutArguments(path.get(2)),
              path.get(3)));
    }
    return columns;
  }

  /** The types that the parameters were given or inferred to have. */
  public List<DataType> parameterTypes() {
    return parameters.stream().map(this::parameterType).toList();
  }

  private DataType parameterType(SqlDynamicParam parameter) {
    RelDataType type = validator.getValidatedNodeTypeIfKnown(parameter);
    return type == null || type.getSqlTypeName() == SqlTypeName.UNKNOWN
        ? DataType.VARCHAR
        : Types.fromCalcite(type);
  }

  /** The query as rewritten algebra, which gives at most that many rows unless that is 0. */
  public RelNode toAlgebra(long maxRows) {
    return toAlgebra(maxRows, VariableLiterals.none());
  }

  /** The same, with parameters in the place of some literals. */
  public RelNode toAlgebra(long maxRows, VariableLiterals literals) {
    RexBuilder rex = new UnfoldingRexBuilder(schema.types());
    RelOptCluster cluster = RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), rex);
    cluster.setMetadataQuerySupplier(NoPredicates::new);
    schema.prepareViews(cluster);
    RelRoot root = convert(cluster, literals);
    if (maxRows > 0) {
      RexNode fetch = rex.makeBigintLiteral(BigDecimal.valueOf(maxRows));
      root =
          root.withRel(
              root.rel instanceof LogicalSort sort && sort.fetch == null
                  ? LogicalSort.create(sort.getInput(), sort.collation, sort.offset, fetch)
                  : LogicalSort.create(root.rel, RelCollations.EMPTY, null, fetch));
    }
    return LogicalRules.apply(root.project(), true);
  }

  /**
   * Calcite would reason about conditions by its own rules, and asserts that none compares with
   * NULL.
   */
  private static final class NoPredicates extends RelMetadataQuery {
    @Override
    public RelOptPredicateList getPulledUpPredicates(RelNode rel) {
      return RelOptPredicateList.EMPTY;
    }
  }

  RelRoot convert(RelOptCluster cluster, VariableLiterals literals) {
    return new Converter(validator, catalog, cluster, literals).convertQuery(query, false, true);
  }
}
