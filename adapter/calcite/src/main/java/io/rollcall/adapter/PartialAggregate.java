package io.rollcall.adapter;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Splits an aggregate: each node's counts, sums and extremes come from the server, by groups at
 * least as fine as the application's, and its own functions finish them. Calcite has by then turned
 * AVG and the deviations into sums and counts, so they keep their meaning there.
 */
final class PartialAggregate {
  /** Their rules are Java's own. They merge few values, so the server groups by what they take. */
  private static final Set<SqlOperator> CASES =
      Set.of(SqlStdOperatorTable.UPPER, SqlStdOperatorTable.LOWER, SqlStdOperatorTable.INITCAP);

  private final RemoteScan scan;
  private final RexBuilder rex;
  private final List<? extends RexNode> inputs;
  private final ExpressionWriter writer;
  private final List<Select.Item> items = new ArrayList<>();
  private final Set<String> groups = new LinkedHashSet<>();

  /** What the final aggregate takes, from the items. */
  private final List<RexNode> fields = new ArrayList<>();

  /** The projection, if any, lies between the scan and the aggregate. */
  PartialAggregate(RemoteScan scan, @Nullable Project projection) {
    this.scan = scan;
    rex = scan.getCluster().getRexBuilder();
    inputs =
        projection != null ? projection.getProjects() : rex.identityProjects(scan.getRowType());
    writer = new ExpressionWriter(scan);
    if (scan.hasNodes()) {
      groups.add(Select.quote("node_id"));
    }
  }

  RelNode split(LogicalAggregate aggregate, RelBuilder builder) {
    List<Integer> keys = aggregate.getGroupSet().asList();
    keys.forEach(key -> fields.add(key(inputs.get(key))));
    List<Supplier<RelBuilder.AggCall>> finals =
        aggregate.getAggCallList().stream().map(call -> finalOf(call, keys, builder)).toList();
    NotAlike.unless(!items.isEmpty());
    // Without rows there is no group, though the server would count one.
    String ending =
        groups.isEmpty() ? " HAVING count(*) > 0" : " GROUP BY " + String.join(", ", groups);
    builder
        .push(scan.with(scan.select().withItems(items).endingWith(ending, writer)))
        .project(fields, List.of(), true);
    List<ImmutableBitSet> sets =
        aggregate.getGroupSets().stream()
            .map(set -> ImmutableBitSet.of(set.asList().stream().map(keys::indexOf).toList()))
            .toList();
    return builder
        .aggregate(
            builder.groupKey(ImmutableBitSet.range(keys.size()), sets),
            finals.stream().map(Supplier::get).toList())
        .convert(aggregate.getRowType(), false)
        .build();
  }

  /** Makes the server keep the value's groups apart, and gives it in terms of the items. */
  private RexNode key(RexNode value) {
    if (ExpressionWriter.isConstant(value)) {
      return value;
    }
    Optional<String> sql = writer.tryWrite(value);
    if (sql.isEmpty() && value instanceof RexCall call) {
      return localKey(call);
    }
    return groupBy(sql.orElseThrow(NotAlike::new), value.getType());
  }

  private RexNode localKey(RexCall call) {
    List<RexNode> operands = new ArrayList<>(call.operands);
    if (call.getOperator().equals(SqlStdOperatorTable.SUBSTRING) && operands.size() == 3) {
      // So many code points hold at least so many of Calcite's units.
      List<Integer> bounds = TextWriter.boundsOf(call);
      String start =
          "substring(%s, 1, %d)"
              .formatted(writer.operand(call, 0), bounds.get(0) + bounds.get(1) - 1);
      operands.set(0, groupBy(start, operands.get(0).getType()));
    } else {
      NotAlike.unless(CASES.contains(call.getOperator()));
      operands.set(0, key(operands.get(0)));
    }
    return call.clone(call.getType(), operands);
  }

  private RexNode groupBy(String sql, RelDataType type) {
    NotAlike.unless(!SqlTypeUtil.isCollection(type));
    groups.add(sql);
    if (!SqlTypeUtil.isApproximateNumeric(type)) {
      return item(sql, type);
    }
    groups.add(NumberWriter.ifZero(sql));
    // A group's own value, where its key might have lost the sign of -0.
    return item("min(" + sql + ")", type);
  }

  private RexNode item(String sql, RelDataType type) {
    Select.Item item = new Select.Item(sql, type);
    if (!items.contains(item)) {
      items.add(item);
    }
    return rex.makeInputRef(type, items.indexOf(item));
  }

  private int field(RexNode value) {
    fields.add(value);
    return fields.size() - 1;
  }

  /** The call can be made only once the builder holds the fields. */
  private Supplier<RelBuilder.AggCall> finalOf(
      AggregateCall call, List<Integer> keys, RelBuilder builder) {
    NotAlike.unless(
        call.distinctKeys == null && call.rexList.isEmpty() && call.collation.getKeys().isEmpty());
    SqlAggFunction function = call.getAggregation();
    if (function.kind == SqlKind.GROUPING) {
      return () ->
          builder.aggregateCall(
              function, builder.fields(call.getArgList().stream().map(keys::indexOf).toList()));
    }
    if (call.isDistinct()) {
      List<Integer> arguments =
          call.getArgList().stream().map(each -> field(key(inputs.get(each)))).toList();
      int filter = call.hasFilter() ? field(key(inputs.get(call.filterArg))) : -1;
      return () ->
          builder
              .aggregateCall(function, builder.fields(arguments))
              .distinct()
              .approximate(call.isApproximate())
              .filter(filter < 0 ? null : builder.field(filter));
    }
    String filter =
        call.hasFilter() ? " FILTER (WHERE " + writer.write(inputs.get(call.filterArg)) + ")" : "";
    boolean counts = function.kind == SqlKind.COUNT;
    int partial =
        field(
            item(
                partial(call) + filter,
                rex.getTypeFactory().createTypeWithNullability(call.type, !counts)));
    return () ->
        builder.aggregateCall(counts ? SqlStdOperatorTable.SUM0 : function, builder.field(partial));
  }

  private String partial(AggregateCall call) {
    SqlKind function = call.getAggregation().kind;
    if (function == SqlKind.COUNT && call.getArgList().isEmpty()) {
      return "count(*)";
    }
    NotAlike.unless(call.getArgList().size() == 1);
    RexNode argument = inputs.get(call.getArgList().get(0));
    RelDataType type = argument.getType();
    String sql = writer.write(argument);
    NotAlike.unless(
        function == SqlKind.COUNT
            || !(SqlTypeUtil.isCollection(type) || SqlTypeUtil.isBinary(type)));
    return switch (function) {
      case COUNT -> "count(" + sql + ")";
      case MIN, MAX -> {
        if (SqlTypeUtil.isCharacter(type) && !ExpressionWriter.isConstant(argument)) {
          groups.add(TextWriter.ifOutOfOrder(sql));
        }
        yield (SqlTypeUtil.isBoolean(type)
                ? function == SqlKind.MIN ? "bool_and" : "bool_or"
                : function.lowerName)
            + "("
            + sql
            + ")";
      }
      // The server's sum is wider than Calcite's, which wraps round. RemoteRows narrows it.
      case SUM, SUM0 -> {
        NotAlike.unless(
            SqlTypeUtil.isExactNumeric(type)
                ? SqlTypeUtil.isExactNumeric(call.type)
                : NumberWriter.isDouble(argument));
        yield "sum(" + sql + ")";
      }
      default -> throw new NotAlike();
    };
  }
}
