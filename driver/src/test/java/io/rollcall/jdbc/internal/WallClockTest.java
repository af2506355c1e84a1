package io.rollcall.jdbc.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.TimeZone;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WallClockTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "UTC",
        "America/New_York",
        "Europe/Amsterdam",
        "Australia/Lord_Howe",
        "Pacific/Apia"
      })
  void theShortWayAgreesWithACalendarAlsoWhereTheClocksChange(String name) {
    Calendar zone = Calendar.getInstance(TimeZone.getTimeZone(name));
    for (int year : new int[] {1582, 1583, 1899, 1900, 1937, 2011, 2026, 2500}) {
      for (LocalDateTime digits = LocalDateTime.of(year, 1, 1, 0, 0, 1, 2_000_000);
          digits.getYear() == year;
          digits = digits.plusMinutes(97)) {
        assertThat(WallClock.toMillis(digits, zone))
            .as("%s", digits)
            .isEqualTo(WallClock.byCalendar(digits, zone));
      }
    }
  }
}
