package io.rollcall.internal.executor.time;

import static io.rollcall.internal.protocol.Interval.DAY_MILLIS;

import io.rollcall.internal.protocol.ErrorCode;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneOffsetTransitionRule;
import java.time.zone.ZoneOffsetTransitionRule.TimeDefinition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A time zone with its rules. The server writes them into each fragment that needs them, because
 * the JDKs of two hosts may know different rules for one name. Times are in milliseconds.
 */
public final class Zone {
  public static final Zone UTC = read("UTC|0|||0 UTC");

  private static final int MAX_YEARLY_CHANGES = 16;
  private static final Map<ZoneId, Zone> REGIONS = new ConcurrentHashMap<>();

  private final String text;
  private final long[] changes;
  private final int[] offsets;
  private final List<ZoneOffsetTransitionRule> yearly = new ArrayList<>();

  private final Map<Integer, String> abbreviations = new HashMap<>();

  /** Neighbouring rows mostly share it. Threads may race to set it, since it is immutable. */
  private Period latest = new Period(0, 0, 0);

  /** From a moment until before another, the clocks are so many seconds ahead of UTC. */
  public record Period(long start, long end, int offset) {}

  private Zone(String text) {
    this.text = text;
    String[] parts = text.split("\\|", 5);
    String[] history = words(parts[2], ",");
    changes = new long[history.length];
    offsets = new int[history.length + 1];
    offsets[0] = offset(parts[1]).getTotalSeconds();
    for (int i = 0; i < history.length; i++) {
      String[] change = words(history[i], " ");
      changes[i] = Math.multiplyExact(Long.parseLong(change[0]), 1000);
      offsets[i + 1] = offset(change[1]).getTotalSeconds();
    }
    for (String rule : words(parts[3], ",")) {
      yearly.add(rule(words(rule, " ")));
    }
    for (String abbreviation : words(parts[4], ",")) {
      String[] words = words(abbreviation, " ");
      abbreviations.put(Integer.valueOf(words[0]), words[1]);
    }
    if (yearly.size() > MAX_YEARLY_CHANGES) {
      throw new IllegalArgumentException("too many rules");
    }
  }

  /** With the rules that this JVM knows. */
  public static Zone of(ZoneId id) {
    if (id instanceof ZoneOffset) {
      return id.equals(ZoneOffset.UTC) ? UTC : read(write(id));
    }
    return REGIONS.computeIfAbsent(id, region -> read(write(region)));
  }

  /** Reads what {@link #toString} wrote. */
  public static Zone read(String text) {
    try {
      return new Zone(text);
    } catch (IllegalArgumentException
        | IndexOutOfBoundsException
        | ArithmeticException
        | DateTimeException e) {
      throw ErrorCode.MALFORMED_MESSAGE.error("The rules of a zone are malformed.").causedBy(e);
    }
  }

  private static String write(ZoneId id) {
    ZoneRules rules = id.getRules();
    StringJoiner history = new StringJoiner(",");
    for (ZoneOffsetTransition change : rules.getTransitions()) {
      history.add(change.toEpochSecond() + " " + change.getOffsetAfter().getTotalSeconds());
    }
    StringJoiner future = new StringJoiner(",");
    for (ZoneOffsetTransitionRule rule : rules.getTransitionRules()) {
      // The offset of the clock on which the rule gives its time of day.
      ZoneOffset basis =
          switch (rule.getTimeDefinition()) {
            case UTC -> ZoneOffset.UTC;
            case STANDARD -> rule.getStandardOffset();
            case WALL -> rule.getOffsetBefore();
          };
      future.add(
          String.join(
              " ",
              Integer.toString(rule.getMonth().getValue()),
              Integer.toString(rule.getDayOfMonthIndicator()),
              Integer.toString(rule.getDayOfWeek() == null ? 0 : rule.getDayOfWeek().getValue()),
              Integer.toString(
                  rule.isMidnightEndOfDay() ? 86_400 : rule.getLocalTime().toSecondOfDay()),
              Integer.toString(basis.getTotalSeconds()),
              Integer.toString(rule.getOffsetAfter().getTotalSeconds())));
    }
    int first = rules.getOffset(Instant.MIN).getTotalSeconds();
    return id.getId() + "|" + first + "|" + history + "|" + future + "|" + ZoneAbbreviations.of(id);
  }

  private static ZoneOffsetTransitionRule rule(String[] parts) {
    int weekday = Integer.parseInt(parts[2]);
    int second = Integer.parseInt(parts[3]);
    return ZoneOffsetTransitionRule.of(
        Month.of(Integer.parseInt(parts[0])),
        Integer.parseInt(parts[1]),
        weekday == 0 ? null : DayOfWeek.of(weekday),
        LocalTime.ofSecondOfDay(second % 86_400),
        second == 86_400,
        TimeDefinition.WALL,
        offset(parts[4]),
        offset(parts[4]),
        offset(parts[5]));
  }

  private static ZoneOffset offset(String seconds) {
    return ZoneOffset.ofTotalSeconds(Integer.parseInt(seconds));
  }

  private static String[] words(String text, String separator) {
    return text.isEmpty() ? new String[0] : text.split(separator, -1);
  }

  /** What the zone is called while it has that offset, if that is known. */
  Optional<String> abbreviation(int offset) {
    return Optional.ofNullable(abbreviations.get(offset));
  }

  /** Whether its clocks always show UTC, so that a moment and its digits are one number. */
  public boolean isUtc() {
    return changes.length == 0 && offsets[0] == 0;
  }

  /** How many seconds the clocks are ahead of UTC at a moment. */
  public int offsetAt(long moment) {
    return periodAt(moment).offset;
  }

  public Period periodAt(long moment) {
    Period period = latest;
    if (moment < period.start || moment >= period.end) {
      period = periodOf(moment);
      latest = period;
    }
    return period;
  }

  public long toLocal(long moment) {
    return Math.addExact(moment, 1000L * offsetAt(moment));
  }

  /**
   * As in PostgreSQL, a time that the clocks show twice is the later one, and one that they skip is
   * read by the offset before the change.
   */
  public long toMoment(long local) {
    int after = offsetAt(Math.addExact(local, DAY_MILLIS));
    long moment = Math.subtractExact(local, 1000L * after);
    return offsetAt(moment) == after
        ? moment
        : local - 1000L * offsetAt(Math.subtractExact(local, DAY_MILLIS));
  }

  private Period periodOf(long moment) {
    int found = Arrays.binarySearch(changes, moment);
    int passed = found >= 0 ? found + 1 : -found - 1;
    long start = passed == 0 ? Long.MIN_VALUE : changes[passed - 1];
    int offset = offsets[passed];
    if (passed < changes.length) {
      return new Period(start, changes[passed], offset);
    }
    int year = TimeUnit.dateOf(moment).getYear();
    for (int near = year - 1; near <= year + 1; near++) {
      for (ZoneOffsetTransitionRule rule : yearly) {
        long change = Math.multiplyExact(rule.createTransition(near).toEpochSecond(), 1000L);
        if (change > moment) {
          return new Period(start, change, offset);
        }
        if (change > start) {
          start = change;
          offset = rule.getOffsetAfter().getTotalSeconds();
        }
      }
    }
    return new Period(start, Long.MAX_VALUE, offset);
  }

  /** The name and all the rules, as a fragment holds them. */
  @Override
  public String toString() {
    return text;
  }
}
