package io.rollcall.internal.catalog;

import java.time.Duration;
import java.time.Instant;

/** From one moment to another, both included. */
public record TimeSpan(Instant first, Instant last) {
  public static TimeSpan at(Instant moment) {
    return new TimeSpan(moment, moment);
  }

  /** The shortest span that covers both. */
  public TimeSpan union(TimeSpan other) {
    return new TimeSpan(
        first.isBefore(other.first) ? first : other.first,
        last.isAfter(other.last) ? last : other.last);
  }

  public Duration length() {
    return Duration.between(first, last);
  }
}
