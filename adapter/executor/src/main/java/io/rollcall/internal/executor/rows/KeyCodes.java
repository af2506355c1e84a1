package io.rollcall.internal.executor.rows;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Bounds;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;

/**
 * Gives each row of a batch one small code for all its keys, from dictionary codes and integers
 * that lie close. Rows with the same code have the same keys, so one of them is hashed for all.
 */
final class KeyCodes {
  private final Selection combined = new Selection();
  private final long[] bases;
  private final int[] sizes;

  KeyCodes(int columns) {
    bases = new long[columns];
    sizes = new int[columns];
  }

  /** How many codes these keys need, or 0 if that is more than the batch has rows. */
  int count(Vector[] keys, Batch batch) {
    long product = 1;
    for (int c = 0; c < keys.length; c++) {
      if (keys[c] instanceof TextVector text) {
        sizes[c] = text.entryCount();
      } else if (keys[c].integers() != null) {
        Bounds bounds = keys[c].bounds(batch.rows(), batch.count());
        if (!bounds.spansAtMost(batch.count())) {
          return 0;
        }
        bases[c] = bounds.min();
        sizes[c] = (int) (bounds.max() - bounds.min()) + 1;
      } else {
        return 0;
      }
      sizes[c] += keys[c].mayHaveNulls() ? 1 : 0;
      product *= sizes[c];
      if (product > batch.count()) {
        return 0;
      }
    }
    return (int) product;
  }

  /** The codes, by row, of the keys that were just counted. */
  int[] codes(Vector[] keys, Batch batch) {
    if (keys.length == 1 && keys[0] instanceof TextVector text && !text.mayHaveNulls()) {
      return text.codes();
    }
    // Rows that do not count get meaningless codes, in return for loops that the JIT vectorises.
    int span = batch.span();
    int[] codes = combined.array(span);
    Arrays.fill(codes, 0, span, 0);
    for (int c = 0; c < keys.length; c++) {
      int size = sizes[c];
      long base = bases[c];
      Vector key = keys[c];
      long[] integers = key.integers();
      if (key.mayHaveNulls()) {
        for (int row = 0; row < span; row++) {
          long code = integers == null ? ((TextVector) key).codes()[row] : integers[row] - base;
          codes[row] = codes[row] * size + (key.isNull(row) ? size - 1 : (int) code);
        }
      } else if (integers == null) {
        int[] own = ((TextVector) key).codes();
        for (int row = 0; row < span; row++) {
          codes[row] = codes[row] * size + own[row];
        }
      } else {
        for (int row = 0; row < span; row++) {
          codes[row] = codes[row] * size + (int) (integers[row] - base);
        }
      }
    }
    return codes;
  }
}
