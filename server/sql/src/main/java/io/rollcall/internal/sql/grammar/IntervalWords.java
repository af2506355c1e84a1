package io.rollcall.internal.sql.grammar;

import io.rollcall.internal.executor.time.Intervals;
import io.rollcall.internal.executor.time.TimeUnit;
import io.rollcall.internal.protocol.Interval;
import java.util.Objects;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;

/** The values of the standard's intervals, which name their units after the text. */
public final class IntervalWords {
  private IntervalWords() {}

  /**
   * As in PostgreSQL, what is smaller than the last unit is dropped, but for a second's fraction.
   */
  public static Interval valueOf(SqlIntervalLiteral literal) {
    SqlIntervalLiteral.IntervalValue value =
        literal.getValueAs(SqlIntervalLiteral.IntervalValue.class);
    SqlIntervalQualifier units = value.getIntervalQualifier();
    String last = lastUnit(units);
    String text = value.getIntervalLiteral().strip();
    if (text.matches("[+-]?[0-9]+:[0-9]+")
        && last.equals("SECOND")
        && units.getStartUnit().name().equals("MINUTE")) {
      text += ".0";
    } else if (text.matches("[+-]?[0-9]+ +[0-9]+") && last.equals("HOUR")) {
      text += ":00";
    }
    Interval interval = Interval.parse(text, last);
    if (last.matches("YEAR|MONTH|DAY|HOUR|MINUTE")) {
      interval = Intervals.truncate(interval, TimeUnit.valueOf(last));
    }
    return value.getSign() < 0 ? interval.negated() : interval;
  }

  /** In capitals, unless it is a word that the grammar does not know. */
  public static String lastUnit(SqlIntervalQualifier units) {
    return Objects.requireNonNullElse(
        units.timeFrameName,
        Objects.requireNonNullElse(units.getEndUnit(), units.getStartUnit()).name());
  }
}
