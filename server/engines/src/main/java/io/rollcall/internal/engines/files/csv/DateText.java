package io.rollcall.internal.engines.files.csv;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date as people spell it, perhaps with a time and a zone.
 *
 * @param numbers its three parts in the order written; a month's name has become its number
 * @param fixed the only order that its spelling allows, if there is one
 * @param shortYear whether the year has two digits
 */
record DateText(
    List<Integer> numbers,
    @Nullable Order fixed,
    boolean shortYear,
    @Nullable LocalTime time,
    @Nullable ZoneOffset zone) {
  private static final String CLOCK =
      "(?<hour>[0-9]{1,2}):(?<minute>[0-9]{2})(?::(?<second>[0-9]{2})(?:[.,](?<fraction>[0-9]{1,12}))?)?"
          + "(?:[ \\u202F]?(?<half>[AaPp])[Mm])?";
  private static final Pattern TIME = Pattern.compile(CLOCK);
  private static final Pattern DATE =
      Pattern.compile(
          "(?<a>[0-9]{1,4}|[A-Za-z]{3,9})(?<gap>[-/.]|\\.? )(?<b>[0-9]{1,2}|[A-Za-z]{3,9})(?<again>[-/.]|[.,]? )"
              + "(?<c>[0-9]{1,4})(?:(?:T|,? {1,2})"
              + CLOCK
              + "(?: ?(?<zone>Z|UTC|GMT|[+-][0-9]{2}(?::?[0-9]{2})?))?)?");

  /**
   * Most files spell dates as the standard does, and the general expression is many times slower.
   */
  private static final Pattern USUAL =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d(?:[ T]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{3})?)?");

  private static final int MAX_LENGTH = 60;

  /** As in POSIX, 69 is 1969 and 68 is 2068. */
  private static final int FIRST_SHORT_YEAR = 1969;

  /** The order of day, month and year. */
  enum Order {
    DMY(2, 1, 0),
    MDY(2, 0, 1),
    YMD(0, 1, 2);

    private final int year;
    private final int month;
    private final int day;

    Order(int year, int month, int day) {
      this.year = year;
      this.month = month;
      this.day = day;
    }

    String option() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Null for what is no date in any order. */
  static @Nullable DateText parse(String text) {
    if (USUAL.matcher(text).matches()) {
      return parseUsual(text);
    }
    Matcher parts = DATE.matcher(text);
    if (text.length() > MAX_LENGTH || !parts.matches()) {
      return null;
    }
    String a = parts.group("a");
    String b = parts.group("b");
    String c = parts.group("c");
    boolean named = isWord(a) || isWord(b);
    boolean yearFirst = !isWord(a) && a.length() == 4;
    boolean shortYear = !yearFirst && c.length() != 4;
    if (!(named ? !(isWord(a) && isWord(b)) : hasNumericShape(parts, shortYear))
        || (shortYear && c.length() != 2)
        || (!isWord(a) && a.length() == 3)) {
      return null;
    }
    Order fixed = yearFirst ? Order.YMD : isWord(a) ? Order.MDY : named ? Order.DMY : null;
    try {
      String zone = parts.group("zone");
      return new DateText(
          List.of(number(a), number(b), number(c)),
          fixed,
          shortYear,
          parts.group("hour") == null ? null : clock(parts),
          zone == null ? null : isWord(zone) ? ZoneOffset.UTC : ZoneOffset.of(zone));
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static @Nullable DateText parseUsual(String text) {
    try {
      LocalTime time =
          text.indexOf(':') < 0
              ? null
              : LocalTime.of(
                  digits(text, 11, 13),
                  digits(text, 14, 16),
                  digits(text, 17, 19),
                  digits(text, 20, 23) * 1_000_000);
      List<Integer> numbers = List.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10));
      return new DateText(numbers, Order.YMD, false, time, null);
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static int digits(String text, int from, int to) {
    return to > text.length() ? 0 : Integer.parseInt(text, from, to, 10);
  }

  /** Neither 1.2.10 nor 12 10 2024 is taken for a date. */
  private static boolean hasNumericShape(Matcher parts, boolean shortYear) {
    String gap = parts.group("gap");
    boolean padded = parts.group("a").length() == 2 && parts.group("b").length() == 2;
    return gap.equals(parts.group("again"))
        && !gap.equals(" ")
        && (!shortYear || padded || gap.equals("/"));
  }

  private static boolean isWord(String part) {
    return Character.isLetter(part.charAt(0));
  }

  private static int number(String part) {
    if (!isWord(part)) {
      return Integer.parseInt(part);
    }
    String word = part.toUpperCase(Locale.ROOT);
    for (Month month : Month.values()) {
      if (month.name().startsWith(word)) {
        return month.getValue();
      }
    }
    throw new DateTimeException(part);
  }

  static @Nullable LocalTime parseTime(String text) {
    Matcher parts = TIME.matcher(text);
    try {
      return parts.matches() ? clock(parts) : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static LocalTime clock(Matcher parts) {
    int hour = Integer.parseInt(parts.group("hour"));
    String half = parts.group("half");
    if (half != null) {
      if (hour < 1 || hour > 12) {
        throw new DateTimeException(parts.group());
      }
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    String millis = (requireNonNullElse(parts.group("fraction"), "") + "000").substring(0, 3);
    return LocalTime.of(
        hour,
        Integer.parseInt(parts.group("minute")),
        Integer.parseInt(requireNonNullElse(parts.group("second"), "0")),
        Integer.parseInt(millis) * 1_000_000);
  }

  /** In UTC, or null if there is no such day. An order that the spelling fixes comes first. */
  @Nullable LocalDateTime in(Order asked) {
    // In 24-Jan-31 the name does not say which number is the year.
    boolean open = fixed == null || (shortYear && fixed == Order.DMY && asked == Order.YMD);
    Order order = open ? asked : requireNonNull(fixed);
    int year = numbers.get(order.year);
    if (shortYear) {
      year = FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100);
    }
    int month = numbers.get(order.month);
    int day = numbers.get(order.day);
    if (month < 1 || month > 12 || day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
      return null;
    }
    return LocalDate.of(year, month, day)
        .atTime(requireNonNullElse(time, LocalTime.MIDNIGHT))
        .minusSeconds(zone == null ? 0 : zone.getTotalSeconds());
  }

  /** Null unless it means the same to everybody. To Excel, 31-Jan-30 is in 1930. */
  @Nullable LocalDateTime inAnyOrder() {
    LocalDateTime dayFirst = in(Order.DMY);
    boolean plain = fixed != null || (!shortYear && Objects.equals(dayFirst, in(Order.MDY)));
    return plain && !(shortYear && dayFirst != null && dayFirst.getYear() >= 2030)
        ? dayFirst
        : null;
  }
}
