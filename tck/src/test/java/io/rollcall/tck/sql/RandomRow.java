package io.rollcall.tck.sql;

import io.rollcall.node.Decimal;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A row of a random table, with a column of every type and values from small, awkward pools. */
record RandomRow(
    long id,
    Boolean b,
    Integer i,
    Long l,
    Double d,
    Double x,
    @Decimal(precision = 20, scale = 3) BigDecimal m,
    String s,
    LocalDateTime ts,
    LocalDate dt) {
  static final String DUCKDB_COLUMNS =
      "node_id VARCHAR, node_service VARCHAR, id BIGINT, b BOOLEAN, i INTEGER, l BIGINT, d DOUBLE, x DOUBLE, m DECIMAL(20, 3), s VARCHAR, ts TIMESTAMP, dt DATE";

  /** U+FFFD and U+1F600 are in one order by code point, and in the other by UTF-16 unit. */
  static final List<String> TEXTS =
      List.of(
          "", " ", "a", "a ", "A", "ab", "aB", "b", "a%", "a_b", "é", "€uro", "\uFFFD", "😀",
          "a😀b", "it's", "12");

  private static final List<Double> AWKWARD_DOUBLES =
      List.of(
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          -0.0,
          0.0,
          Double.MAX_VALUE,
          -Double.MAX_VALUE,
          Double.MIN_VALUE,
          0.1,
          1.0);

  /** The extremes make sums and arithmetic overflow, so only some tables have them. */
  static RandomRow of(long id, boolean extremes, Random random) {
    boolean extreme = extremes && random.nextInt(6) == 0;
    long millis =
        random.nextInt(5) * 86_400_000L * 173 + random.nextInt(4) * 3_601_007L - 86_400_000L * 200;
    return new RandomRow(
        id,
        orNull(random, random.nextBoolean()),
        orNull(
            random,
            extreme
                ? pick(random, List.of(Integer.MIN_VALUE, Integer.MAX_VALUE))
                : random.nextInt(9) - 3),
        orNull(
            random,
            extreme
                ? pick(random, List.of(Long.MIN_VALUE, Long.MAX_VALUE, 1L << 53))
                : random.nextInt(12) - 4L),
        orNull(
            random,
            extreme
                ? pick(random, AWKWARD_DOUBLES.subList(0, 4))
                : (random.nextInt(40) - 15) / 4.0),
        orNull(random, pick(random, AWKWARD_DOUBLES)),
        orNull(
            random,
            extreme
                ? new BigDecimal("-99999999999999999.999")
                : BigDecimal.valueOf(random.nextInt(40) * 125L - 2000, 3)),
        orNull(random, pick(random, TEXTS)),
        orNull(random, LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC)),
        orNull(random, LocalDate.ofEpochDay(random.nextInt(6) * 173L - 200)));
  }

  List<Object> values() {
    return Arrays.asList(id, b, i, l, d, x, m, s, ts, dt);
  }

  static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static <T> T orNull(Random random, T value) {
    return random.nextInt(6) == 0 ? null : value;
  }
}
