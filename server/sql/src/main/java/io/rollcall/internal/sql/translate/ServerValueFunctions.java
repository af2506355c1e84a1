package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Declaration.listed;

import io.rollcall.internal.executor.expression.Declaration;
import java.util.List;

/** The functions on numbers and times, and the aggregates, that no node's declaration covers. */
final class ServerValueFunctions {
  static final List<Declaration> DECLARED =
      List.of(
          listed("abs(-2)", "The absolute value"),
          listed("acos(0.5)", "The arc cosine, in radians"),
          listed("any_value(1)", "Aggregate: one value of the group"),
          listed(
              "approx_count_distinct('a')",
              "Aggregate: an estimate of the number of distinct values"),
          listed("approx_percentile(1.5, 0.99)", "Aggregate: an estimate of a percentile"),
          listed("asin(0.5)", "The arc sine, in radians"),
          listed("atan(1)", "The arc tangent, in radians"),
          listed("atan2(1, 2)", "The angle of the point (x, y), given y and x"),
          listed("avg(1)", "Aggregate: the mean"),
          listed("bit_and(6)", "Aggregate: the bitwise AND"),
          listed("bit_or(6)", "Aggregate: the bitwise OR"),
          listed("bit_xor(6)", "Aggregate: the bitwise exclusive OR"),
          listed("bool_and(true)", "Aggregate: whether all values are true"),
          listed("bool_or(true)", "Aggregate: whether any value is true"),
          listed("cbrt(27)", "The cube root"),
          listed("ceil(1.5)", "The number or time, rounded up"),
          listed(
              "convert_tz(now(), 'UTC', 'Europe/Berlin')",
              "The time on the clocks of another zone"),
          listed("cos(0)", "The cosine"),
          listed("cot(1)", "The cotangent"),
          listed("count(*)", "Aggregate: the number of rows, or of values that are not NULL"),
          listed(
              "date_bin('5 minutes', now())",
              "The time, rounded down to a multiple of an interval"),
          listed("date_part('hour', now())", "A field of a time"),
          listed("date_trunc('hour', now())", "The time, rounded down to a unit"),
          listed("dayname(DATE '2026-01-02')", "The English name of the weekday"),
          listed("dayofmonth(now())", "The day of the month"),
          listed("dayofweek(now())", "The day of the week, from 1 for Sunday"),
          listed("dayofyear(now())", "The day of the year"),
          listed("degrees(1)", "Radians as degrees"),
          listed("every(true)", "Aggregate: whether all values are true"),
          listed("exp(1)", "e to that power"),
          listed("extract(HOUR FROM now())", "A field of a time"),
          listed("floor(1.5)", "The number or time, rounded down"),
          listed("group_concat('a')", "Aggregate: the texts joined"),
          listed("hour(now())", "The hour, in UTC"),
          listed("listagg('a', ',')", "Aggregate: the texts joined"),
          listed("ln(2)", "The natural logarithm"),
          listed("log10(100)", "The logarithm to base 10"),
          listed("log2(8)", "The logarithm to base 2"),
          listed("make_date(2026, 1, 31)", "The date of that year, month and day"),
          listed("max(1)", "Aggregate: the largest value"),
          listed(
              "max_by('a', 1)",
              "Aggregate: the first argument in the row where the second is largest"),
          listed("min(1)", "Aggregate: the smallest value"),
          listed(
              "min_by('a', 1)",
              "Aggregate: the first argument in the row where the second is smallest"),
          listed("minute(now())", "The minute of the hour"),
          listed("mod(7, 2)", "The remainder"),
          listed("mode(1)", "Aggregate: the most frequent value"),
          listed("month(now())", "The month, from 1"),
          listed("monthname(DATE '2026-01-02')", "The English name of the month"),
          listed("now()", "When the statement began, in UTC"),
          listed(
              "percentile_cont(0.5) WITHIN GROUP (ORDER BY x)",
              "Aggregate: the exact percentile, interpolated"),
          listed(
              "percentile_disc(0.5) WITHIN GROUP (ORDER BY x)",
              "Aggregate: the value at a percentile"),
          listed("pi()", "The number pi"),
          listed("power(2, 10)", "The first number to the power of the second"),
          listed("quarter(now())", "The quarter of the year"),
          listed("radians(180)", "Degrees as radians"),
          listed("random()", "A random number from 0 to 1"),
          listed("round(1.25, 1)", "The number, rounded to that many digits"),
          listed("second(now())", "The second of the minute"),
          listed("sign(-2)", "-1, 0 or 1"),
          listed("sin(0)", "The sine"),
          listed("sqrt(4)", "The square root"),
          listed("stddev(1)", "Aggregate: the sample standard deviation"),
          listed("stddev_pop(1)", "Aggregate: the population standard deviation"),
          listed("stddev_samp(1)", "Aggregate: the sample standard deviation"),
          listed("string_agg('a', ',')", "Aggregate: the texts joined"),
          listed("sum(1)", "Aggregate: the sum"),
          listed("tan(0)", "The tangent"),
          listed("timestampadd(HOUR, 1, now())", "The time, moved by a number of units"),
          listed(
              "timestampdiff(HOUR, now(), now())",
              "The whole units from the first time to the second"),
          listed("to_char(now(), 'YYYY-MM-DD')", "The time in a format, as in PostgreSQL"),
          listed("to_date('31.01.2026', 'DD.MM.YYYY')", "The date that a text in a format means"),
          listed(
              "to_timestamp('2026 12', 'YYYY MM')",
              "The time that a text in a format means, or a number of seconds since 1970"),
          listed("trunc(1.29, 1)", "The number, cut to that many digits"),
          listed("var_pop(1)", "Aggregate: the population variance"),
          listed("var_samp(1)", "Aggregate: the sample variance"),
          listed("variance(1)", "Aggregate: the sample variance"),
          listed("week(now())", "The ISO week of the year"),
          listed(
              "width_bucket(42, 0, 100, 10)",
              "The number of the bucket, among equal ones between two bounds, that a value is in"),
          listed("year(now())", "The year"));

  private ServerValueFunctions() {}
}
