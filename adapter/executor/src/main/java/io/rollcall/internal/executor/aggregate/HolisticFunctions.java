package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongBinaryOperator;

/** The last steps of the {@link Holistic} aggregates. */
final class HolisticFunctions {
  private HolisticFunctions() {}

  /** Arguments: the text, and the separator to put before it. */
  static void stringAgg(Vector[] arguments, int[] rows, Vector out, int outRow) {
    StringBuilder joined = new StringBuilder();
    for (int i = 0; i < rows.length; i++) {
      if (i > 0 && !arguments[1].isNull(rows[i])) {
        joined.append(arguments[1].get(rows[i]));
      }
      joined.append(arguments[0].get(rows[i]));
    }
    out.set(outRow, joined.toString());
  }

  static void singleValue(Vector[] arguments, int[] rows, Vector out, int outRow) {
    if (rows.length > 1) {
      throw ErrorCode.CARDINALITY.error("A subquery that stands for one value gave several rows.");
    }
    out.copy(outRow, arguments[0], rows[0]);
  }

  /** Arguments: the value, the fraction, and whether the order is descending. */
  static void percentileCont(Vector[] arguments, int[] group, Vector out, int outRow) {
    double[] values = Accumulator.doubles(arguments[0]);
    double position = fraction(arguments[1], group[0]) * (group.length - 1);
    double below = values[rowAt((int) Math.floor(position), arguments, group)];
    double above = values[rowAt((int) Math.ceil(position), arguments, group)];
    double weight = position - Math.floor(position);
    out.set(outRow, below == above ? below : below * (1 - weight) + above * weight);
  }

  /** Arguments: the value, the fraction, and whether the order is descending. */
  static void percentileDisc(Vector[] arguments, int[] group, Vector out, int outRow) {

    // In decimal, because 0.07 * 100 is just above 7 in binary, and would pick the eighth row.
    BigDecimal share =
        BigDecimal.valueOf(fraction(arguments[1], group[0]))
            .multiply(BigDecimal.valueOf(group.length));
    int position = share.setScale(0, RoundingMode.CEILING).intValue() - 1;
    out.copy(outRow, arguments[0], rowAt(Math.max(0, position), arguments, group));
  }

  /** Of equally frequent values, the least wins. */
  static void mode(Vector[] arguments, int[] group, Vector out, int outRow) {
    Vector values = arguments[0];
    int best = group[0];
    int most = 0;
    Deque<int[]> ranges = new ArrayDeque<>(List.of(new int[] {0, group.length}));
    while (!ranges.isEmpty()) {
      int[] range = ranges.pop();
      if (range[1] - range[0] >= Math.max(1, most)) {
        int[] equal = partition(values, group, range[0], range[1]);
        int count = equal[1] - equal[0];
        if (count > most || (count == most && values.compare(group[equal[0]], values, best) < 0)) {
          best = group[equal[0]];
          most = count;
        }
        ranges.push(new int[] {equal[1], range[1]});
        ranges.push(new int[] {range[0], equal[0]});
      }
    }
    out.copy(outRow, values, best);
  }

  static Holistic.Finisher bitwise(LongBinaryOperator operator) {
    return (arguments, rows, out, outRow) -> {
      long[] values = Accumulator.longs(arguments[0]);
      out.set(
          outRow, Arrays.stream(rows).mapToLong(row -> values[row]).reduce(operator).orElseThrow());
    };
  }

  /** The row that a percentile's order puts at a position. Linear in time, where a sort is not. */
  private static int rowAt(int position, Vector[] arguments, int[] rows) {
    int wanted = Selection.isTrue(arguments[2], rows[0]) ? rows.length - 1 - position : position;
    int from = 0;
    int to = rows.length;
    while (true) {
      int[] equal = partition(arguments[0], rows, from, to);
      if (wanted < equal[0]) {
        to = equal[0];
      } else if (wanted >= equal[1]) {
        from = equal[1];
      } else {
        return rows[wanted];
      }
    }
  }

  /** Orders a range around a random value in it, and returns the range of those equal to that. */
  private static int[] partition(Vector values, int[] rows, int from, int to) {
    int pivot = rows[ThreadLocalRandom.current().nextInt(from, to)];
    int less = from;
    int greater = to;
    int at = from;
    while (at < greater) {
      int row = rows[at];
      int order = values.compare(row, values, pivot);
      int target = order < 0 ? less++ : order > 0 ? --greater : at;
      rows[at] = rows[target];
      rows[target] = row;
      at += order > 0 ? 0 : 1;
    }
    return new int[] {less, greater};
  }

  private static double fraction(Vector fractions, int row) {
    double fraction = Accumulator.doubles(fractions)[row];
    if (!(fraction >= 0 && fraction <= 1)) {
      throw ErrorCode.INVALID_ARGUMENT.error("A percentile is from 0 to 1, not %s.", fraction);
    }
    return fraction;
  }
}
