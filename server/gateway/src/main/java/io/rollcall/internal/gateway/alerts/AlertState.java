package io.rollcall.internal.gateway.alerts;

import static java.util.stream.Collectors.joining;

import io.rollcall.internal.catalog.Alert;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.store.format.AlertCapture;
import io.rollcall.internal.catalog.store.format.AlertEpisode;
import io.rollcall.internal.catalog.store.format.AlertMemo;
import io.rollcall.internal.gateway.schedules.JobRun;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an alert remembers, and how each evaluation changes that. An episode lasts from the first
 * rows until every node that gave some is known to give none. Does no I/O.
 */
final class AlertState {
  static final String OK = "ok";
  static final String UNKNOWN = "unknown";

  /** Stands for the nodes of a capture that names none. */
  static final String ALL_NODES = "";

  private static final int CAPTURES_AN_HOUR = 10;

  /** Evaluations start a little after their time, and FOR must not cost one more for that. */
  private static final int JITTER_MILLIS = 100;

  private final Alert alert;
  private final AlertMemo.Builder memo;
  private final Outbox outbox;

  /** What the roster says of a node. */
  enum Presence {
    UP,
    /** Lost, or gone and not forgotten. */
    MISSED,
    ABSENT
  }

  AlertState(Alert alert, AlertMemo memo) {
    this.alert = alert;
    this.memo = memo.toBuilder();
    outbox = new Outbox(this.memo);
  }

  AlertMemo memo() {
    return memo.build();
  }

  Outbox outbox() {
    return outbox;
  }

  Instant evaluateAt() {
    return Instant.ofEpochMilli(memo.getEvaluateAt());
  }

  void evaluateAt(Instant next) {
    memo.setEvaluateAt(next.toEpochMilli());
  }

  boolean hasFired() {
    return memo.getEpisode().getFiredAt() != 0;
  }

  /** All that is wrong with it; empty if nothing is. */
  String failure() {
    return Stream.of(memo.getEvaluationFailure(), memo.getCaptureFailure(), memo.getNoticeFailure())
        .filter(sentence -> !sentence.isEmpty())
        .collect(joining(" "));
  }

  void observe(Observation seen, Instant now, Function<String, Presence> roster) {
    if (!hasFired() && JobRun.isOverdue(evaluateAt(), alert.every(), now)) {
      // Nobody knows whether the condition held while it was not looked at.
      memo.clearEpisode();
    }
    AlertEpisode earlier = memo.getEpisode();
    List<String> open =
        earlier.getNodesList().stream().filter(node -> isOpen(node, seen, roster)).toList();
    memo.setEvaluationFailure(seen.doubt());
    if (seen.hasRows()) {
      hold(seen, open, now);
    } else if (memo.hasEpisode()
        && (earlier.getNodesCount() == 0 ? !seen.doubt().isEmpty() : !open.isEmpty())) {
      memo.setEpisode(earlier.toBuilder().clearNodes().addAllNodes(open));
      if (seen.doubt().isEmpty()) {
        memo.setEvaluationFailure(
            "It has not heard from " + Member.phrase(open) + " since its last rows.");
      }
      enter(UNKNOWN, now);
    } else {
      end(now);
      enter(seen.doubt().isEmpty() ? OK : UNKNOWN, now);
    }
  }

  /** Ends the episode, if there is one. */
  void end(Instant now) {
    if (hasFired() && alert.target() != null) {
      outbox.add(memo.getEpisode(), now.toEpochMilli(), now);
    }
    memo.clearEpisode();
  }

  /** The nodes to capture now, each of which this counts against its allowance. */
  Set<String> beginCapture(Observation seen, Instant now) {
    if (alert.capture() == null || !hasFired() || !seen.hasRows()) {
      return Set.of();
    }
    long hourAgo = now.minus(Duration.ofHours(1)).toEpochMilli();
    List<AlertCapture> recent =
        memo.getCapturesList().stream().filter(each -> each.getAt() > hourAgo).toList();
    memo.clearCaptures().addAllCaptures(recent);
    Map<String, Long> counts =
        recent.stream()
            .collect(Collectors.groupingBy(AlertCapture::getNode, Collectors.counting()));
    Set<String> nodes =
        new TreeSet<>(seen.byNode() ? seen.rows().getNodesList() : List.of(ALL_NODES));
    memo.getEpisode().getCapturedList().forEach(nodes::remove);
    if (nodes.removeIf(node -> counts.getOrDefault(node, 0L) >= CAPTURES_AN_HOUR)
        && memo.getCaptureFailure().isEmpty()) {
      memo.setCaptureFailure(
          "A capture was put off, since a node is asked for at most "
              + CAPTURES_AN_HOUR
              + " an hour.");
    }
    nodes.forEach(
        node ->
            memo.addCaptures(AlertCapture.newBuilder().setNode(node).setAt(now.toEpochMilli())));
    return nodes;
  }

  /** The failure is empty if all that were asked have answered. */
  void endCapture(Collection<String> captured, String failure) {
    memo.setEpisode(memo.getEpisode().toBuilder().addAllCaptured(captured))
        .setCaptureFailure(failure);
  }

  private static boolean isOpen(String node, Observation seen, Function<String, Presence> roster) {
    return switch (roster.apply(node)) {
      case UP -> seen.doubts(node);
      case MISSED -> true;
      case ABSENT -> false;
    };
  }

  private void hold(Observation seen, List<String> open, Instant now) {
    AlertEpisode earlier = memo.getEpisode();
    Set<String> nodes = new TreeSet<>(seen.rows().getNodesList());
    nodes.addAll(open);
    long began = memo.hasEpisode() ? earlier.getBeganAt() : now.toEpochMilli();
    AlertEpisode.Builder episode =
        seen.rows().toBuilder()
            .setBeganAt(began)
            .setFiredAt(earlier.getFiredAt())
            .clearNodes()
            .addAllNodes(nodes)
            .addAllCaptured(earlier.getCapturedList());
    if (!hasFired() && now.toEpochMilli() - began + JITTER_MILLIS >= alert.hold().toMillis()) {
      episode.setFiredAt(now.toEpochMilli());
      if (alert.target() != null) {
        outbox.add(episode.build(), 0, now);
      }
    }
    memo.setEpisode(episode);
    enter(hasFired() ? "firing" : "pending", now);
  }

  private void enter(String state, Instant now) {
    if (!state.equals(memo.getState())) {
      memo.setState(state).setSince(now.toEpochMilli());
    }
  }
}
