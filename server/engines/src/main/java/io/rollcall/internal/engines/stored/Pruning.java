package io.rollcall.internal.engines.stored;

import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.Storage;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.executor.Pipeline;
import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.ColumnSpec;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the parts that a fragment's leading filters can let a row through from. */
public final class Pruning {
  private static final int MAX_KEYS = 10_000;

  private final TableDescriptor table;
  private final List<DataType> scanTypes;

  /** The table's column behind each of the scan's. */
  private final List<String> scanned;

  private final List<Expression> conditions = new ArrayList<>();

  private Pruning(TableDescriptor table, Fragment fragment) {
    this.table = table;
    scanTypes = Pipeline.scanTypes(fragment);
    scanned = fragment.getScan().getColumnsList().stream().map(ColumnSpec::getName).toList();
    fragment.getOperatorsList().stream()
        .takeWhile(Operator::hasFilter)
        .flatMap(operator -> Expressions.conjuncts(operator.getFilter().getCondition()).stream())
        .filter(condition -> !Expressions.anyPart(condition, Expression::hasParameter))
        .forEach(conditions::add);
  }

  /** In the table's order. The filters must still be run on their rows. */
  public static List<Part> parts(TableDescriptor table, Fragment fragment) {
    return among(table.storage().parts(), table, fragment);
  }

  /** The same, of parts that the descriptor does not list. */
  public static List<Part> among(List<Part> parts, TableDescriptor table, Fragment fragment) {
    Pruning pruning = new Pruning(table, fragment);
    List<Part> kept = pruning.byBucket(parts);
    for (Expression condition : pruning.conditions) {
      if (!table.storage().partitionColumns().isEmpty()
          && pruning.readsOnlyPartitionColumns(condition)) {
        kept = pruning.byPartition(kept, condition);
      }
    }
    return kept;
  }

  private boolean readsOnlyPartitionColumns(Expression condition) {
    return !Expressions.anyPart(
        condition, part -> part.hasColumn() && partitionIndex(part.getColumn()) < 0);
  }

  private int partitionIndex(int scanColumn) {
    return table.storage().partitionColumns().indexOf(scanned.get(scanColumn));
  }

  private List<Part> byPartition(List<Part> parts, Expression condition) {
    Evaluator evaluator = ExpressionCompiler.STANDARD.condition(condition, scanTypes);
    BatchSource rows =
        BatchSource.ofRows(scanTypes, parts.stream().map(this::partitionRow).toList());
    List<Part> kept = new ArrayList<>();
    int offset = 0;
    try {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        int[] selected = new int[batch.count()];
        int count = evaluator.select(batch, selected);
        for (int i = 0; i < count; i++) {
          kept.add(parts.get(offset + selected[i]));
        }
        offset += batch.count();
      }
      return kept;
    } catch (RollcallException e) {
      // Another condition may guard this one, so only the scan can tell whether it fails.
      return parts;
    }
  }

  private List<@Nullable Object> partitionRow(Part part) {
    List<@Nullable Object> row = new ArrayList<>();
    for (int column = 0; column < scanTypes.size(); column++) {
      int index = partitionIndex(column);
      row.add(
          index < 0
              ? null
              : PartitionValues.parse(part.partition().get(index), scanTypes.get(column)));
    }
    return row;
  }

  private List<Part> byBucket(List<Part> parts) {
    Storage.Buckets buckets = table.storage().buckets();
    if (buckets == null) {
      return parts;
    }
    List<Integer> hashes = List.of(0);
    for (String column : buckets.columns()) {
      List<Integer> next = hashesOf(scanned.indexOf(column));
      if (next.isEmpty() || (long) hashes.size() * next.size() > MAX_KEYS) {
        return parts;
      }
      hashes =
          hashes.stream()
              .flatMap(hash -> next.stream().map(each -> BucketFunction.combine(hash, each)))
              .toList();
    }
    BucketFunction function = BucketFunction.of(table);
    Set<Integer> wanted = hashes.stream().map(function::bucketOf).collect(Collectors.toSet());
    return parts.stream().filter(part -> wanted.contains(part.bucket())).toList();
  }

  /** Those of the only values that some condition lets the column have; empty if none says. */
  private List<Integer> hashesOf(int scanColumn) {
    return conditions.stream()
        .map(condition -> hashesOf(scanColumn, condition))
        .filter(hashes -> !hashes.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private List<Integer> hashesOf(int scanColumn, Expression condition) {
    List<Expression> arguments = condition.getCall().getArgumentsList();
    return switch (condition.getCall().getFunction()) {
      case "or" -> {
        List<List<Integer>> each =
            arguments.stream().map(one -> hashesOf(scanColumn, one)).toList();
        yield each.contains(List.<Integer>of())
            ? List.of()
            : each.stream().flatMap(List::stream).toList();
      }
      case "in" -> hashesOf(scanColumn, arguments.get(0), arguments.subList(1, arguments.size()));
      case "eq" -> {
        int side = Expressions.anyPart(arguments.get(0), Expression::hasColumn) ? 0 : 1;
        yield hashesOf(scanColumn, arguments.get(side), List.of(arguments.get(1 - side)));
      }
      default -> List.of();
    };
  }

  private List<Integer> hashesOf(int scanColumn, Expression subject, List<Expression> values) {
    Expression column = withoutIntegerCast(subject);
    if (!column.hasColumn()
        || column.getColumn() != scanColumn
        || values.stream()
            .anyMatch(
                value ->
                    !value.getType().equals(subject.getType())
                        || Expressions.anyPart(value, Expression::hasColumn))) {
      return List.of();
    }
    Batch oneRow = Batch.of(new Vector[0], 1);
    try {
      return values.stream()
          .map(
              value ->
                  BucketFunction.hash(
                      ExpressionCompiler.STANDARD.compile(value, List.of()).evaluate(oneRow), 0))
          .toList();
    } catch (RollcallException e) {
      return List.of();
    }
  }

  /** Integers of every width hash alike. */
  private static Expression withoutIntegerCast(Expression expression) {
    if (expression.getCall().getFunction().equals("cast")
        && Expressions.typeOf(expression).kind().isInteger()) {
      Expression operand = expression.getCall().getArguments(0);
      return Expressions.typeOf(operand).kind().isInteger() ? operand : expression;
    }
    return expression;
  }
}
