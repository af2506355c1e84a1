package io.rollcall.internal.gateway.alerts;

import io.rollcall.internal.catalog.Alert;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.format.AlertMemo;
import io.rollcall.internal.gateway.config.NotifyTarget;
import io.rollcall.internal.gateway.connections.StatementServices;
import io.rollcall.internal.gateway.schedules.Duty;
import io.rollcall.internal.gateway.schedules.JobRun;
import io.rollcall.internal.gateway.schedules.KeptQueries;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.command.Command;
import io.rollcall.internal.sql.parse.Syntax;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run of an alert: it evaluates, remembers, and then notifies and captures at the same time.
 */
public final class Alerts implements Duty {
  private static final Logger LOG = LoggerFactory.getLogger(Alerts.class);

  private final StatementServices services;
  private final Store store;
  private final KeptQueries queries;
  private final Captures captures;
  private final Notices notices;

  public Alerts(
      StatementServices services, KeptQueries queries, Map<String, NotifyTarget> targets) {
    this.services = services;
    store = services.catalog().store();
    this.queries = queries;
    captures = new Captures(services.catalog(), queries);
    notices = new Notices(targets);
  }

  /** CREATE, ALTER, DROP and SHOW CREATE ALERT. */
  public Syntax<Command> syntax() {
    return new AlertSyntax(new AlertChanges(services, queries, notices, this::presenceOf));
  }

  @Override
  public void run(JobRun run) {
    String id = run.job().id();
    Alert alert =
        store
            .look(now -> now.alerts().findById(id))
            .orElseThrow(() -> ErrorCode.CONCURRENT_CHANGE.error("The alert was dropped."));
    AlertState state =
        new AlertState(alert, store.look(now -> now.jobs().memo(id, AlertMemo.parser())));
    Outbox outbox = state.outbox();
    // A run may be due for a notice alone.
    boolean forNotice =
        state.evaluateAt().isAfter(run.at()) && !run.job().dueAt().isAfter(run.at());
    Set<String> toCapture = forNotice ? Set.of() : evaluate(alert, state, run);
    remind(alert, outbox);
    if (!toCapture.isEmpty() || outbox.due(now()).isPresent()) {
      store.apply(change -> change.jobs().note(run.held(change).id(), state.memo()));
    }
    Optional<CompletableFuture<String>> sending = sendNext(alert, outbox);
    if (!toCapture.isEmpty()) {
      captures.run(alert, toCapture, state, run);
    }
    while (sending.isPresent()) {
      outbox.tried(sending.get().join(), now());
      sending = run.cancellation().isCancelled() ? Optional.empty() : sendNext(alert, outbox);
    }
    Instant next =
        Collections.min(List.of(remind(alert, outbox), outbox.nextAt(), state.evaluateAt()));
    store.apply(
        change -> {
          change.jobs().put(run.finish(change, state.failure()).withDueAt(next));
          change.jobs().note(id, state.memo());
        });
  }

  /** Gives the nodes to capture. */
  private Set<String> evaluate(Alert alert, AlertState state, JobRun run) {
    Observation seen;
    try {
      seen = queries.run(alert.condition(), null, run.at(), run.cancellation(), Observation::of);
    } catch (RollcallException e) {
      run.cancellation().check();
      seen = Observation.failed(e);
    }
    boolean hadFired = state.hasFired();
    state.observe(seen, run.at(), this::presenceOf);
    state.evaluateAt(run.job().ran(run.at(), now(), "").dueAt());
    if (state.hasFired() != hadFired) {
      LOG.info("Alert {} {}.", alert.name(), hadFired ? "is resolved" : "is firing");
    }
    return state.beginCapture(seen, run.at());
  }

  private Instant remind(Alert alert, Outbox outbox) {
    return notices.needsReminders(alert) ? outbox.remind(now()) : Instant.MAX;
  }

  private Optional<CompletableFuture<String>> sendNext(Alert alert, Outbox outbox) {
    return outbox.due(now()).map(notice -> notices.send(alert, notice, now()));
  }

  private AlertState.Presence presenceOf(String node) {
    boolean listed = services.cluster().roster().stream().anyMatch(each -> each.id().equals(node));
    if (services.cluster().isMissed(node)) {
      return AlertState.Presence.MISSED;
    }
    return listed ? AlertState.Presence.UP : AlertState.Presence.ABSENT;
  }

  private Instant now() {
    return services.clock().instant();
  }
}
