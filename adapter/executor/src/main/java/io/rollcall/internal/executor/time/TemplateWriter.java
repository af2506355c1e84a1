package io.rollcall.internal.executor.time;

import static io.rollcall.internal.protocol.Interval.DAY_MILLIS;

import io.rollcall.internal.executor.time.TimeTemplate.Part;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.ZoneNames;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.time.temporal.JulianFields;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes a timestamp or an interval by a template, with English names. */
public final class TemplateWriter {
  private static final int LONGEST_NAME = 9;
  private static final List<String> ROMAN_MONTHS =
      List.of("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII");

  private final @Nullable LocalDate date;
  private final long year;
  private final long month;
  private final long day;
  private final long millis;
  private final @Nullable Zone zone;
  private final int offset;

  private TemplateWriter(long local, @Nullable Zone zone, int offset) {
    LocalDate known = TimeUnit.dateOf(local);
    date = known;
    year = known.getYear() > 0 ? known.getYear() : 1L - known.getYear();
    month = known.getMonthValue();
    day = known.getDayOfMonth();
    millis = Math.floorMod(local, DAY_MILLIS);
    this.zone = zone;
    this.offset = offset;
  }

  private TemplateWriter(Interval interval) {
    date = null;
    year = interval.months() / 12;
    month = interval.months() % 12;
    day = interval.days();
    millis = interval.millis();
    zone = null;
    offset = 0;
  }

  /** With a zone the time is a moment, and without one digits. */
  public static String ofTime(long time, @Nullable Zone zone, TimeTemplate template) {
    int offset = zone == null ? 0 : zone.offsetAt(time);
    return new TemplateWriter(time + 1000L * offset, zone, offset).write(template);
  }

  public static String ofInterval(Interval interval, TimeTemplate template) {
    return new TemplateWriter(interval).write(template);
  }

  private String write(TimeTemplate template) {
    StringBuilder text = new StringBuilder();
    template
        .parts()
        .forEach(part -> text.append(part.field().isEmpty() ? part.written() : field(part)));
    return text.toString();
  }

  private String field(Part part) {
    long hour = millis / 3_600_000;
    return switch (part.field()) {
      case "HH24" -> number(part, hour, 2);
      case "HH", "HH12" -> number(part, hour % 12 == 0 ? 12 : hour % 12, 2);
      case "MI" -> number(part, millis / 60_000 % 60, 2);
      case "SS" -> number(part, millis / 1000 % 60, 2);
      case "SSSS", "SSSSS" -> number(part, millis / 1000, 1);
      case "MS" -> fraction(3);
      case "US" -> fraction(6);
      case "FF1", "FF2", "FF3", "FF4", "FF5", "FF6" -> fraction(part.field().charAt(2) - '0');
      case "AM", "PM" -> word(part, hour % 24 < 12 ? "AM" : "PM", 0);
      case "A.M.", "P.M." -> word(part, hour % 24 < 12 ? "A.M." : "P.M.", 0);
      case "YYYY", "YYY", "YY", "Y" -> lastDigits(part, year);
      case "Y,YYY" -> year / 1000 + "," + Long.toString(1000 + year % 1000).substring(1);
      case "MM" -> number(part, month, 2);
      case "DD" -> number(part, day, day < 0 ? 1 : 2);
      case "FX" -> "";
      default -> {
        if (date == null) {
          throw TimeTemplate.lacks(part, "an interval");
        }
        yield ofCalendar(part, date);
      }
    };
  }

  private String ofCalendar(Part part, LocalDate date) {
    int weekday = date.getDayOfWeek().getValue();
    int week = date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
    return switch (part.field()) {
      case "IYYY", "IYY", "IY", "I" -> lastDigits(part, date.get(IsoFields.WEEK_BASED_YEAR));
      case "CC" -> number(part, (year + 99) / 100 * (date.getYear() > 0 ? 1 : -1), 2);
      case "Q" -> number(part, (month + 2) / 3, 1);
      case "IW" -> number(part, week, 2);
      case "WW" -> number(part, (date.getDayOfYear() + 6) / 7, 2);
      case "W" -> number(part, (day + 6) / 7, 1);
      case "DDD" -> number(part, date.getDayOfYear(), 3);
      case "IDDD" -> number(part, 7L * (week - 1) + weekday, 3);
      case "D" -> number(part, weekday % 7 + 1, 1);
      case "ID" -> number(part, weekday, 1);
      case "J" -> number(part, date.getLong(JulianFields.JULIAN_DAY), 1);
      case "MONTH" -> word(part, date.getMonth().name(), LONGEST_NAME);
      case "MON" -> word(part, date.getMonth().name().substring(0, 3), 0);
      case "DAY" -> word(part, date.getDayOfWeek().name(), LONGEST_NAME);
      case "DY" -> word(part, date.getDayOfWeek().name().substring(0, 3), 0);
      case "RM" -> word(part, ROMAN_MONTHS.get(date.getMonthValue() - 1), 4);
      case "AD", "BC" -> word(part, date.getYear() > 0 ? "AD" : "BC", 0);
      case "A.D.", "B.C." -> word(part, date.getYear() > 0 ? "A.D." : "B.C.", 0);
      case "TZH" -> ZoneNames.offsetText(offset).substring(0, 3);
      case "TZM" -> number(part, Math.abs(offset) / 60 % 60, 2);
      case "OF" ->
          ZoneNames.offsetText(offset / 60 * 60).replaceFirst("(?<=^.)0", part.padded() ? "0" : "");
      default ->
          zone == null
              ? ""
              : word(
                  part,
                  zone.abbreviation(offset)
                      .orElseThrow(() -> TimeTemplate.lacks(part, "this zone")),
                  0);
    };
  }

  private String fraction(int digits) {
    long value = millis % 1000 * 1000 / (long) Math.pow(10, 6.0 - digits);
    return String.format(Locale.ROOT, "%0" + digits + "d", value);
  }

  private static String lastDigits(Part part, long year) {
    int digits = part.field().length();
    return number(part, digits == 4 ? year : year % (long) Math.pow(10, digits), digits);
  }

  private static String number(Part part, long value, int width) {
    String digits = Long.toString(Math.abs(value));
    String zeros = part.padded() ? "0".repeat(Math.max(0, width - digits.length())) : "";
    String suffix = part.ordinal().isEmpty() ? "" : ordinal(Math.abs(value));
    return (value < 0 ? "-" : "")
        + zeros
        + digits
        + (part.ordinal().equals("TH") ? suffix.toUpperCase(Locale.ROOT) : suffix);
  }

  public static String ordinal(long number) {
    return number % 100 / 10 == 1 || number % 10 > 3
        ? "th"
        : List.of("th", "st", "nd", "rd").get((int) (number % 10));
  }

  /** In the case in which its pattern is written. */
  private static String word(Part part, String capitals, int width) {
    String small = capitals.toLowerCase(Locale.ROOT);
    String word =
        part.written().equals(part.field())
            ? capitals
            : Character.isLowerCase(part.written().charAt(0))
                ? small
                : capitals.charAt(0) + small.substring(1);
    return part.padded() ? word + " ".repeat(Math.max(0, width - word.length())) : word;
  }
}
