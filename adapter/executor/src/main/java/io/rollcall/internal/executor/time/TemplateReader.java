package io.rollcall.internal.executor.time;

import io.rollcall.internal.executor.time.TimeTemplate.Part;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads a time by a template, as leniently as PostgreSQL: one separator stands for another, spaces
 * do not count, and what is left out is the first of its kind.
 */
public final class TemplateReader {
  private static final int FIRST_SHORT_YEAR = 1970;
  private static final int MAX_DIGITS = 9;

  private final String text;
  private final TimeTemplate template;
  private final Map<String, Integer> fields = new HashMap<>();
  private int at;

  private TemplateReader(String text, TimeTemplate template) {
    this.text = text;
    this.template = template;
    List<Part> parts = template.parts();
    for (int i = 0; i < parts.size() && at < text.length(); i++) {
      if (parts.get(i).field().isEmpty()) {
        skip(parts.get(i).written());
      } else {
        skipSpaces();
        read(parts.get(i), i + 1 < parts.size() && startsWithDigit(parts.get(i + 1)));
        at += parts.get(i).ordinal().length();
        skipSpaces();
      }
    }
  }

  public static LocalDate date(String text, TimeTemplate template) {
    TemplateReader reader = new TemplateReader(text, template);
    try {
      return reader.date();
    } catch (DateTimeException e) {
      throw reader.invalid().causedBy(e);
    }
  }

  public static long moment(String text, TimeTemplate template, Zone zone) {
    TemplateReader reader = new TemplateReader(text, template);
    try {
      long local = TimeUnit.startOf(reader.date()) + reader.time().toNanoOfDay() / 1_000_000;
      long offset = reader.get("TZH", 0) * 60L + reader.get("TZM", 0);
      return reader.fields.containsKey("sign")
          ? local - reader.get("sign", 1) * offset * 60_000
          : zone.toMoment(local);
    } catch (DateTimeException | ArithmeticException e) {
      throw reader.invalid().causedBy(e);
    }
  }

  private static boolean startsWithDigit(Part part) {
    return part.field().isEmpty()
        ? !part.written().isEmpty() && Character.isDigit(part.written().charAt(0))
        : !part.field().matches("MON.*|DA?Y|[ABP].*|TZ");
  }

  private void skipSpaces() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  /** A letter or a digit passes over any character, and a separator over any other separator. */
  private void skip(String plain) {
    for (int i = 0; i < plain.length() && at < text.length(); i++) {
      at += isSeparator(plain.charAt(i)) && !isSeparator(text.charAt(at)) ? 0 : 1;
    }
  }

  private static boolean isSeparator(char c) {
    return c < 128 && !Character.isLetterOrDigit(c);
  }

  private void read(Part part, boolean beforeDigits) {
    String field = part.field();
    boolean fixed = beforeDigits && part.padded() && part.ordinal().isEmpty();
    int start = at;
    switch (field) {
      case "YYYY", "IYYY" -> set(field, number(fixed, 4));
      case "YY", "IY" -> {
        int year = number(fixed, 2);
        set(
            field + "YY",
            at - start < 4 && year < 100 ? FIRST_SHORT_YEAR + (year + 30) % 100 : year);
      }
      case "MM", "DD", "IW", "HH24", "MI", "SS", "TZM" -> set(field, number(fixed, 2));
      case "HH", "HH12" -> set("HH12", number(fixed, 2));
      case "DDD" -> set(field, number(fixed, 3));
      case "ID", "D", "Q" -> set(field, number(fixed, 1));
      case "SSSS", "SSSSS" -> set("SSSS", number(fixed, 5));
      case "MS", "US", "FF3", "FF6" -> {
        int digits = field.equals("MS") || field.equals("FF3") ? 3 : 6;
        number(fixed, digits);
        require(at - start <= digits && Character.isDigit(text.charAt(start)));
        set("MS", Integer.parseInt((text.substring(start, at) + "00").substring(0, 3)));
      }
      case "MONTH", "MON" -> set("MM", name(Month.values(), field.equals("MON")) + 1);
      case "DAY", "DY" -> name(DayOfWeek.values(), field.equals("DY"));
      case "AM", "PM" -> set("PM", either("AM", "PM"));
      case "A.M.", "P.M." -> set("PM", either("A.M.", "P.M."));
      case "TZH" -> {
        boolean signed = text.startsWith("-", at) || text.startsWith("+", at);
        set("sign", text.startsWith("-", signed ? at : at - 1) ? -1 : 1);
        at += signed ? 1 : 0;
        set(field, number(fixed, 2));
      }
      default -> throw TimeTemplate.lacks(part, "reading");
    }
  }

  private int number(boolean fixed, int width) {
    int start = at;
    while (at < text.length()
        && at - start < (fixed ? width : MAX_DIGITS)
        && text.charAt(at) >= '0'
        && text.charAt(at) <= '9') {
      at++;
    }
    require(fixed ? at - start == width : at > start);
    return Integer.parseInt(text, start, at, 10);
  }

  @SuppressWarnings("EnumOrdinal") // months and days are declared in their order
  private int name(Enum<?>[] names, boolean shortened) {
    for (Enum<?> name : names) {
      if (takes(shortened ? name.name().substring(0, 3) : name.name())) {
        return name.ordinal();
      }
    }
    throw invalid();
  }

  private int either(String first, String second) {
    boolean isFirst = takes(first);
    require(isFirst || takes(second));
    return isFirst ? 0 : 1;
  }

  private boolean takes(String word) {
    boolean found = text.regionMatches(true, at, word, 0, word.length());
    at += found ? word.length() : 0;
    return found;
  }

  private void set(String field, int value) {
    Integer earlier = fields.put(field, value);
    require(earlier == null || earlier == value);
  }

  private int get(String field, int otherwise) {
    return fields.getOrDefault(field, otherwise);
  }

  private LocalDate date() {
    if (fields.containsKey("IYYY") || fields.containsKey("IW")) {
      require(fields.containsKey("IYYY") && fields.containsKey("IW") && !fields.containsKey("MM"));
      return LocalDate.of(get("IYYY", 0), 1, 4)
          .with(IsoFields.WEEK_OF_WEEK_BASED_YEAR, get("IW", 1))
          .with(ChronoField.DAY_OF_WEEK, get("ID", 1));
    }
    return fields.containsKey("DDD") && !fields.containsKey("DD")
        ? LocalDate.ofYearDay(get("YYYY", 0), get("DDD", 1))
        : LocalDate.of(get("YYYY", 0), Math.max(1, get("MM", 1)), Math.max(1, get("DD", 1)));
  }

  private LocalTime time() {
    int seconds = get("SSSS", 0);
    int hour = get("HH12", get("HH24", seconds / 3600));
    if (fields.containsKey("HH12") || fields.containsKey("PM")) {
      require(hour >= 1 && hour <= 12);
      hour = hour % 12 + 12 * get("PM", 0);
    }
    return LocalTime.of(
        hour, get("MI", seconds / 60 % 60), get("SS", seconds % 60), get("MS", 0) * 1_000_000);
  }

  private void require(boolean fits) {
    if (!fits) {
      throw invalid();
    }
  }

  private RollcallException invalid() {
    return ErrorCode.INVALID_DATETIME.error(
        "'%.60s' is not a time of the form '%.60s'.", text, template.text());
  }
}
