package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Comparator;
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
    int[] rows = sorted(arguments[0], group, Selection.isTrue(arguments[2], group[0]));
    double[] values = Accumulator.doubles(arguments[0]);
    double position = fraction(arguments[1], rows[0]) * (rows.length - 1);
    double below = values[rows[(int) Math.floor(position)]];
    double above = values[rows[(int) Math.ceil(position)]];
    double weight = position - Math.floor(position);
    out.set(outRow, below == above ? below : below * (1 - weight) + above * weight);
  }

  /** Arguments: the value, the fraction, and whether the order is descending. */
  static void percentileDisc(Vector[] arguments, int[] group, Vector out, int outRow) {
    int[] rows = sorted(arguments[0], group, Selection.isTrue(arguments[2], group[0]));
    // In decimal, because 0.07 * 100 is just above 7 in binary, and would pick the eighth row.
    BigDecimal share =
        BigDecimal.valueOf(fraction(arguments[1], rows[0]))
            .multiply(BigDecimal.valueOf(rows.length));
    int position = share.setScale(0, RoundingMode.CEILING).intValue() - 1;
    out.copy(outRow, arguments[0], rows[Math.max(0, position)]);
  }

  /** Of equally frequent values, the least wins. */
  static void mode(Vector[] arguments, int[] group, Vector out, int outRow) {
    int[] rows = sorted(arguments[0], group, false);
    Vector values = arguments[0];
    int longest = 0;
    int start = 0;
    for (int i = 0; i < rows.length; i++) {
      if (values.compare(rows[i], values, rows[start]) != 0) {
        start = i;
      }
      if (i - start + 1 > longest) {
        longest = i - start + 1;
        out.copy(outRow, values, rows[start]);
      }
    }
  }

  static Holistic.Finisher bitwise(LongBinaryOperator operator) {
    return (arguments, rows, out, outRow) -> {
      long[] values = Accumulator.longs(arguments[0]);
      out.set(
          outRow, Arrays.stream(rows).mapToLong(row -> values[row]).reduce(operator).orElseThrow());
    };
  }

  private static int[] sorted(Vector values, int[] rows, boolean descending) {
    Comparator<Integer> ascending = (left, right) -> values.compare(left, values, right);
    return Arrays.stream(rows)
        .boxed()
        .sorted(descending ? ascending.reversed() : ascending)
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private static double fraction(Vector fractions, int row) {
    double fraction = Accumulator.doubles(fractions)[row];
    if (!(fraction >= 0 && fraction <= 1)) {
      throw ErrorCode.INVALID_ARGUMENT.error("A percentile is from 0 to 1, not %s.", fraction);
    }
    return fraction;
  }
}
