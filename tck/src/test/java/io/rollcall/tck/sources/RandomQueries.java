package io.rollcall.tck.sources;

import java.util.Random;

/** Seeded queries over the table that {@link PushDownComparisonIT} fills. */
public final class RandomQueries {
  private enum Sort {
    INTEGER("i;b;sm;id", "0;1;-1;2;7;-7;100;2147483647;9223372036854775807;-9223372036854775807"),
    DECIMAL("m", "0;1.5;-0.01;0.005;99999999.99;7"),
    DOUBLE("d;r", "0e0;0.5e0;-1.25e0;0.1e0;1e300;CAST('NaN' AS DOUBLE);CAST('Infinity' AS DOUBLE)"),
    TEXT("s;c", "'';' ';'a';'A';'a ';'B';'k';'é';'e';'ß';'ss';'😀';'～';'10';'a%';'\\'"),
    TIMESTAMP(
        "ts;tz",
        "TIMESTAMP '2024-03-10 02:30:00';TIMESTAMP '2024-03-10 02:30:00.001';"
            + "TIMESTAMP '1971-12-31 23:59:59.999';TIMESTAMP '2024-03-11 00:00:00'"),
    DATE("dt", "DATE '2024-03-10';DATE '1582-10-10';DATE '9999-12-31'"),
    BOOLEAN("f", "TRUE;FALSE");

    final String[] columns;
    final String[] constants;

    Sort(String columns, String constants) {
      this.columns = columns.split(";");
      this.constants = constants.split(";");
    }
  }

  private final Random random;
  private final String table;

  public RandomQueries(long seed, String table) {
    random = new Random(seed);
    this.table = table;
  }

  /** Every query has one right answer, up to the order of its rows. */
  public String next() {
    String from = " FROM " + table + (random.nextInt(4) == 0 ? "" : " WHERE " + condition(2));
    return switch (random.nextInt(6)) {
      case 0 -> "SELECT id" + from;
      case 1 -> "SELECT id, " + anyValue() + ", " + anyValue() + from;
      case 2 -> "SELECT " + aggregate() + ", " + aggregate() + from;
      case 3 ->
          "SELECT k, count(*), "
              + aggregate()
              + " FROM (SELECT "
              + anyValue()
              + " AS k, t.*"
              + from.replace(table, table + " t")
              + ") GROUP BY k";
      case 4 -> "SELECT " + anyValue() + " AS k" + from + " ORDER BY k" + order() + limit();
      default ->
          "SELECT "
              + anyValue()
              + " AS k, id"
              + from
              + " ORDER BY k"
              + order()
              + ", id"
              + order()
              + limit();
    };
  }

  private String order() {
    return pick("", " DESC") + pick("", " NULLS FIRST", " NULLS LAST");
  }

  private String limit() {
    return " LIMIT " + pick("1", "3", "20") + pick("", "", " OFFSET 2");
  }

  private String aggregate() {
    String call =
        switch (random.nextInt(6)) {
          case 0 -> "count(" + pick("*", anyValue(), "DISTINCT " + anyValue()) + ")";
          case 1, 2 -> pick("min(", "max(") + anyValue() + ")";
          // These doubles add up exactly, in any order.
          case 3 -> pick("sum(d)", "avg(d)", "sum(r)");
          default -> pick("sum(", "avg(") + value(pick(Sort.INTEGER, Sort.DECIMAL), 1) + ")";
        };
    return random.nextInt(5) == 0 ? call + " FILTER (WHERE " + condition(0) + ")" : call;
  }

  private String condition(int depth) {
    Sort sort = pick(Sort.values());
    if (random.nextInt(4) == 0) {
      sort = Sort.TEXT;
    }
    String left = value(sort, depth > 0 ? 1 : 0);
    String comparison = pick(" = ", " = ", " <> ", " < ", " <= ", " > ", " >= ");
    return switch (random.nextInt(depth > 0 ? 12 : 8)) {
      case 0, 1, 2 -> left + comparison + pick(comparable(sort).constants);
      case 3 -> left + comparison + value(comparable(sort), 0);
      case 4 ->
          left + pick(" IS NULL", " IS NOT NULL", " IS DISTINCT FROM " + pick(sort.constants));
      case 5 ->
          left
              + pick(" IN (", " NOT IN (")
              + pick(sort.constants)
              + ", "
              + pick(sort.constants)
              + pick(")", ")", ", NULL)");
      case 6 -> left + " BETWEEN " + pick(sort.constants) + " AND " + pick(sort.constants);
      case 7 ->
          value(Sort.TEXT, 0)
              + pick(" LIKE ", " NOT LIKE ")
              + pick(
                  "'a%'",
                  "'_'",
                  "'__'",
                  "'%e%'",
                  "'a'",
                  "'a!%' ESCAPE '!'",
                  "'%*'",
                  "'[a]%'",
                  "'%!'",
                  "'s_'");
      case 8 -> "NOT (" + condition(depth - 1) + ")";
      case 9 -> "(" + condition(depth - 1) + " OR " + condition(depth - 1) + ")";
      default -> "(" + condition(depth - 1) + " AND " + condition(depth - 1) + ")";
    };
  }

  private Sort comparable(Sort sort) {
    return switch (sort) {
      case INTEGER, DECIMAL, DOUBLE ->
          pick(sort, sort, sort, Sort.INTEGER, Sort.DECIMAL, Sort.DOUBLE);
      case DATE, TIMESTAMP -> pick(sort, sort, Sort.DATE, Sort.TIMESTAMP);
      case TEXT, BOOLEAN -> sort;
    };
  }

  private String anyValue() {
    return value(pick(Sort.values()), 1);
  }

  private String value(Sort sort, int depth) {
    String column = pick(sort.columns);
    return switch (depth == 0 ? 0 : random.nextInt(8)) {
      case 1 -> "coalesce(" + column + ", " + pick(sort.constants) + ")";
      case 2 ->
          "CASE WHEN "
              + condition(0)
              + " THEN "
              + column
              + " ELSE "
              + pick(pick(sort.constants), pick(sort.columns))
              + " END";
      case 3, 4 -> computed(sort, column);
      default -> column;
    };
  }

  private String computed(Sort sort, String column) {
    return switch (sort) {
      case INTEGER ->
          pick(
              "(" + column + pick(" / ", " % ") + pick("1", "2", "7", "-1", "sm") + ")",
              "(CAST(" + column + " AS BIGINT)" + pick(" + ", " - ", " * ") + pick("3", "sm") + ")",
              "(" + column + " + sm)");
      case DECIMAL -> "(m" + pick(" + ", " - ", " * ", " / ") + pick("i", "m", "1.25", "3") + ")";
      case DOUBLE -> pick("CAST(" + pick("b", "m", "r") + " AS DOUBLE)", "(d * 2)");
      case TEXT -> pick("upper(" + column + ")", "(" + column + " || 'x')");
      case TIMESTAMP ->
          pick(
              "floor("
                  + column
                  + " TO "
                  + pick("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND")
                  + ")",
              "CAST(dt AS TIMESTAMP)");
      case DATE -> "CAST(" + pick("ts", "tz") + " AS DATE)";
      case BOOLEAN -> "(" + condition(0) + ")";
    };
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
