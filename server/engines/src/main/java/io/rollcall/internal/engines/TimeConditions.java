package io.rollcall.internal.engines;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** What a read asks of the times in a table that tells of the past. */
final class TimeConditions {
  private static final String RUNNING_NOW = "cluster.processlist";

  /** Going back by doubling steps from a second, as far as some decades. */
  private static final int SAMPLES = 32;

  private final ExpressionCompiler compiler;
  private final List<OnOneTime> conditions = new ArrayList<>();

  private record OnOneTime(DataType type, Evaluator condition) {}

  TimeConditions(ScanRequest request, Workspace workspace) {
    compiler = ExpressionCompiler.STANDARD.within(workspace);
    List<Column> scanned =
        request.fragment().getScan().getColumnsList().stream().map(Column::fromWire).toList();
    request.fragment().getOperatorsList().stream()
        .takeWhile(Operator::hasFilter)
        .flatMap(filter -> Expressions.conjuncts(filter.getFilter().getCondition()).stream())
        .filter(each -> !Expressions.anyPart(each, TimeConditions::asksForNull))
        .forEach(each -> add(request.table(), scanned, each));
  }

  /**
   * Whether there are such conditions, and rows from up to that time can meet them. Each is tried
   * at that time and at earlier ones, which is exact for the bounds of a range.
   */
  boolean reach(Instant end) {
    List<List<Instant>> times =
        IntStream.range(0, SAMPLES)
            .mapToObj(i -> List.of(end.minusSeconds((1L << i) - 1)))
            .toList();
    return !conditions.isEmpty()
        && conditions.stream()
            .allMatch(
                each -> {
                  Batch batch =
                      requireNonNull(BatchSource.ofRows(List.of(each.type), times).next());
                  try {
                    return each.condition.select(batch, new int[SAMPLES]) > 0;
                  } catch (RollcallException notForSuchTimes) {
                    return true;
                  }
                });
  }

  private void add(TableDescriptor table, List<Column> scanned, Expression condition) {
    Set<Integer> read = new HashSet<>();
    Expression alone =
        Expressions.mapLeaves(
            condition,
            leaf -> {
              if (!leaf.hasColumn()) {
                return leaf;
              }
              read.add(leaf.getColumn());
              return leaf.toBuilder().setColumn(0).build();
            });
    Column column = read.size() == 1 ? scanned.get(read.iterator().next()) : null;
    if (column != null && datesRows(table, column)) {
      conditions.add(
          new OnOneTime(column.type(), compiler.condition(alone, List.of(column.type()))));
    }
  }

  /**
   * When a JVM started or a running statement began, and what a watch will see, say nothing of the
   * past.
   */
  private static boolean datesRows(TableDescriptor table, Column column) {
    return column.type().kind() == Kind.TIMESTAMP
        && !table.id().equals(RUNNING_NOW)
        && table.name().arguments().isEmpty()
        && (!NodeChoice.isOfJvms(table) || column.name().equals("time"));
  }

  private static boolean asksForNull(Expression part) {
    return part.getCall().getFunction().equals("is_null");
  }
}
