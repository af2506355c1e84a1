package io.rollcall.adapter;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Splits an aggregate: each node's counts, sums and extremes come from the server, and the
 * application's own functions finish them. Calcite has by then turned AVG into a sum and a count,
 * and DISTINCT into a grouping, so both keep their meaning there.
 */
final class PartialAggregate {
  private final RemoteScan scan;
  private final List<? extends RexNode> inputs;

  /** The projection, if any, lies between the scan and the aggregate. */
  PartialAggregate(RemoteScan scan, @Nullable Project projection) {
    this.scan = scan;
    inputs =
        projection != null
            ? projection.getProjects()
            : scan.getCluster().getRexBuilder().identityProjects(scan.getRowType());
  }

  /** Null if any part would mean something else on the server. */
  @Nullable RelNode split(LogicalAggregate aggregate, RelBuilder builder) {
    int keyCount = aggregate.getGroupCount();
    List<Select.Item> items = new ArrayList<>();
    for (int key : aggregate.getGroupSet()) {
      column(key)
          .filter(item -> !SqlTypeUtil.isApproximateNumeric(item.type()))
          .ifPresent(items::add);
    }
    aggregate.getAggCallList().forEach(call -> partial(call).ifPresent(items::add));
    if (aggregate.getGroupType() != org.apache.calcite.rel.core.Aggregate.Group.SIMPLE
        || items.isEmpty()
        || items.size() < aggregate.getRowType().getFieldCount()) {
      return null;
    }
    Set<String> keys =
        new LinkedHashSet<>(scan.hasNodes() ? List.of(Select.quote("node_id")) : List.of());
    items.subList(0, keyCount).forEach(key -> keys.add(key.sql()));
    builder.push(
        scan.with(
            scan.select()
                .withItems(items)
                .endingWith(" GROUP BY " + (keys.isEmpty() ? "()" : String.join(", ", keys)))));
    List<RelBuilder.AggCall> finals = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      SqlAggFunction function = call.getAggregation();
      finals.add(
          builder.aggregateCall(
              function.kind == SqlKind.COUNT ? SqlStdOperatorTable.SUM0 : function,
              builder.field(keyCount + finals.size())));
    }
    return builder
        .aggregate(builder.groupKey(ImmutableBitSet.range(keyCount)), finals)
        .convert(aggregate.getRowType(), false)
        .build();
  }

  private Optional<Select.Item> column(int index) {
    return inputs.get(index) instanceof RexInputRef column
        ? Optional.of(scan.select().items().get(column.getIndex()))
        : Optional.empty();
  }

  private Optional<Select.Item> partial(AggregateCall call) {
    if (call.isDistinct() || call.distinctKeys != null || call.getArgList().size() > 1) {
      return Optional.empty();
    }
    Optional<String> function =
        call.getArgList().isEmpty()
            ? Optional.of("count(*)").filter(sql -> call.getAggregation().kind == SqlKind.COUNT)
            : column(call.getArgList().get(0)).map(argument -> function(call, argument));
    Optional<String> filter =
        call.hasFilter()
            ? ConditionWriter.write(inputs.get(call.filterArg), scan)
                .filter(condition -> condition.parameters().isEmpty())
                .map(condition -> " FILTER (WHERE " + condition.sql() + ")")
            : Optional.of("");
    RelDataType type =
        scan.getCluster()
            .getTypeFactory()
            .createTypeWithNullability(call.type, call.getAggregation().kind != SqlKind.COUNT);
    return function.flatMap(sql -> filter.map(clause -> new Select.Item(sql + clause, type)));
  }

  private static @Nullable String function(AggregateCall call, Select.Item argument) {
    SqlTypeName type = argument.type().getSqlTypeName();
    boolean exact =
        SqlTypeUtil.isExactNumeric(argument.type()) && SqlTypeUtil.isExactNumeric(call.type);
    boolean floating = type == SqlTypeName.DOUBLE && call.type.getSqlTypeName() == type;
    return switch (call.getAggregation().kind) {
      case COUNT -> "count(" + argument.sql() + ")";
      case MIN, MAX ->
          RemoteRules.sortsAlike(argument.type())
              ? call.getAggregation().kind.lowerName + "(" + argument.sql() + ")"
              : null;
      // Calcite's integer sums wrap round where the server's fail, so they travel wider.
      case SUM, SUM0 ->
          exact && type == SqlTypeName.BIGINT
              ? "sum(CAST(" + argument.sql() + " AS DECIMAL(19, 0)))"
              : exact || floating ? "sum(" + argument.sql() + ")" : null;
      default -> null;
    };
  }
}
