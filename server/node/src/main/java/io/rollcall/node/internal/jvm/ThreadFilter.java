package io.rollcall.node.internal.jvm;

import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.node.internal.table.Text;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells from a fragment's conditions which virtual threads it cannot need, before their stacks are
 * taken: a hundred thousand of those cost seconds. In doubt a thread is needed. For one thread.
 */
final class ThreadFilter {
  private static final int VIRTUAL = 12;

  /** The columns that need no stack, by their positions. */
  private static final Map<Integer, Function<SeenThread, @Nullable Object>> CHEAP =
      Map.ofEntries(
          Map.entry(0, SeenThread::id),
          Map.entry(1, SeenThread::name),
          Map.entry(2, thread -> thread.state().name()),
          Map.entry(6, SeenThread::lockName),
          Map.entry(7, SeenThread::lockOwner),
          Map.entry(8, SeenThread::lockOwnerId),
          Map.entry(9, SeenThread::deadlocked));

  private final Vector[] row;
  private final List<Evaluator> conditions;
  private final int[] selected = new int[1];

  ThreadFilter(List<DataType> types, ReadingTable.Scan scan) {
    row = types.stream().map(type -> Vector.of(type, 1)).toArray(Vector[]::new);
    ExpressionCompiler compiler = scan.compiler();
    conditions =
        scan.context.demand().conditions().stream()
            .filter(
                each ->
                    !Expressions.anyPart(
                        each, part -> part.hasColumn() && !CHEAP.containsKey(part.getColumn())))
            .map(each -> compiler.condition(each, types))
            .toList();
  }

  /** Only the plainest ways to say so. With any other, the fragment's filter drops them. */
  static boolean excludesVirtual(Expression condition) {
    List<Expression> operands = condition.getCall().getArgumentsList();
    Expression virtual = Expressions.column(VIRTUAL, DataType.BOOLEAN);
    return switch (condition.getCall().getFunction()) {
      case "not" -> operands.equals(List.of(virtual));
      case "eq" -> operands.equals(List.of(virtual, Expressions.literal(false, DataType.BOOLEAN)));
      default -> false;
    };
  }

  boolean mayNeed(SeenThread thread) {
    if (conditions.isEmpty()) {
      return true;
    }
    CHEAP.forEach(
        (position, column) -> {
          Object value = column.apply(thread);
          row[position].reset(1);
          row[position].set(0, value instanceof String text ? Text.wellFormed(text) : value);
        });
    try {
      return conditions.stream().allMatch(each -> each.select(Batch.of(row, 1), selected) > 0);
    } catch (RollcallException failed) {
      // Another condition may have kept this row from it.
      return true;
    }
  }
}
