package io.rollcall.internal.gateway.alerts;

import io.rollcall.internal.catalog.store.format.AlertEpisode;
import io.rollcall.internal.catalog.store.format.AlertMemo;
import io.rollcall.internal.catalog.store.format.AlertNotice;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The notices of one alert that its target has not taken yet, in order. Part of its memo. */
final class Outbox {
  /** Alertmanager forgets its alerts when it restarts, and expects to be reminded this often. */
  private static final Duration REMINDER = Duration.ofMinutes(1);

  private static final int MAX_NOTICES = 20;
  private static final int MAX_ATTEMPTS = 12;
  private static final long MAX_PAUSE_SECONDS = 300;

  private final AlertMemo.Builder memo;

  Outbox(AlertMemo.Builder memo) {
    this.memo = memo;
  }

  /** The end is 0 for an alert that fires. */
  void add(AlertEpisode episode, long endedAt, Instant now) {
    if (memo.getOutboxCount() == MAX_NOTICES) {
      memo.removeOutbox(0);
    }
    memo.addOutbox(
        AlertNotice.newBuilder()
            .setEpisode(episode)
            .setEndedAt(endedAt)
            .setSendAt(now.toEpochMilli()));
  }

  /** Repeats the notice of an alert that has fired, if it is time, and gives when it next is. */
  Instant remind(Instant now) {
    if (memo.getEpisode().getFiredAt() == 0 || memo.getOutboxCount() > 0) {
      return Instant.MAX;
    }
    Instant next = Instant.ofEpochMilli(memo.getNotifiedAt()).plus(REMINDER);
    if (!next.isAfter(now)) {
      add(memo.getEpisode(), 0, now);
    }
    return next;
  }

  Instant nextAt() {
    return memo.getOutboxCount() == 0
        ? Instant.MAX
        : Instant.ofEpochMilli(memo.getOutbox(0).getSendAt());
  }

  Optional<AlertNotice> due(Instant now) {
    return nextAt().isAfter(now) ? Optional.empty() : Optional.of(memo.getOutbox(0));
  }

  /** Notes how the first notice fared. The failure is empty if it was taken. */
  void tried(String failure, Instant now) {
    int attempts = memo.getOutbox(0).getAttempts() + 1;
    memo.setNotifiedAt(now.toEpochMilli());
    if (failure.isEmpty()) {
      memo.removeOutbox(0).clearNoticeFailure();
    } else if (attempts == MAX_ATTEMPTS) {
      memo.removeOutbox(0)
          .setNoticeFailure(failure + " The notice was given up after " + attempts + " attempts.");
    } else {
      long next = now.plusSeconds(Math.min(MAX_PAUSE_SECONDS, 1L << (attempts - 1))).toEpochMilli();
      memo.setOutbox(0, memo.getOutbox(0).toBuilder().setAttempts(attempts).setSendAt(next))
          .setNoticeFailure(failure);
    }
  }

  void clear() {
    memo.clearOutbox().clearNoticeFailure();
  }
}
