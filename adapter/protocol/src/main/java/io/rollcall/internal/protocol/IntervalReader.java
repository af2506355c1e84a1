package io.rollcall.internal.protocol;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an interval in PostgreSQL's words, in the SQL standard's form, or in ISO 8601's. */
final class IntervalReader {
  private static final int MAX_LENGTH = 256;
  private static final String NUMBER = "[0-9]+\\.?[0-9]*|\\.[0-9]+";
  private static final Pattern PART =
      Pattern.compile(
          "\\G[\\s,]*(?<sign>[+-]?)\\s*(?:"
              + "(?<hours>[0-9]+):(?<minutes>[0-9]+)(?::(?<seconds>[0-9]+))?(?<fraction>\\.[0-9]*)?"
              + "|(?<years>[0-9]+)-(?<months>[0-9]+)"
              + "|(?<count>"
              + NUMBER
              + ")\\s*(?<unit>[a-z]*))");
  private static final Pattern ISO_PART =
      Pattern.compile("\\G(t?)(-?(?:" + NUMBER + "))([ymwdhs])");

  private enum Unit {
    MICROSECOND("0.001", "us", "usec", "usecs", "useconds"),
    MILLISECOND("1", "ms", "msec", "msecs", "mseconds"),
    SECOND("1000", "s", "sec", "secs"),
    MINUTE("60000", "m", "min", "mins"),
    HOUR("3600000", "h", "hr", "hrs"),
    DAY("1", "d"),
    WEEK("7", "w"),
    MONTH("1", "mon", "mons"),
    QUARTER("3", "qtr"),
    YEAR("12", "y", "yr", "yrs"),
    DECADE("120", "dec", "decs"),
    CENTURY("1200", "c", "cent", "centuries"),
    MILLENNIUM("12000", "mil", "mils", "millennia");

    /** In the part of an interval that it adds to. */
    private final BigDecimal size;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> otherNames;

    Unit(String size, String... otherNames) {
      this.size = new BigDecimal(size);
      this.otherNames = List.of(otherNames);
    }

    boolean isCalled(String word) {
      return otherNames.contains(word)
          || name().equalsIgnoreCase(word)
          || (name() + "s").equalsIgnoreCase(word);
    }
  }

  private final String text;
  private final Set<Unit> seen = EnumSet.noneOf(Unit.class);
  private BigDecimal months = BigDecimal.ZERO;
  private BigDecimal days = BigDecimal.ZERO;
  private BigDecimal millis = BigDecimal.ZERO;

  private IntervalReader(String text) {
    this.text = text;
  }

  static Interval read(String text, String lastUnit) {
    IntervalReader reader = new IntervalReader(text);
    reader.require(text.length() <= MAX_LENGTH);
    String words = text.strip().toLowerCase(Locale.ROOT);
    boolean ago = words.endsWith(" ago");
    if (words.startsWith("p")) {
      reader.readIso(words.substring(1));
    } else {
      String parts = words.substring(words.startsWith("@") ? 1 : 0, words.length() - (ago ? 4 : 0));
      reader.readWords(parts.strip(), reader.unit(lastUnit));
    }
    reader.require(!reader.seen.isEmpty());
    return ago ? reader.result().negated() : reader.result();
  }

  private void readWords(String words, Unit lastUnit) {
    Matcher part = PART.matcher(words);
    int end = 0;
    while (part.find()) {
      end = part.end();
      String sign = part.group("sign");
      if (part.group("hours") != null) {
        addClock(part, sign);
      } else if (part.group("years") != null) {
        require(new BigDecimal(part.group("months")).compareTo(Unit.YEAR.size) < 0);
        add(sign + part.group("years"), Unit.YEAR);
        add(sign + part.group("months"), Unit.MONTH);
      } else if (!part.group("unit").isEmpty()) {
        add(sign + part.group("count"), unit(part.group("unit")));
      } else {
        // A number without a unit is the last part, or the days before a clock.
        require(end == words.length() || words.substring(end).matches("[+-]?[0-9]+:.*"));
        add(sign + part.group("count"), end == words.length() ? lastUnit : Unit.DAY);
      }
    }
    require(end == words.length());
  }

  /** Two numbers are hours and minutes, unless the second has a fraction. */
  private void addClock(Matcher clock, String sign) {
    String fraction = Objects.requireNonNullElse(clock.group("fraction"), "");
    boolean hourless = clock.group("seconds") == null && !fraction.isEmpty();
    String minutes = clock.group(hourless ? "hours" : "minutes");
    String seconds = Objects.requireNonNullElse(clock.group(hourless ? "minutes" : "seconds"), "0");
    require(Double.parseDouble(minutes) < 60 && Double.parseDouble(seconds) <= 60);
    add(hourless ? "0" : sign + clock.group("hours"), Unit.HOUR);
    add(sign + minutes, Unit.MINUTE);
    add(sign + seconds + fraction, Unit.SECOND);
  }

  private void readIso(String parts) {
    Matcher part = ISO_PART.matcher(parts);
    boolean inTime = false;
    int end = 0;
    while (part.find()) {
      end = part.end();
      inTime |= !part.group(1).isEmpty();
      Unit unit = part.group(3).equals("m") && !inTime ? Unit.MONTH : unit(part.group(3));
      require(inTime == (unit.compareTo(Unit.DAY) < 0));
      add(part.group(2), unit);
    }
    require(end == parts.length());
  }

  /** A fraction of a year is rounded to months. Other fractions spill into the next part. */
  private void add(String count, Unit unit) {
    require(seen.add(unit));
    BigDecimal amount = new BigDecimal(count).multiply(unit.size);
    if (unit.compareTo(Unit.MONTH) > 0) {
      amount = amount.setScale(0, RoundingMode.HALF_EVEN);
    }
    if (unit.compareTo(Unit.MONTH) >= 0) {
      months = months.add(amount.setScale(0, RoundingMode.DOWN));
      amount = amount.remainder(BigDecimal.ONE).multiply(BigDecimal.valueOf(Interval.MONTH_DAYS));
    }
    if (unit.compareTo(Unit.DAY) >= 0) {
      days = days.add(amount.setScale(0, RoundingMode.DOWN));
      amount = amount.remainder(BigDecimal.ONE).multiply(BigDecimal.valueOf(Interval.DAY_MILLIS));
    }
    millis = millis.add(amount);
  }

  private Interval result() {
    try {
      return Interval.of(
          months.longValueExact(),
          days.longValueExact(),
          millis.setScale(0, RoundingMode.HALF_EVEN).longValueExact());
    } catch (ArithmeticException tooLarge) {
      throw Interval.outOfRange().causedBy(tooLarge);
    }
  }

  static Optional<String> unitNamed(String word) {
    return Arrays.stream(Unit.values())
        .filter(unit -> unit.isCalled(word.toLowerCase(Locale.ROOT)))
        .map(Unit::name)
        .findFirst();
  }

  private Unit unit(String word) {
    return Unit.valueOf(unitNamed(word).orElseThrow(this::invalid));
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw invalid();
    }
  }

  private RollcallException invalid() {
    return ErrorCode.INVALID_DATETIME.error(
        "'%.60s' is not a valid INTERVAL; write one such as '1 day 2 hours'.", text);
  }
}
