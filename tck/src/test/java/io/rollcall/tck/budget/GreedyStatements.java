package io.rollcall.tck.budget;

import static io.rollcall.tck.budget.CrowdedHost.BODY;
import static io.rollcall.tck.budget.CrowdedHost.ITEMS;
import static io.rollcall.tck.budget.CrowdedHost.PAGE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Wide, deep and long statements over {@link CrowdedHost}'s tables, each with its answer. */
final class GreedyStatements {
  /** The answer is the first row's first value, or its length if it is text. */
  record Greedy(String sql, long answer) {}

  private final Random random;
  private final List<Supplier<Greedy>> shapes =
      List.of(
          this::wideRepeats,
          this::manyPatterns,
          this::heavyPatterns,
          this::longConcatenation,
          this::wideArithmetic,
          this::wideSort,
          this::manyAggregates,
          this::longList,
          this::longValue,
          this::growingReplacement,
          this::oneTextManyTimes,
          this::longKeys,
          this::wideJoin,
          this::joinOnLongValues,
          this::longAggregate,
          this::manyFields,
          this::growingJson,
          this::wideWindow);

  GreedyStatements(long seed) {
    random = new Random(seed);
  }

  /** One of each shape, in a random order. */
  List<Greedy> round() {
    List<Greedy> all = new ArrayList<>(shapes.stream().map(Supplier::get).toList());
    Collections.shuffle(all, random);
    return all;
  }

  private Greedy wideRepeats() {
    int times = upTo(5000);
    return new Greedy(
        "SELECT "
            + list(upTo(300), i -> "repeat(name, " + (times + i) + ")", ", ")
            + " FROM app.items LIMIT 2",
        6L * times);
  }

  private Greedy manyPatterns() {
    String others =
        list(upTo(800), i -> "regexp_like(name, '(a|b){" + (1 + i % 400) + "}z" + i + "')", " OR ");
    return new Greedy(
        "SELECT count(*) FROM app.items WHERE n < 50 AND (" + others + " OR n = 7)", 1);
  }

  private Greedy heavyPatterns() {
    String pattern =
        random.nextBoolean() ? "(x?)".repeat(upTo(450)) : "[\\pL\\pN]?".repeat(upTo(400));
    String all =
        list(
            upTo(20),
            i -> "regexp_extract(body, '(" + pattern + ")z{0," + (i + 1) + "}') IS NOT NULL",
            " AND ");
    return new Greedy("SELECT count(*) FROM app.items WHERE n < 2 AND " + all, 2);
  }

  private Greedy longConcatenation() {
    int parts = upTo(38);
    return new Greedy(
        "SELECT max(" + list(parts, i -> "body", " || ") + ") FROM app.items", (long) parts * BODY);
  }

  private Greedy wideArithmetic() {
    return new Greedy(
        "SELECT " + list(upTo(1500), i -> "max(n * 2 + " + i + ")", ", ") + " FROM app.items",
        2L * (ITEMS - 1));
  }

  private Greedy wideSort() {
    return new Greedy(
        "SELECT "
            + list(upTo(1500), i -> "n + " + i, ", ")
            + " FROM app.items ORDER BY n DESC LIMIT "
            + upTo(ITEMS),
        ITEMS - 1);
  }

  private Greedy manyAggregates() {
    String function =
        List.of("sum(n)", "min(body)", "approx_count_distinct(n)", "approx_percentile(n, 0.5)")
            .get(random.nextInt(4));
    return new Greedy(
        "SELECT count(*), "
            + list(upTo(400), i -> function + " FILTER (WHERE n <> " + i + ")", ", ")
            + " FROM app.items GROUP BY n LIMIT 1",
        1);
  }

  private Greedy longList() {
    int items = upTo(40_000);
    return new Greedy(
        "SELECT count(*) FROM app.items WHERE n IN (" + list(items, Integer::toString, ",") + ")",
        Math.min(items, ITEMS));
  }

  private Greedy longValue() {
    int length = BODY + upTo(200_000_000);
    String value =
        random.nextBoolean()
            ? "lpad(body, " + length + ", '中')"
            : "upper(rpad(body, " + length + "))";
    return new Greedy("SELECT max(length(" + value + ")) FROM app.items WHERE n < 3", length);
  }

  private Greedy growingReplacement() {
    int times = upTo(2000);
    String function =
        List.of("replace(body, ',', %s)", "regexp_replace(body, ',', %s, 'g')")
            .get(random.nextInt(2));
    return new Greedy(
        "SELECT length(" + function.formatted("repeat('y', " + times + ")") + ") FROM app.pages",
        PAGE / 2 * (1L + times));
  }

  private Greedy oneTextManyTimes() {
    return new Greedy(
        "SELECT " + list(upTo(2000), i -> "coalesce(body, '" + i + "')", ", ") + " FROM app.pages",
        PAGE);
  }

  private Greedy longKeys() {
    return new Greedy(
        "SELECT count(*) FROM (SELECT DISTINCT repeat(body, "
            + upTo(300)
            + ") FROM app.items) AS keys",
        ITEMS);
  }

  private Greedy wideJoin() {
    String wide =
        "(SELECT "
            + list(upTo(1000), i -> "n + " + i + " AS c" + i, ", ")
            + " FROM app.items WHERE n < 100)";
    return new Greedy(
        "SELECT * FROM " + wide + " a, " + wide + " b ORDER BY a.c0 + b.c0 DESC LIMIT 1", 99);
  }

  private Greedy joinOnLongValues() {
    int times = upTo(3000);
    return new Greedy(
        "SELECT count(*) FROM app.items a JOIN app.items b ON a.n = b.n AND length(repeat(a.body || b.name, "
            + times
            + ")) > 0",
        ITEMS);
  }

  private Greedy longAggregate() {
    int length = upTo(1_000_000);
    String over = random.nextBoolean() ? "" : " OVER ()";
    return new Greedy(
        "SELECT length(string_agg(name, repeat(',', "
            + length
            + "))"
            + over
            + ") FROM app.items LIMIT 1",
        6L * ITEMS + (ITEMS - 1L) * length);
  }

  private Greedy manyFields() {
    int times = upTo(100_000);
    String fields = "string_to_array(repeat(body, " + times + "), NULL)";
    return new Greedy(
        "SELECT cardinality("
            + fields
            + ") FROM app.items WHERE n = 1 AND 'x' = ANY ("
            + fields
            + ")",
        (long) times * BODY);
  }

  /** Each level of quoting doubles the backslashes, and each number grows to a thousand digits. */
  private Greedy growingJson() {
    int numbers = upTo(200_000);
    String json = "('[' || repeat('1e999,', " + numbers + ") || n || ']')::jsonb";
    int levels = upTo(30);
    String quoted = "to_json(".repeat(levels) + "name" + ")::text".repeat(levels);
    return new Greedy(
        "SELECT jsonb_array_length("
            + json
            + ") FROM app.items WHERE n = 1 AND length("
            + quoted
            + ") > 0",
        numbers + 1);
  }

  private Greedy wideWindow() {
    return new Greedy(
        "SELECT "
            + list(upTo(500), i -> "max(n + " + i + ") OVER ()", ", ")
            + " FROM app.items LIMIT 1",
        ITEMS - 1);
  }

  /** As often near the most as of any lesser order. */
  private int upTo(int most) {
    return random.nextBoolean()
        ? most - random.nextInt(most / 2)
        : (int) Math.pow(most, random.nextDouble());
  }

  static String list(int count, IntFunction<String> item, String separator) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
  }
}
