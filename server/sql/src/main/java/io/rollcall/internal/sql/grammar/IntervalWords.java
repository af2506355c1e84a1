package io.rollcall.internal.sql.grammar;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An interval as PostgreSQL writes it, such as {@code 1 day 02:30:00}, in a single unit. */
public record IntervalWords(BigDecimal amount, String unit) {
  private static final Map<String, Integer> MILLIS =
      Map.of(
          "MILLISECOND",
          1,
          "SECOND",
          1000,
          "MINUTE",
          60_000,
          "HOUR",
          3_600_000,
          "DAY",
          86_400_000,
          "WEEK",
          604_800_000);
  private static final Map<String, Integer> MONTHS =
      Map.of("MON", 1, "MONTH", 1, "QUARTER", 3, "YEAR", 12);
  private static final Map<String, String> SHORT_FORMS =
      Map.of(
          "MS",
          "MILLISECOND",
          "S",
          "SECOND",
          "SEC",
          "SECOND",
          "M",
          "MINUTE",
          "MIN",
          "MINUTE",
          "H",
          "HOUR",
          "HR",
          "HOUR",
          "D",
          "DAY",
          "W",
          "WEEK",
          "Y",
          "YEAR");
  private static final Pattern PART =
      Pattern.compile(
          "\\G\\s*([+-]?)(?:(\\d{1,9}):(\\d\\d)(?::(\\d\\d(?:\\.\\d{1,3})?))?|(\\d{1,18}(?:\\.\\d{1,9})?)\\s*([A-Z]+))\\s*");

  static boolean isUnit(String word) {
    return MILLIS.containsKey(singular(word)) || MONTHS.containsKey(singular(word));
  }

  static String singular(String unit) {
    return unit.toUpperCase(Locale.ROOT).replaceFirst("S$", "").replaceFirst("^MON$", "MONTH");
  }

  /** Empty for other text, and for one that mixes months with days, which no one type holds. */
  public static Optional<IntervalWords> read(String text) {
    Matcher part = PART.matcher(text.toUpperCase(Locale.ROOT));
    BigDecimal total = BigDecimal.ZERO;
    Set<Boolean> inMonths = new HashSet<>();
    int end = 0;
    while (part.find()) {
      String written = Objects.requireNonNullElse(part.group(6), "SECOND");
      String unit =
          SHORT_FORMS.getOrDefault(
              written, SHORT_FORMS.getOrDefault(singular(written), singular(written)));
      Integer size = MONTHS.getOrDefault(unit, MILLIS.get(unit));
      if (size == null) {
        return Optional.empty();
      }
      BigDecimal amount = amountOf(part).multiply(BigDecimal.valueOf(size));
      total = part.group(1).equals("-") ? total.subtract(amount) : total.add(amount);
      inMonths.add(MONTHS.containsKey(unit));
      end = part.end();
    }
    if (end < text.length() || inMonths.size() != 1) {
      return Optional.empty();
    }
    return Optional.of(
        inMonths.contains(true)
            ? new IntervalWords(total.stripTrailingZeros(), "MONTH")
            : ofMillis(total));
  }

  private static BigDecimal amountOf(Matcher part) {
    if (part.group(5) != null) {
      return new BigDecimal(part.group(5));
    }
    long minutes = Long.parseLong(part.group(2)) * 60 + Long.parseLong(part.group(3));
    return BigDecimal.valueOf(minutes * 60)
        .add(new BigDecimal(Objects.requireNonNullElse(part.group(4), "0")));
  }

  /** In the largest unit that fits, since a DATE plus days is a DATE. */
  private static IntervalWords ofMillis(BigDecimal millis) {
    for (String unit : List.of("DAY", "HOUR", "MINUTE")) {
      BigDecimal[] parts =
          millis.divideAndRemainder(BigDecimal.valueOf(requireNonNull(MILLIS.get(unit))));
      if (parts[1].signum() == 0) {
        return new IntervalWords(parts[0].stripTrailingZeros(), unit);
      }
    }
    return new IntervalWords(millis.movePointLeft(3).stripTrailingZeros(), "SECOND");
  }
}
