package io.rollcall.internal.engines.stored;

import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.Storage;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TimeSpan;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Fragment;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the parts that a fragment's leading filters can let a row through from. */
public final class Pruning {
  private static final int MAX_KEYS = 10_000;

  private final TableDescriptor table;
  private final Conditions conditions;

  private Pruning(TableDescriptor table, Fragment fragment) {
    this.table = table;
    conditions = new Conditions(fragment);
  }

  /** In the table's order. The filters must still be run on their rows. */
  public static List<Part> parts(TableDescriptor table, Fragment fragment) {
    return among(table.storage().parts(), table, fragment);
  }

  /** The same, of parts that the descriptor does not list. */
  public static List<Part> among(List<Part> parts, TableDescriptor table, Fragment fragment) {
    Pruning pruning = new Pruning(table, fragment);
    return pruning.byTime(pruning.byPartition(pruning.byBucket(parts)));
  }

  private List<Part> byPartition(List<Part> parts) {
    List<String> columns = table.storage().partitionColumns();
    List<DataType> types =
        columns.stream().map(name -> table.columns().get(table.indexOf(name)).type()).toList();
    return columns.isEmpty()
        ? parts
        : conditions.meeting(
            parts,
            columns,
            (part, index) -> PartitionValues.parse(part.partition().get(index), types.get(index)));
  }

  private List<Part> byTime(List<Part> parts) {
    int column = Timeline.timeColumnOf(table);
    if (column < 0) {
      return parts;
    }
    List<TimeSpan> spans = parts.stream().flatMap(part -> Stream.ofNullable(part.times())).toList();
    Set<TimeSpan> wanted =
        Set.copyOf(conditions.overlapping(spans, table.columns().get(column).name(), span -> span));
    return parts.stream()
        .filter(part -> part.times() == null || wanted.contains(part.times()))
        .toList();
  }

  private List<Part> byBucket(List<Part> parts) {
    Storage.Buckets buckets = table.storage().buckets();
    if (buckets == null) {
      return parts;
    }
    List<Integer> hashes = List.of(0);
    for (String column : buckets.columns()) {
      List<Integer> next = hashesOf(conditions.positionOf(column));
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
    return conditions.all().stream()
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
    // The intervals '1 day' and '24 hours' are equal, and their texts hash apart.
    if (!column.hasColumn()
        || Expressions.typeOf(column).isStructured()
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
