package io.rollcall.internal.gateway.alerts;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Alert;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Gap;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.store.StoredEntry;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.catalog.write.OutdatedPlan;
import io.rollcall.internal.gateway.schedules.JobRun;
import io.rollcall.internal.gateway.schedules.KeptQueries;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.ResultColumn;
import io.rollcall.internal.sql.create.SnapshotWrite;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Saves an alert's evidence. */
record Captures(Catalog catalog, KeptQueries queries) {
  private static final long MAX_BYTES = 1L << 30;
  private static final Timeline DEFAULTS =
      new Timeline(null, Duration.ofDays(30), MAX_BYTES, List.of());

  /** The table to capture into, which is made if it is absent. It gets the alert's limits. */
  static TableDescriptor tableFor(
      Alert.Capture capture, List<ResultColumn> columns, Transaction store) {
    TableName name = capture.into();
    TableDescriptor fresh =
        SnapshotWrite.tableFor(name, columns).withTimeline(limits(capture, DEFAULTS));
    Optional<StoredEntry> entry = store.find(name);
    if (entry.isEmpty()) {
      if (store.findSchema(name.schema()).isEmpty()) {
        throw ErrorCode.UNKNOWN_NAME.error("There is no schema '%s'.", name.schema());
      }
      store.add(fresh);
      return fresh;
    }
    TableDescriptor table = store.table(entry.get().id()).orElse(null);
    Timeline timeline = table == null ? null : table.storage().timeline();
    if (table == null || timeline == null || timeline.schedule() != null) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "%s already exists, and captures go only into a new table, or one with KEEP and no APPEND EVERY.",
          name);
    }
    TableDescriptor limited = table.withTimeline(limits(capture, timeline));
    store.put(limited);
    return limited;
  }

  private static Timeline limits(Alert.Capture capture, Timeline own) {
    return new Timeline(
        null, capture.keep() == null ? own.keep() : capture.keep(), MAX_BYTES, own.gaps());
  }

  /** The rows, and the note that their nodes have been captured, are one transaction. */
  void run(Alert alert, Set<String> nodes, AlertState state, JobRun run) {
    Alert.Capture capture = requireNonNull(alert.capture());
    try {
      queries.checkMayWrite(capture.query(), capture.into());
      queries.run(
          capture.query(),
          nodes.contains(AlertState.ALL_NODES) ? null : nodes,
          run.at(),
          run.cancellation(),
          (rows, execution) -> {
            TableDescriptor table =
                catalog.store().change(store -> tableFor(capture, rows.columns(), store));
            Consumer<Transaction> noting =
                store -> {
                  AlertState after = new AlertState(alert, state.memo());
                  note(nodes, execution, after);
                  run.held(store);
                  store.jobs().note(alert.id(), after.memo());
                };
            long count =
                new SnapshotWrite(
                        table, run.at(), run.at(), () -> Gap.of(execution, run.at()), noting)
                    .run(catalog, rows, execution);
            note(nodes, execution, state);
            return count;
          });
    } catch (RollcallException | OutdatedPlan e) {
      state.endCapture(List.of(), "The capture failed. " + e.getMessage());
    }
  }

  /** A node that did not answer is asked again, if it still has rows at the next evaluation. */
  private static void note(Set<String> asked, Execution execution, AlertState state) {
    Set<String> missing = execution.missingNodes();
    state.endCapture(
        asked.stream().filter(node -> !missing.contains(node)).toList(),
        missing.isEmpty() ? "" : "The capture lacks " + Member.phrase(missing) + ".");
  }
}
