package io.rollcall.internal.executor.time;

import static io.rollcall.internal.protocol.Interval.DAY_MILLIS;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.ZoneNames;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates, times and timestamps as PostgreSQL prints and reads them. Values are a vector's longs. */
public final class TimeText {
  private static final int MAX_LENGTH = 128;
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?";
  private static final List<Pattern> DATES =
      List.of(
          Pattern.compile(
              "(?<y>[+-]?[0-9]{4,9})[-/.](?<m>[0-9]{1,2}|[a-z]{3,9})[-/.](?<d>[0-9]{1,2})"),
          Pattern.compile("(?<y>[0-9]{4})(?<m>[0-9]{2})(?<d>[0-9]{2})(?![0-9])"),
          Pattern.compile("(?<m>[0-9]{1,2})[-/.](?<d>[0-9]{1,2})[-/.](?<y>[0-9]{4})"),
          Pattern.compile(WEEKDAY + "(?<m>[a-z]{3,9})[ -]+(?<d>[0-9]{1,2})[, -]+(?<y>[0-9]{4})"),
          Pattern.compile(WEEKDAY + "(?<d>[0-9]{1,2})[ /-]+(?<m>[a-z]{3,9})[, /-]+(?<y>[0-9]{4})"));
  private static final Pattern REST =
      Pattern.compile(
          "(?:(?:^|[ ,]+|t)(?:(?<h>[0-9]{1,2}):(?<mi>[0-9]{1,2})(?::(?<s>[0-9]{1,2})(?:\\.(?<f>[0-9]*))?)?"
              + "|(?<packed>[0-9]{4}(?:[0-9]{2})?))(?: *(?<half>[ap]m)(?![a-z]))?)?"
              + " *(?:(?<offset>[+-][0-9]{1,2}(?::?[0-9]{2}){0,2})|(?!bc$|ad$)(?<zone>[a-z][a-z0-9_/:+-]*))?"
              + " *(?<era>bc|ad)?");
  private static final List<String> NEAR_DAYS = List.of("yesterday", "today", "tomorrow");

  private final String text;
  private final DataType type;
  private final Zone zone;
  private final @Nullable Server server;

  /** What only the server knows, so that text in a node's column cannot rely on it. */
  public record Server(@Nullable Long now) {}

  private TimeText(String text, DataType type, Zone zone, @Nullable Server server) {
    this.text = text;
    this.type = type;
    this.zone = zone;
    this.server = server;
  }

  public static String write(long value, DataType type, Zone zone) {
    StringBuilder text = new StringBuilder();
    if (type.kind() == Kind.TIME) {
      Interval.appendClock(text, value);
      return text.toString();
    }
    long local = type.isMoment() ? zone.toLocal(value) : value;
    LocalDate date =
        type.kind() == Kind.DATE ? LocalDate.ofEpochDay(value) : TimeUnit.dateOf(local);
    String year = Integer.toString(date.getYear() > 0 ? date.getYear() : 1 - date.getYear());
    text.append("0".repeat(Math.max(0, 4 - year.length()))).append(year);
    text.append(date.getMonthValue() < 10 ? "-0" : "-").append(date.getMonthValue());
    text.append(date.getDayOfMonth() < 10 ? "-0" : "-").append(date.getDayOfMonth());
    if (type.kind() == Kind.TIMESTAMP) {
      Interval.appendClock(text.append(' '), Math.floorMod(local, DAY_MILLIS));
      text.append(type.isMoment() ? ZoneNames.offsetText(zone.offsetAt(value)) : "");
    }
    return text.append(date.getYear() > 0 ? "" : " BC").toString();
  }

  /** A zone in the text counts for a moment alone, which without one is in the given zone. */
  public static long read(String text, DataType type, Zone zone, @Nullable Server server) {
    TimeText reader = new TimeText(text, type, zone, server);
    reader.require(text.length() <= MAX_LENGTH);
    try {
      return reader.read(text.strip().toLowerCase(Locale.ROOT));
    } catch (DateTimeException | ArithmeticException e) {
      throw reader.invalid().causedBy(e);
    }
  }

  private long read(String words) {
    for (Pattern form : DATES) {
      Matcher date = form.matcher(words);
      if (date.lookingAt()) {
        Matcher rest = rest(words.substring(date.end()));
        int year = Integer.parseInt(date.group("y"));
        return value(
            LocalDate.of(
                "bc".equals(rest.group("era")) ? 1 - year : year,
                month(date.group("m")),
                Integer.parseInt(date.group("d"))),
            rest);
      }
    }
    String first = words.split(" ", 2)[0];
    if (NEAR_DAYS.contains(first)) {
      LocalDate today = TimeUnit.dateOf(zone.toLocal(now()));
      return value(
          today.plusDays(NEAR_DAYS.indexOf(first) - 1L), rest(words.substring(first.length())));
    }
    return switch (words) {
      case "now" -> type.isMoment() ? now() : ofDigits(zone.toLocal(now()));
      case "epoch" -> 0;
      case "infinity", "-infinity" ->
          throw ErrorCode.UNSUPPORTED.error("Rollcall has no infinite dates or timestamps.");
      default -> {
        require(type.kind() == Kind.TIME);
        yield value(LocalDate.EPOCH, rest(words));
      }
    };
  }

  private Matcher rest(String words) {
    Matcher rest = REST.matcher(words);
    require(rest.matches());
    return rest;
  }

  private long value(LocalDate date, Matcher rest) {
    long time = timeOfDay(rest);
    Zone written = zoneOf(rest);
    if (type.kind() == Kind.DATE) {
      return Math.toIntExact(date.toEpochDay());
    }
    if (type.kind() == Kind.TIME) {
      require(time < DAY_MILLIS && (rest.group("h") != null || rest.group("packed") != null));
    }
    long local = Math.addExact(TimeUnit.startOf(date), time);
    return type.isMoment() ? written.toMoment(local) : ofDigits(local);
  }

  private long ofDigits(long local) {
    return switch (type.kind()) {
      case DATE -> Math.floorDiv(local, DAY_MILLIS);
      case TIME -> Math.floorMod(local, DAY_MILLIS);
      default -> local;
    };
  }

  private long timeOfDay(Matcher rest) {
    String packed = rest.group("packed");
    int hour = number(packed == null ? rest.group("h") : packed.substring(0, 2));
    int minute = number(packed == null ? rest.group("mi") : packed.substring(2, 4));
    int second = number(packed == null ? rest.group("s") : packed.substring(4));
    if (rest.group("half") != null) {
      require(hour <= 12);
      hour = hour % 12 + (rest.group("half").equals("pm") ? 12 : 0);
    }
    String fraction = Objects.requireNonNullElse(rest.group("f"), "") + "000";
    long millis = ((hour * 60L + minute) * 60 + second) * 1000 + number(fraction.substring(0, 3));
    require(minute < 60 && second <= 60 && millis <= DAY_MILLIS);
    return millis;
  }

  private Zone zoneOf(Matcher rest) {
    if (rest.group("offset") != null) {
      String offset = rest.group("offset").replaceFirst("^([+-])([0-9])(?=$|:|[0-9]{2}$)", "$10$2");
      return Zone.of(ZoneOffset.of(offset));
    }
    String name = rest.group("zone");
    if (name == null) {
      return zone;
    }
    ZoneId named = ZoneAbbreviations.find(name).orElse(null);
    if (named == null && server == null && name.contains("/")) {
      throw notOnNodes();
    }
    return Zone.of(
        named == null
            ? ZoneNames.find(name).filter(id -> server != null).orElseThrow(this::invalid)
            : named);
  }

  private long now() {
    if (server == null || server.now == null) {
      throw notOnNodes();
    }
    return server.now;
  }

  private int month(String word) {
    if (Character.isDigit(word.charAt(0))) {
      return Integer.parseInt(word);
    }
    for (Month month : Month.values()) {
      if (month.name().toLowerCase(Locale.ROOT).startsWith(word)) {
        return month.getValue();
      }
    }
    throw invalid();
  }

  private static int number(@Nullable String digits) {
    return digits == null || digits.isEmpty() ? 0 : Integer.parseInt(digits);
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw invalid();
    }
  }

  private RollcallException notOnNodes() {
    return ErrorCode.UNSUPPORTED.error(
        "The name of the zone or the day in '%.60s' is unknown, or is not in a literal or a parameter of a query.",
        text);
  }

  private RollcallException invalid() {
    return ErrorCode.INVALID_DATETIME.error("'%.60s' is not a valid %s.", text, type);
  }
}
