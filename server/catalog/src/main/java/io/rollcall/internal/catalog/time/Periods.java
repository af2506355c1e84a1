package io.rollcall.internal.catalog.time;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** The lengths of time that schedules, alerts and retention take, such as '15 seconds'. */
public final class Periods {
  private static final Duration SHORTEST = Duration.ofSeconds(1);
  private static final Duration LONGEST = Duration.ofDays(36_500);
  private static final List<ChronoUnit> UNITS =
      List.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS);

  private Periods() {}

  /** Reads an interval's text, in which a month has 30 days. A refusal names the clause. */
  public static Duration parse(String clause, String text) {
    Duration period;
    try {
      period = Duration.ofMillis(Interval.parse(text).span());
    } catch (RollcallException e) {
      throw ErrorCode.INVALID_ARGUMENT
          .error("%s takes an interval such as '15 seconds', not '%.40s'.", clause, text)
          .causedBy(e);
    }
    if (period.compareTo(SHORTEST) < 0 || period.compareTo(LONGEST) > 0) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "%s takes from 1 second to 100 years, not '%.40s'.", clause, text);
    }
    return period;
  }

  /** In the largest unit that leaves nothing over. */
  public static String text(Duration period) {
    ChronoUnit unit =
        UNITS.stream()
            .filter(each -> period.toMillis() % each.getDuration().toMillis() == 0)
            .findFirst()
            .orElse(ChronoUnit.MILLIS);
    long count = period.dividedBy(unit.getDuration());
    String plural = unit == ChronoUnit.MILLIS ? "milliseconds" : Names.fold(unit.name());
    return count + " " + (count == 1 ? plural.substring(0, plural.length() - 1) : plural);
  }
}
