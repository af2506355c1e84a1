package io.rollcall.internal.gateway.connections;

import java.time.Duration;

/**
 * How long the server keeps what a silent client leaves behind.
 *
 * @param grace for the results of a client that would ping and has no socket left, and for a last
 *     frame in case it is asked for again
 * @param result for any client's unfinished results
 * @param connection for the connection itself, which costs little
 */
public record Leases(Duration grace, Duration result, Duration connection) {
  public static final Leases DEFAULTS =
      new Leases(Duration.ofSeconds(10), Duration.ofMinutes(10), Duration.ofHours(24));
}
