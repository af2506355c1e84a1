package io.rollcall.internal.gateway.cluster;

import java.time.Instant;

/** A change in a node's state. The incarnation tells one start of it from another. */
public record NodeEvent(Instant time, String id, String service, String incarnation, Kind kind) {
  /** A node that was lost and answers again has joined, too. */
  public enum Kind {
    JOINED,
    LEFT,
    LOST,
    GONE
  }
}
