package io.rollcall.internal.executor.rows;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Finds the groups of a few keys with text among them, without hashing a text for each row. Each
 * column's values are numbered apart, and a row's numbers together make one integer key.
 */
final class PackedKeys {
  /** For fewer rows in a batch, its tables would not pay. */
  static final int LEAST_ROWS = 1024;

  private static final int BITS_PER_KEY = 16;

  private final List<DataType> types;

  /** One for each column and then one for their combinations, from the first use on. */
  private final List<KeyTable> columns = new ArrayList<>();

  private final LongVector packed = new LongVector(DataType.BIGINT, 0);
  private final LongVector groupOfCombination = new LongVector(DataType.BIGINT, 0);

  PackedKeys(List<DataType> types) {
    this.types = types;
  }

  static boolean suit(List<DataType> types) {
    return types.size() > 1
        && types.size() <= Long.SIZE / BITS_PER_KEY
        && types.stream().anyMatch(type -> type.kind() == Kind.VARCHAR);
  }

  long bytes() {
    return packed.bytes()
        + groupOfCombination.bytes()
        + columns.stream().mapToLong(KeyTable::bytes).sum();
  }

  /**
   * Writes each row's group, and asks for it only at a combination's first row. Gives false, and is
   * of no further use, once a column has too many values.
   */
  boolean insert(Batch batch, int[] groups, IntUnaryOperator groupOfRow) {
    if (columns.isEmpty()) {
      types.forEach(type -> columns.add(new KeyTable(List.of(type))));
      columns.add(new KeyTable(List.of(DataType.BIGINT)));
    }
    int[] rows = batch.rows();
    int count = batch.count();
    packed.reset(batch.span());
    long[] keys = packed.values();
    for (int c = 0; c < types.size(); c++) {
      KeyTable column = columns.get(c);
      column.insert(batch.withColumns(new Vector[] {batch.column(c)}), groups);
      if (column.size() > 1 << BITS_PER_KEY) {
        return false;
      }
      for (int i = 0; i < count; i++) {
        keys[rows[i]] = (c == 0 ? 0 : keys[rows[i]] << BITS_PER_KEY) | groups[rows[i]];
      }
    }
    KeyTable combinations = columns.get(types.size());
    int next = combinations.size();
    combinations.insert(batch.withColumns(new Vector[] {packed}), groups);
    groupOfCombination.ensureCapacity(combinations.size());
    long[] known = groupOfCombination.values();
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      // Combinations are numbered as they appear, so a row is new exactly when it has the next
      // number.
      if (groups[row] == next) {
        known[next++] = groupOfRow.applyAsInt(row);
      }
      groups[row] = (int) known[groups[row]];
    }
    return true;
  }
}
