package io.rollcall.internal.gateway.config;

import java.io.IOException;
import java.time.Duration;

/**
 * {@code [limits]}.
 *
 * @param statements how many may compute at once
 * @param planning how long one may take to be planned
 */
public record Limits(int connections, int statements, Duration planning) {
  public static final Limits DEFAULTS = new Limits(10_000, 256, Duration.ofSeconds(10));

  static Limits read(Section section) throws IOException {
    section.allow("connections", "statements", "planning_ms");
    return new Limits(
        section.number("connections", 1, 1_000_000, DEFAULTS.connections),
        section.number("statements", 1, 10_000, DEFAULTS.statements),
        Duration.ofMillis(
            section.number("planning_ms", 100, 3_600_000, (int) DEFAULTS.planning.toMillis())));
  }
}
