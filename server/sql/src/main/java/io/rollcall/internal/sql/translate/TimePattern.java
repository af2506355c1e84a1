package io.rollcall.internal.sql.translate;

import static java.time.temporal.ChronoField.AMPM_OF_DAY;
import static java.time.temporal.ChronoField.CLOCK_HOUR_OF_AMPM;
import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.DAY_OF_WEEK;
import static java.time.temporal.ChronoField.HOUR_OF_DAY;
import static java.time.temporal.ChronoField.MINUTE_OF_HOUR;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.time.temporal.ChronoField.SECOND_OF_MINUTE;
import static java.time.temporal.ChronoField.YEAR;

import io.rollcall.internal.protocol.ErrorCode;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A template of PostgreSQL's to_char and to_timestamp, such as {@code YYYY-MM-DD HH24:MI}. */
final class TimePattern {
  /** The second list has PostgreSQL's other patterns, which must not be taken for plain text. */
  private static final Pattern PART =
      Pattern.compile(
          "(?s)\"(?<quoted>(?:[^\"\\\\]|\\\\.)*+)\"?|(?i:(?<unpadded>FM)?(?:"
              + "(?<other>A\\.[DM]\\.|B\\.C\\.|P\\.M\\.|Y,YYY|IDDD|IYY(?!Y)|TZ[HM]|FF\\d|AD|BC|CC|FX|RM|TM|J)|"
              + "(?<field>HH24|HH12|HH|MI|SSSSS?|SS|MS|US|[AP]M|IYYY|IW|ID|YYYY|YY(?!Y)|MONTH|MON|MM|DAY|DY|DDD|DD|D|WW|W|Q|TZ|OF)"
              + "(?<suffix>TH)?|(?<short>[IY])))|\\\\(?<escaped>\")|.");

  private static final int MAX_LENGTH = 1000;
  private static final int LONGEST_NAME = 9;
  private static final int FIRST_SHORT_YEAR = 1970;

  private final DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder();
  private final Set<TemporalField> fields = new HashSet<>();
  private final String template;
  private final boolean reads;
  private final DateTimeFormatter formatter;

  private TimePattern(String template, boolean reads) {
    this.template = template;
    this.reads = reads;
    if (template.length() > MAX_LENGTH) {
      throw ErrorCode.INVALID_ARGUMENT.error("A template has at most %,d characters.", MAX_LENGTH);
    }
    builder.parseCaseInsensitive().parseLenient();
    for (Matcher part = PART.matcher(template); part.find(); ) {
      add(part);
    }
    if (reads) {
      addDefaults();
    }
    formatter = builder.toFormatter(Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);
  }

  static TimePattern writing(String template) {
    return new TimePattern(template, false);
  }

  static TimePattern reading(String template) {
    return new TimePattern(template, true);
  }

  String write(LocalDateTime time) {
    return formatter.format(time);
  }

  LocalDateTime read(String text) {
    try {
      TemporalAccessor parsed = formatter.parse(text.strip());
      return LocalDateTime.of(LocalDate.from(parsed), LocalTime.from(parsed));
    } catch (DateTimeException e) {
      throw ErrorCode.INVALID_DATETIME
          .error("'%.60s' is not a time of the form '%.60s'.", text, template)
          .causedBy(e);
    }
  }

  private void add(Matcher part) {
    if (part.group("other") != null
        || part.group("short") != null
        || part.group("suffix") != null) {
      throw ErrorCode.UNSUPPORTED.error(
          "Rollcall lacks the pattern %s; put plain text in double quotes.", part.group());
    }
    if (part.group("field") != null) {
      addField(part.group("field"), part.group("unpadded") == null);
    } else if (part.group("quoted") != null) {
      builder.appendLiteral(part.group("quoted").replaceAll("(?s)\\\\(.)", "$1"));
    } else {
      builder.appendLiteral(Objects.requireNonNullElse(part.group("escaped"), part.group()));
    }
  }

  private void addField(String written, boolean padded) {
    String name = written.toUpperCase(Locale.ROOT);
    switch (name) {
      case "YYYY" -> number(YEAR, 4, padded);
      case "YY" -> {
        fields.add(YEAR);
        builder.appendValueReduced(YEAR, 2, 2, FIRST_SHORT_YEAR);
      }
      case "IYYY" -> number(IsoFields.WEEK_BASED_YEAR, 4, padded);
      case "Q" -> number(IsoFields.QUARTER_OF_YEAR, 1, padded);
      case "MM" -> number(MONTH_OF_YEAR, 2, padded);
      case "IW" -> number(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2, padded);
      case "WW" -> number(ChronoField.ALIGNED_WEEK_OF_YEAR, 2, padded);
      case "W" -> number(ChronoField.ALIGNED_WEEK_OF_MONTH, 1, padded);
      case "DDD" -> number(ChronoField.DAY_OF_YEAR, 3, padded);
      case "DD" -> number(DAY_OF_MONTH, 2, padded);
      case "D" -> number(WeekFields.SUNDAY_START.dayOfWeek(), 1, padded);
      case "ID" -> number(DAY_OF_WEEK, 1, padded);
      case "HH24" -> number(HOUR_OF_DAY, 2, padded);
      case "HH", "HH12" -> number(CLOCK_HOUR_OF_AMPM, 2, padded);
      case "MI" -> number(MINUTE_OF_HOUR, 2, padded);
      case "SS" -> number(SECOND_OF_MINUTE, 2, padded);
      case "SSSS", "SSSSS" -> number(ChronoField.SECOND_OF_DAY, 1, padded);
      case "MS" -> builder.appendFraction(NANO_OF_SECOND, 3, 3, false);
      case "US" -> builder.appendFraction(NANO_OF_SECOND, 6, 6, false);
      case "AM", "PM" -> words(AMPM_OF_DAY, written, 0, half -> half == 0 ? "AM" : "PM");
      case "MONTH", "MON" ->
          words(
              MONTH_OF_YEAR,
              written,
              padded && name.equals("MONTH") ? LONGEST_NAME : 0,
              month -> Month.of(month).getDisplayName(styleOf(name), Locale.US));
      case "DAY", "DY" ->
          words(
              DAY_OF_WEEK,
              written,
              padded && name.equals("DAY") ? LONGEST_NAME : 0,
              day -> DayOfWeek.of(day).getDisplayName(styleOf(name), Locale.US));
      case "TZ" -> builder.appendLiteral(written.equals(name) ? "UTC" : "utc");
      default -> builder.appendLiteral("+00");
    }
  }

  private static TextStyle styleOf(String name) {
    return name.equals("MON") || name.equals("DY") ? TextStyle.SHORT : TextStyle.FULL;
  }

  private void number(TemporalField field, int digits, boolean padded) {
    fields.add(field);
    if (reads && padded) {
      builder.appendValue(field, digits);
    } else {
      builder.appendValue(field, padded ? digits : 1, 10, SignStyle.NORMAL);
    }
  }

  /** The words take the case in which their pattern is written. */
  private void words(ChronoField field, String written, int width, IntFunction<String> names) {
    fields.add(field);
    Map<Long, String> words = new HashMap<>();
    for (long value = field.range().getMinimum(); value <= field.range().getMaximum(); value++) {
      String word = names.apply((int) value);
      word = reads ? word : word + " ".repeat(Math.max(0, width - word.length()));
      words.put(
          value,
          Character.isLowerCase(written.charAt(0))
              ? word.toLowerCase(Locale.ROOT)
              : Character.isLowerCase(written.charAt(1)) ? word : word.toUpperCase(Locale.ROOT));
    }
    builder.appendText(field, words);
  }

  /** What a template leaves out is the first of its kind. */
  private void addDefaults() {
    if (!fields.contains(ChronoField.DAY_OF_YEAR) && !fields.contains(IsoFields.WEEK_BASED_YEAR)) {
      builder.parseDefaulting(YEAR, 1);
      builder.parseDefaulting(MONTH_OF_YEAR, 1).parseDefaulting(DAY_OF_MONTH, 1);
    }
    if (fields.contains(CLOCK_HOUR_OF_AMPM)) {
      builder.parseDefaulting(AMPM_OF_DAY, 0);
    } else if (!fields.contains(ChronoField.SECOND_OF_DAY)) {
      builder.parseDefaulting(HOUR_OF_DAY, 0);
    }
  }
}
