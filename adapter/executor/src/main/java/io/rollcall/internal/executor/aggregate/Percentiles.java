package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.executor.expression.ValueText;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.executor.time.Intervals;
import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The aggregates that look for a place in the order of a group's values. A percentile takes the
 * value, a fraction or an array of them, and whether the order is descending.
 */
final class Percentiles {
  private Percentiles() {}

  private interface Percentile {
    void at(double fraction, Vector out, int outRow);
  }

  static void continuous(Vector[] arguments, int[] group, Vector result, int resultRow) {
    Percentile percentile =
        (fraction, out, outRow) -> {
          double position = fraction * (group.length - 1);
          int below = rowAt((int) Math.floor(position), arguments, group);
          int above = rowAt((int) Math.ceil(position), arguments, group);
          if (arguments[0].compare(below, arguments[0], above) == 0) {
            out.copy(outRow, arguments[0], below);
          } else {
            out.set(outRow, between(arguments[0], below, above, position % 1));
          }
        };
    forEachFraction(percentile, arguments[1], group[0], result, resultRow);
  }

  private static Object between(Vector values, int below, int above, double weight) {
    if (values instanceof DoubleVector numbers) {
      double start = numbers.values()[below];
      return start + weight * (numbers.values()[above] - start);
    }
    Interval start = Interval.ofPrinted(((TextVector) values).text(below));
    Interval gap = Interval.ofPrinted(((TextVector) values).text(above)).plus(start.negated());
    return start.plus(Intervals.scale(gap, part -> part * weight)).toString();
  }

  static void discrete(Vector[] arguments, int[] group, Vector result, int resultRow) {
    Percentile percentile =
        (fraction, out, outRow) -> {
          int position = Math.max(0, (int) Math.ceil(fraction * group.length) - 1);
          out.copy(outRow, arguments[0], rowAt(position, arguments, group));
        };
    forEachFraction(percentile, arguments[1], group[0], result, resultRow);
  }

  private static void forEachFraction(
      Percentile percentile, Vector fractions, int row, Vector out, int outRow) {
    if (fractions instanceof DoubleVector one) {
      percentile.at(checked(one.values()[row]), out, outRow);
      return;
    }
    Vector value = Vector.of(out.type().elementType(), 1);
    StringBuilder array = new StringBuilder("{");
    for (String fraction : ArrayText.elements(((TextVector) fractions).text(row))) {
      if (fraction != null) {
        value.reset(1);
        percentile.at(checked(Double.parseDouble(fraction)), value, 0);
      }
      ArrayText.append(array, fraction == null ? null : ValueText.element(value, 0));
    }
    out.set(outRow, array.append('}').toString());
  }

  private static double checked(double fraction) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw ErrorCode.INVALID_ARGUMENT.error("A percentile is from 0 to 1, not %s.", fraction);
    }
    return fraction;
  }

  /** Of equally frequent values, the first in the order wins. */
  static void mode(Vector[] arguments, int[] group, Vector out, int outRow) {
    Vector values = arguments[0];
    int best = group[0];
    int most = 0;
    int sign = arguments.length > 1 && Selection.isTrue(arguments[1], best) ? -1 : 1;
    Deque<int[]> ranges = new ArrayDeque<>(List.of(new int[] {0, group.length}));
    while (!ranges.isEmpty()) {
      int[] range = ranges.pop();
      if (range[1] - range[0] >= Math.max(1, most)) {
        int[] equal = partition(values, group, range[0], range[1]);
        int count = equal[1] - equal[0];
        if (count > most
            || (count == most && sign * values.compare(group[equal[0]], values, best) < 0)) {
          best = group[equal[0]];
          most = count;
        }
        ranges.push(new int[] {equal[1], range[1]});
        ranges.push(new int[] {range[0], equal[0]});
      }
    }
    out.copy(outRow, values, best);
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
}
