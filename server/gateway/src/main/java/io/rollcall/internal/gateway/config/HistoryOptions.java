package io.rollcall.internal.gateway.config;

import io.rollcall.internal.catalog.time.Periods;
import io.rollcall.internal.protocol.RollcallException;
import java.io.IOException;
import java.time.Duration;

/** {@code [history]}. */
public record HistoryOptions(boolean enabled, Duration every, Duration keep) {
  public static final HistoryOptions DEFAULTS =
      new HistoryOptions(true, Duration.ofSeconds(15), Duration.ofDays(2));

  static HistoryOptions read(Section section) throws IOException {
    section.allow("enabled", "every", "keep");
    Duration every = period(section, "every", DEFAULTS.every);
    Duration keep = period(section, "keep", DEFAULTS.keep);
    if (keep.compareTo(every) < 0) {
      throw section.mistake("keep", "keep must be at least as long as every");
    }
    boolean enabled = !section.keys().contains("enabled") || section.flag("enabled");
    return new HistoryOptions(enabled, every, keep);
  }

  private static Duration period(Section section, String key, Duration otherwise)
      throws IOException {
    String text = section.text(key);
    try {
      return text == null ? otherwise : Periods.parse(key, text);
    } catch (RollcallException e) {
      throw section.mistake(key, e.getMessage());
    }
  }
}
