package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.Vector;
import java.util.List;
import java.util.stream.IntStream;

/** An input, read once and held, in which rows are then looked up by key any number of times. */
public final class RowIndex implements AutoCloseable {
  private final List<DataType> types;
  private final JoinTable table;
  private final MemoryBudget.Reservation memory;

  /** The keys' left sides read the rows that {@link #lookUp} is given. */
  public RowIndex(List<DataType> types, List<JoinKey> keys, MemoryBudget budget) {
    this.types = types;
    table = new JoinTable(types, keys);
    memory = budget.reserve("A correlated subquery");
  }

  public void load(BatchSource input) {
    try (input) {
      for (Batch batch = input.next(); batch != null; batch = input.next()) {
        table.add(batch, memory);
      }
    }
  }

  /** The rows that match a dense batch of one row. */
  public BatchSource lookUp(Batch probe) {
    int[] cursor = new int[1];
    table.findFirst(probe, cursor);
    Vector[] out = RowBuffer.vectors(types);
    return () -> {
      int[] chosen =
          IntStream.iterate(cursor[0], row -> row != JoinTable.END, table::next)
              .limit(Batch.MAX_ROWS)
              .toArray();
      if (chosen.length == 0) {
        return null;
      }
      cursor[0] = table.next(chosen[chosen.length - 1]);
      for (int c = 0; c < out.length; c++) {
        RowBuffer.gather(table.rows().columns()[c], chosen, 0, chosen.length, out[c]);
      }
      return Batch.of(out, chosen.length);
    };
  }

  @Override
  public void close() {
    memory.close();
  }
}
