package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.keys.KeyTable;
import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** A join's right input, whole, with its rows chained by key. Without keys there is one chain. */
final class JoinTable {
  static final int END = -1;

  private final List<JoinKey> keys;
  private final RowBuffer rows;
  private final KeyTable groups;
  private final LongVector firstOfGroup = new LongVector(DataType.BIGINT, 0);
  private final LongVector nextInGroup = new LongVector(DataType.BIGINT, 0);
  private final Selection groupOfRow = new Selection();

  JoinTable(List<DataType> types, List<JoinKey> keys) {
    this.keys = keys;
    rows = new RowBuffer(types);
    groups = new KeyTable(keys.stream().map(key -> key.right().type()).toList());
  }

  RowBuffer rows() {
    return rows;
  }

  long bytes() {
    return rows.bytes() + 2 * (groups.bytes() + firstOfGroup.bytes() + nextInGroup.bytes());
  }

  /** Reserves the rows before it keeps them. */
  void add(Batch batch, MemoryBudget.Reservation memory) {
    memory.resize(
        bytes() + 2 * Footprint.ofVectors(batch.width() + 2 * keys.size() + 1, batch.count()));
    int[] numbers = groupOfRow.array(batch.span());
    int known = groups.size();
    groups.insert(keysOf(batch, JoinKey::right), numbers);
    firstOfGroup.ensureCapacity(groups.size());
    Arrays.fill(firstOfGroup.values(), known, groups.size(), END);
    long first = rows.size();
    rows.append(batch);
    nextInGroup.ensureCapacity(rows.size());
    for (int i = 0; i < batch.count(); i++) {
      int group = numbers[batch.rows()[i]];
      nextInGroup.values()[(int) first + i] = firstOfGroup.values()[group];
      firstOfGroup.values()[group] = first + i;
    }
    memory.resize(bytes());
  }

  /** Writes, for each row of a left batch, the first right row with its key, or {@link #END}. */
  void findFirst(Batch left, int[] first) {
    Batch probe = keysOf(left, JoinKey::left);
    groups.find(probe, first);
    for (int i = 0; i < left.count(); i++) {
      int row = left.rows()[i];
      boolean found = first[row] != KeyTable.ABSENT;
      for (int k = 0; k < keys.size(); k++) {
        found &= keys.get(k).nullsMatch() || !probe.column(k).isNull(row);
      }
      first[row] = found ? (int) firstOfGroup.values()[first[row]] : END;
    }
  }

  int next(int row) {
    return (int) nextInGroup.values()[row];
  }

  private Batch keysOf(Batch batch, Function<JoinKey, Evaluator> side) {
    Vector[] columns = new Vector[keys.size()];
    Arrays.setAll(columns, k -> side.apply(keys.get(k)).evaluate(batch));
    return batch.withColumns(columns);
  }
}
