package io.rollcall.internal.gateway.pgcatalog;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.engines.Chooser;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.List;
import java.util.function.Function;

/** Chooses by a read's conditions on a table's first columns, before the others are made. */
record Narrowing(ScanRequest request, Execution execution) {
  /** The candidates that meet all conditions which read only the columns that they have. */
  <T> List<T> choose(List<T> candidates, List<Integer> columns, Function<T, List<?>> values) {
    List<Expression> conditions =
        request.placement().stream()
            .flatMap(each -> Expressions.conjuncts(each).stream())
            .filter(
                each ->
                    !Expressions.anyPart(
                        each, part -> part.hasColumn() && !columns.contains(part.getColumn())))
            .map(
                each ->
                    Expressions.mapLeaves(
                        each,
                        leaf ->
                            leaf.hasColumn()
                                ? leaf.toBuilder()
                                    .setColumn(columns.indexOf(leaf.getColumn()))
                                    .build()
                                : leaf))
            .toList();
    if (conditions.isEmpty()) {
      return candidates;
    }
    List<DataType> types =
        columns.stream().map(column -> request.table().columns().get(column).type()).toList();
    return Chooser.meeting(conditions, types, candidates, values, execution);
  }
}
