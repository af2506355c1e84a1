package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.operation;

import io.rollcall.internal.executor.rows.RankRange;
import io.rollcall.internal.executor.rows.Ranks;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.DecimalVector;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The six comparisons of two values of one type. One loop a type serves them all, by a bit mask.
 */
final class Comparison implements Evaluator {
  private static final int LESS = 1;
  private static final int EQUAL = 2;
  private static final int GREATER = 4;
  private static final BigDecimal LEAST = BigDecimal.valueOf(Long.MIN_VALUE);
  private static final BigDecimal GREATEST = BigDecimal.valueOf(Long.MAX_VALUE);

  private final int accepted;
  private final Evaluator left;
  private final Evaluator right;
  private final Evaluator general;
  private final Ranks leftRanks = new Ranks();
  private final Ranks rightRanks = new Ranks();
  private @Nullable RankRange passing;

  private Comparison(CallSite call, int accepted) {
    call.requireSignature(Kind.BOOLEAN, call.kind(0), call.kind(0));
    this.accepted = accepted;
    left = call.argument(0);
    right = call.argument(1);
    general = call.strict(this::compare);
  }

  static List<Declaration> declared() {
    return List.of(
        operation("eq", call -> new Comparison(call, EQUAL)),
        operation("ne", call -> new Comparison(call, LESS | GREATER)),
        operation("lt", call -> new Comparison(call, LESS)),
        operation("le", call -> new Comparison(call, LESS | EQUAL)),
        operation("gt", call -> new Comparison(call, GREATER)),
        operation("ge", call -> new Comparison(call, GREATER | EQUAL)));
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public Vector evaluate(Batch batch) {
    return general.evaluate(batch);
  }

  /** The usual filter, numbers against a constant, is a test for a range of ranks. */
  @Override
  public int select(Batch batch, int[] selected) {
    boolean constantFirst = left instanceof Constant;
    Kind kind = left.type().kind();
    if (!((constantFirst ? left : right) instanceof Constant constant)
        || kind == Kind.VARCHAR
        || kind == Kind.VARBINARY) {
      return general.select(batch, selected);
    }
    Vector values = (constantFirst ? right : left).evaluate(batch);
    if (!values.isRanked() || constant.value().isNull(0)) {
      return general.select(batch, selected);
    }
    int count = passing(constant, values).select(values, batch, selected, leftRanks);
    return values.mayHaveNulls()
        ? Selection.byMask(values.nulls(), false, selected, count, selected)
        : count;
  }

  private RankRange passing(Constant constant, Vector values) {
    if (passing == null) {
      int mirrored = (accepted & EQUAL) | (accepted & LESS) << 2 | (accepted & GREATER) >> 2;
      passing =
          rangeOf(left instanceof Constant ? mirrored : accepted, constant.value(), values.type());
    }
    return passing;
  }

  /** A decimal of another scale may lie between two ranks, or beyond them all. */
  private static RankRange rangeOf(int outcomes, Vector constant, DataType column) {
    if ((outcomes & EQUAL) == 0) {
      return rangeOf(~outcomes, constant, column).negate();
    }
    BigDecimal rank =
        constant instanceof DecimalVector decimals
            ? decimals.decimal(0).movePointRight(column.scale())
            : BigDecimal.valueOf(constant.rank(0));
    BigDecimal min =
        (outcomes & LESS) != 0 ? LEAST : rank.setScale(0, RoundingMode.CEILING).max(LEAST);
    BigDecimal max =
        (outcomes & GREATER) != 0 ? GREATEST : rank.setScale(0, RoundingMode.FLOOR).min(GREATEST);
    return min.compareTo(max) > 0
        ? RankRange.EMPTY
        : new RankRange(min.longValue(), max.longValue(), true);
  }

  private void compare(Vector[] in, int[] rows, int count, Vector out) {
    long[] result = Kernel.longs(out);
    Vector values = in[left instanceof Constant ? 1 : 0];
    if ((left instanceof Constant ? left : right) instanceof Constant constant
        && values.isRanked()) {
      passing(constant, values).mark(leftRanks.of(values, rows, count), rows, count, result);
    } else if (in[0].type().scale() == in[1].type().scale()
        && in[0].isRanked()
        && in[1].isRanked()) {
      compareRanks(
          leftRanks.of(in[0], rows, count), rightRanks.of(in[1], rows, count), rows, count, result);
    } else {
      compareValues(in, rows, count, result);
    }
  }

  private void compareRanks(long[] a, long[] b, int[] rows, int count, long[] result) {
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      result[row] = accepted >> ((a[row] < b[row] ? 0 : 1) + (a[row] > b[row] ? 1 : 0)) & 1;
    }
  }

  private void compareValues(Vector[] in, int[] rows, int count, long[] result) {
    boolean scalesDiffer = in[0].type().scale() != in[1].type().scale();
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      // No DECIMAL may hold both sides: DECIMAL(38, 0) against DECIMAL(38, 9) needs 47 digits.
      int order =
          scalesDiffer
              ? ((DecimalVector) in[0]).decimal(row).compareTo(((DecimalVector) in[1]).decimal(row))
              : in[0].compare(row, in[1], row);
      result[row] = accepted >> (Integer.signum(order) + 1) & 1;
    }
  }
}
