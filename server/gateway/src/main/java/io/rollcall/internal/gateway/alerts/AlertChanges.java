package io.rollcall.internal.gateway.alerts;

import io.rollcall.internal.catalog.Alert;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.KeptQuery;
import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.store.Job;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.catalog.store.format.AlertEpisode;
import io.rollcall.internal.catalog.store.format.AlertMemo;
import io.rollcall.internal.catalog.store.format.AlertNotice;
import io.rollcall.internal.gateway.connections.StatementServices;
import io.rollcall.internal.gateway.schedules.KeptQueries;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.ResultColumn;
import io.rollcall.internal.sql.Session;
import io.rollcall.internal.sql.command.Command;
import io.rollcall.internal.sql.schema.CreateText;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out the statements about alerts. An alert is its creator's, and every admin's. */
record AlertChanges(
    StatementServices services,
    KeptQueries queries,
    Notices notices,
    Function<String, AlertState.Presence> roster) {

  /** Runs both queries first, so that what cannot work is refused now. */
  void create(Alert asked, SaveMode mode, Command.Context context) {
    Session session = context.session();
    session.checkMayWrite();
    Transaction.keyOfNew(asked.name());
    if (!store().look(now -> mayCreate(now.alerts().find(asked.name()), mode, session))) {
      return;
    }
    if (asked.target() != null) {
      notices.named(asked.target());
    }
    Observation seen = tryOut(asked.condition(), null, context, Observation::of);
    if (!seen.doubt().isEmpty()) {
      context.execution().warn(seen.doubt());
    }
    Alert.Capture capture = asked.capture();
    List<ResultColumn> captured =
        capture == null
            ? List.of()
            : tryOut(
                capture.query(),
                seen.byNode() ? Set.of() : null,
                context,
                (rows, execution) -> {
                  rows.next();
                  return rows.columns();
                });
    store()
        .apply(
            change -> {
              Optional<Alert> old = change.alerts().find(asked.name());
              if (mayCreate(old, mode, session)) {
                if (capture != null) {
                  Captures.tableFor(capture, captured, change);
                }
                save(old.map(Alert::id).map(asked::withId).orElse(asked), seen, change);
                context.execution().cancellation().check();
              }
            });
  }

  void pause(String name, boolean pausing, Session session) {
    session.checkMayWrite();
    store()
        .apply(
            change -> {
              Job job = change.jobs().find(owned(name, change, session).id()).orElseThrow();
              change.jobs().put(job.withPaused(pausing));
            });
  }

  /** Its captures stay. If it had fired, its target is told once that it has ended. */
  void drop(String name, boolean ifExists, Command.Context context) {
    context.session().checkMayWrite();
    Instant now = services.clock().instant();
    Supplier<String> farewell =
        store()
            .change(
                change -> {
                  if (ifExists && change.alerts().find(name).isEmpty()) {
                    return () -> "";
                  }
                  Alert alert = owned(name, change, context.session());
                  boolean told = alert.target() != null && !change.jobs().isPaused(alert.id());
                  AlertEpisode episode =
                      change.jobs().memo(alert.id(), AlertMemo.parser()).getEpisode();
                  change.alerts().remove(alert.id());
                  AlertNotice end =
                      AlertNotice.newBuilder()
                          .setEpisode(episode)
                          .setEndedAt(now.toEpochMilli())
                          .build();
                  return () ->
                      told && episode.getFiredAt() != 0 ? notices.send(alert, end, now).join() : "";
                });
    String failure = farewell.get();
    if (!failure.isEmpty()) {
      context.execution().warn("The alert was firing, and its end was not sent. " + failure);
    }
  }

  String text(String name, Session session) {
    return CreateText.of(store().look(now -> owned(name, now, session)), session.path());
  }

  /** A replacement goes on with the state of the alert that it replaces. */
  private void save(Alert alert, Observation seen, Transaction change) {
    Instant now = services.clock().instant();
    AlertState state = new AlertState(alert, change.jobs().memo(alert.id(), AlertMemo.parser()));
    if (alert.target() == null) {
      state.outbox().clear();
    }
    state.observe(seen, now, roster);
    state.evaluateAt(now);
    change.alerts().put(alert, now);
    change.jobs().note(alert.id(), state.memo());
  }

  /** The connection's rules may be narrower than its user's, under which the query then runs. */
  private <T> T tryOut(
      KeptQuery query,
      @Nullable Set<String> nodes,
      Command.Context context,
      BiFunction<Result, Execution, T> use) {
    services.sql().describe(query.sql(), context.session(), services.budget());
    return queries.run(
        query, nodes, context.execution().startedAt(), context.execution().cancellation(), use);
  }

  private static boolean mayCreate(Optional<Alert> old, SaveMode mode, Session session) {
    if (old.isPresent() && mode == SaveMode.ERROR_IF_EXISTS) {
      throw ErrorCode.ALREADY_EXISTS.error("Alert %s already exists.", old.get().name());
    }
    if (old.isPresent() && mode == SaveMode.OVERWRITE) {
      checkOwner(old.get(), session);
    }
    return old.isEmpty() || mode == SaveMode.OVERWRITE;
  }

  private static Alert owned(String name, Transaction store, Session session) {
    Alert alert =
        store
            .alerts()
            .find(name)
            .orElseThrow(
                () ->
                    ErrorCode.UNKNOWN_NAME.error(
                        "There is no alert '%.128s'; cluster.alerts has the names.", name));
    checkOwner(alert, session);
    return alert;
  }

  private static void checkOwner(Alert alert, Session session) {
    if (!KeptQueries.isOwner(session.rights(), alert.condition())) {
      throw ErrorCode.NOT_ALLOWED.error(
          "Alert %s is another user's, and open only to them and to admins.", alert.name());
    }
  }

  private Store store() {
    return services.catalog().store();
  }
}
