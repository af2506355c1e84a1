package io.rollcall.internal.catalog;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * A stretch of a table's snapshots that lacks rows.
 *
 * @param node empty if it concerns no one node
 */
public record Gap(Cause cause, String node, TimeSpan span) {
  /** The store keeps these by name. */
  public enum Cause {
    /** The node did not answer. */
    MISSING,
    /** The node, or the query, could not see all that it was asked for. */
    BLIND,
    /** Runs failed, were paused, or had no server. */
    NO_RUN,
    /** The history is switched off. Such a gap has no end. */
    OFF
  }

  /** What the answer of a finished statement lacked. */
  public static List<Gap> of(Execution execution, Instant at) {
    TimeSpan span = TimeSpan.at(at);
    List<Gap> gaps = new ArrayList<>();
    execution.missingNodes().forEach(node -> gaps.add(new Gap(Cause.MISSING, node, span)));
    execution.blindNodes().forEach(node -> gaps.add(new Gap(Cause.BLIND, node, span)));
    return gaps.isEmpty() && execution.isShort() ? List.of(new Gap(Cause.BLIND, "", span)) : gaps;
  }
}
