package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.executor.rows.RowOrder;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BinaryVector;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An aggregate that needs all of a group's rows at once, in their order, and so is never split. */
final class Holistic extends Accumulator {
  private static final int LONGEST_NUMBER = 42;

  private final RowBuffer values;
  private final int joinedArguments;
  private final Finisher finisher;
  private final int nullSkippingArguments;
  private final LongVector newestOfGroup = new LongVector(DataType.BIGINT, 0);
  private final LongVector previousInGroup = new LongVector(DataType.BIGINT, 0);

  /** Computes the value from the rows of a group, of which there is at least one. */
  interface Finisher {
    void finish(Vector[] arguments, int[] rows, Vector out, int outRow);
  }

  /** The result has the text of so many joined arguments, from every row. */
  Holistic(
      List<DataType> arguments, int nullSkippingArguments, int joinedArguments, Finisher finisher) {
    this.joinedArguments = joinedArguments;
    values = new RowBuffer(arguments);
    this.nullSkippingArguments = nullSkippingArguments;
    this.finisher = finisher;
  }

  /** Sorts the rows first, by the keys that follow the function's own arguments. */
  static Finisher inOrder(int own, Finisher finisher) {
    return (arguments, rows, out, outRow) -> {
      List<SortKey> keys = new ArrayList<>();
      for (int key = own; key < arguments.length; key += 3) {
        keys.add(
            SortKey.newBuilder()
                .setColumn(key)
                .setDescending(Selection.isTrue(arguments[key + 1], rows[0]))
                .setNullsFirst(Selection.isTrue(arguments[key + 2], rows[0]))
                .build());
      }
      RowOrder order = new RowOrder(keys);
      int[] sorted =
          keys.isEmpty()
              ? rows
              : IntStream.of(rows)
                  .boxed()
                  .sorted((left, right) -> order.compare(arguments, left, arguments, right))
                  .mapToInt(row -> row)
                  .toArray();
      finisher.finish(arguments, sorted, out, outRow);
    };
  }

  @Override
  public int nullSkippingArguments() {
    return nullSkippingArguments;
  }

  @Override
  void start(int group) {
    newestOfGroup.ensureCapacity(group + 1);
    newestOfGroup.values()[group] = -1;
  }

  @Override
  public long bytes() {
    return values.bytes() / 2 + newestOfGroup.bytes() + previousInGroup.bytes();
  }

  @Override
  public void add(Vector[] arguments, int[] rows, int count, int[] groups) {
    int first = values.size();
    values.append(Batch.of(arguments, 0).select(rows, count));
    previousInGroup.ensureCapacity(values.size());
    for (int i = 0; i < count; i++) {
      previousInGroup.values()[first + i] = newestOfGroup.values()[groups[rows[i]]];
      newestOfGroup.values()[groups[rows[i]]] = (long) first + i;
    }
  }

  /**
   * A repeated text is held once, and stands in the result each time, in a builder that doubles.
   */
  @Override
  public long resultBytes(int group) {
    long characters = 0;
    for (int row : rowsOf(group).toArray()) {
      for (int c = 0; c < joinedArguments; c++) {
        Vector column = values.columns()[c];
        characters += column.isNull(row) ? 0 : lengthAt(column, row);
      }
    }
    return 3L * Character.BYTES * characters;
  }

  private static long lengthAt(Vector column, int row) {
    if (column instanceof TextVector texts) {
      return texts.text(row).length() + 3L;
    }
    return column instanceof BinaryVector bytes
        ? 2L * bytes.binary(row).length + 6
        : LONGEST_NUMBER;
  }

  private IntStream rowsOf(int group) {
    return IntStream.iterate(
        (int) newestOfGroup.values()[group],
        at -> at >= 0,
        at -> (int) previousInGroup.values()[at]);
  }

  @Override
  public void finish(int group, Vector out, int row) {
    int[] rows = rowsOf(group).sorted().toArray();
    if (rows.length == 0) {
      out.setNull(row);
    } else {
      finisher.finish(values.columns(), rows, out, row);
    }
  }
}
