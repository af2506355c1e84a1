package io.rollcall.internal.sql.translate;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.expression.ScalarFunction;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongFunction;
import org.apache.calcite.rel.type.RelDataType;

/** Intervals as PostgreSQL prints them: {@code 3 days 08:00:00}, {@code 1 year 2 mons}. */
public final class IntervalText {
  private static final String NONE = "00:00:00";

  private IntervalText() {}

  public static Expression of(Expression interval, RelDataType type, RootScope scope) {
    LongFunction<String> text =
        Types.isDayTime(type) ? IntervalText::ofMillis : IntervalText::ofMonths;
    ScalarFunction function =
        site ->
            new RowByRow(
                site,
                (in, row, out) ->
                    out.set(
                        row,
                        in.get(0).get(row) instanceof Long amount ? text.apply(amount) : null));
    return Expressions.call(scope.register("interval_text", function), DataType.VARCHAR, interval);
  }

  private static String ofMillis(long millis) {
    Duration rest = Duration.ofMillis(millis).abs();
    String clock =
        String.format(
                Locale.ROOT,
                "%s%02d:%02d:%02d.%03d",
                millis < 0 ? "-" : "",
                rest.toHoursPart(),
                rest.toMinutesPart(),
                rest.toSecondsPart(),
                rest.toMillisPart())
            .replaceFirst("\\.?0{0,3}$", "");
    return joined(
        count(Long.signum(millis) * rest.toDays(), "day"), clock.endsWith(NONE) ? "" : clock);
  }

  private static String ofMonths(long months) {
    return joined(count(months / 12, "year"), count(months % 12, "mon"));
  }

  private static String count(long amount, String unit) {
    return amount == 0 ? "" : amount + " " + unit + (amount == 1 ? "" : "s");
  }

  private static String joined(String larger, String smaller) {
    String text = (larger + " " + smaller).strip();
    return text.isEmpty() ? NONE : text;
  }
}
