package io.rollcall.internal.protocol;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The names of time zones, as PostgreSQL reads them: {@code Europe/Berlin} in any case, or a fixed
 * offset. An offset in a name counts westwards, as in POSIX, so {@code UTC+2} is behind UTC.
 */
public final class ZoneNames {
  private static final Pattern HOURS = Pattern.compile("[+-]?[0-9]{1,2}(\\.[0-9]{1,4})?");
  private static final Pattern POSIX =
      Pattern.compile(
          "(?:[A-Z]{3,6}|<[^<>]{1,12}>)?([+-]?)([0-9]{1,2})(?::([0-5][0-9])(?::([0-5][0-9]))?)?");

  private ZoneNames() {}

  /** Loaded only once a zone other than UTC is named. */
  private static final class Regions {
    static final Map<String, String> BY_CAPITALS =
        ZoneId.getAvailableZoneIds().stream()
            .collect(Collectors.toMap(id -> id.toUpperCase(Locale.ROOT), Function.identity()));
  }

  /** The spelling in which a setting is kept and shown. A bare number counts hours eastwards. */
  public static String normalize(String setting) {
    String name = setting.strip().toUpperCase(Locale.ROOT);
    if (HOURS.matcher(name).matches()) {
      int east = new BigDecimal(name).multiply(BigDecimal.valueOf(3600)).intValue();
      name = "<" + offsetText(east) + ">" + (east == 0 ? "-00" : offsetText(-east));
    }
    ZoneId zone = find(name).orElseThrow(() -> unknown(setting));
    return zone instanceof ZoneOffset ? name : zone.getId();
  }

  public static ZoneId zone(String name) {
    return find(name).orElseThrow(() -> unknown(name));
  }

  public static Optional<ZoneId> find(String name) {
    String capitals = name.strip().toUpperCase(Locale.ROOT);
    if (capitals.equals("UTC")) {
      return Optional.of(ZoneOffset.UTC);
    }
    String region = Regions.BY_CAPITALS.get(capitals);
    if (region != null) {
      return Optional.of(ZoneId.of(region));
    }
    Matcher posix = POSIX.matcher(capitals);
    if (!posix.matches()) {
      return Optional.empty();
    }
    int seconds = 0;
    for (int group = 2; group <= 4; group++) {
      seconds =
          seconds * 60 + (posix.group(group) == null ? 0 : Integer.parseInt(posix.group(group)));
    }
    try {
      return Optional.of(
          ZoneOffset.ofTotalSeconds(posix.group(1).equals("-") ? seconds : -seconds));
    } catch (DateTimeException tooFar) {
      return Optional.empty();
    }
  }

  /** An offset as it ends the text of a moment: {@code +02}, {@code -03:30}. */
  public static String offsetText(int secondsEast) {
    int seconds = Math.abs(secondsEast);
    StringBuilder text = new StringBuilder(secondsEast < 0 ? "-" : "+");
    text.append(seconds / 36_000).append(seconds / 3600 % 10);
    for (int unit = 60; unit > 0 && seconds % (unit * 60) != 0; unit /= 60) {
      int part = seconds / unit % 60;
      text.append(':').append(part / 10).append(part % 10);
    }
    return text.toString();
  }

  private static RollcallException unknown(String name) {
    return ErrorCode.INVALID_ARGUMENT.error(
        "'%.60s' is not a time zone; write one such as 'Europe/Berlin' or 'UTC'.", name);
  }
}
