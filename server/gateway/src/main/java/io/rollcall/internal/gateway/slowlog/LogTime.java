package io.rollcall.internal.gateway.slowlog;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The value of a line {@code # Time:}.
 *
 * @param offset null if the line does not say
 */
record LogTime(LocalDateTime local, @Nullable ZoneOffset offset) {
  private static final String CLOCK = "(\\d\\d?):(\\d\\d):(\\d\\d)(?:\\.(\\d{1,9}))?";
  private static final Pattern ISO =
      Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d)[T -]" + CLOCK + " ?(Z|[+-]\\d\\d:?\\d\\d)?");
  private static final Pattern SHORT = Pattern.compile("(\\d\\d)(\\d\\d)(\\d\\d)\\s+" + CLOCK);

  /** Null if it is no time. */
  static @Nullable LogTime parse(String text) {
    boolean iso = text.startsWith("-", 4);
    Matcher parts = (iso ? ISO : SHORT).matcher(text);
    if (!parts.matches()) {
      return null;
    }
    int[] fields = new int[7];
    for (int i = 0; i < fields.length; i++) {
      int start = parts.start(i + 1);
      fields[i] = start < 0 ? 0 : Integer.parseInt(text, start, parts.end(i + 1), 10);
    }
    for (int digits = parts.end(7) - parts.start(7); digits < 9; digits++) {
      fields[6] *= 10;
    }
    String offset = iso ? parts.group(8) : null;
    try {
      return new LogTime(
          LocalDateTime.of(
              iso ? fields[0] : 2000 + fields[0],
              fields[1],
              fields[2],
              fields[3],
              fields[4],
              fields[5],
              fields[6]),
          offset == null ? null : ZoneOffset.of(offset));
    } catch (DateTimeException e) {
      return null;
    }
  }

  long epochMillis(ZoneId otherwise) {
    return (offset == null ? local.atZone(otherwise).toInstant() : local.toInstant(offset))
        .toEpochMilli();
  }
}
