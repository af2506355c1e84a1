package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The keys that a join holds, as a filter for a table on its other side, which is read only
 * afterwards. Whether they are few enough is seen as the plan runs.
 *
 * @param held a key over the rows that the join holds
 * @param scanned what must equal it, over the columns that the table's scan gives
 */
public record KeyFilter(Expression held, Read read, Expression scanned) {
  private static final int MAX_KEYS = 1000;
  private static final int MAX_BYTES = 64 << 10;
  private static final int MAX_ROWS = 100_000;

  /** The distinct keys of the rows that it is shown, until they are too many. */
  final class Keys {
    private final Evaluator key;
    private final Set<Expression> literals = new LinkedHashSet<>();
    private long rows;
    private long bytes;

    Keys(Evaluator key) {
      this.key = key;
    }

    void add(Batch batch) {
      rows += batch.count();
      Vector values = areFew() && batch.count() > 0 ? key.evaluate(batch) : null;
      for (int i = 0; values != null && i < batch.count() && areFew(); i++) {
        Expression literal = Expressions.literal(values.get(batch.rows()[i]), key.type());
        if (!Expressions.isNull(literal) && literals.add(literal)) {
          bytes += literal.getSerializedSize();
        }
      }
    }

    private boolean areFew() {
      return rows <= MAX_ROWS && literals.size() <= MAX_KEYS && bytes <= MAX_BYTES;
    }

    /** The run, in which the table is read with the filter if there is to be one. */
    PlanRun narrow(PlanRun run) {
      List<Expression> operands = new ArrayList<>(List.of(scanned));
      operands.addAll(
          literals.isEmpty() ? List.of(Expressions.literal(null, key.type())) : literals);
      return areFew()
          ? run.narrowing(read, Expressions.call("in", DataType.BOOLEAN, operands))
          : run;
    }
  }
}
