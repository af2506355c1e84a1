package io.rollcall.internal.gateway.history;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.EngineFactory;
import io.rollcall.internal.catalog.LocalTable;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.store.Job;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.catalog.write.Compactor;
import io.rollcall.internal.gateway.alerts.Alerts;
import io.rollcall.internal.gateway.alerts.AlertsTable;
import io.rollcall.internal.gateway.backup.BackupCommand;
import io.rollcall.internal.gateway.backup.BackupNote;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.gateway.connections.StatementServices;
import io.rollcall.internal.gateway.schedules.JobRunner;
import io.rollcall.internal.gateway.schedules.KeptQueries;
import io.rollcall.internal.gateway.schedules.PauseCommand;
import io.rollcall.internal.gateway.schedules.ScheduledTables;
import io.rollcall.internal.gateway.schedules.SchedulesTable;
import io.rollcall.internal.sql.upgrade.OldViews;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;

/** All that a server does unasked, and the statements that govern it. */
public final class Upkeep implements AutoCloseable {
  private final Store store;
  private final Path data;
  private final Compactor compactor;
  private final JobRunner jobs;
  private final NodeEvents events;

  /** Make it before the port opens. The places are those that the engines were given. */
  public Upkeep(
      StatementServices services,
      Engine live,
      EngineFactory.Context places,
      Configuration configuration,
      Scheduler scheduler) {
    Catalog catalog = services.catalog();
    store = catalog.store();
    data = places.dataFolder();
    compactor = new Compactor(catalog.janitor(), services.budget(), scheduler);
    events = new NodeEvents(store, scheduler);
    KeptQueries queries = new KeptQueries(services, live);
    Alerts alerts = new Alerts(services, queries, configuration.targets());
    jobs =
        new JobRunner(
            catalog,
            Map.of(
                Job.Kind.TABLE, new ScheduledTables(catalog, queries),
                Job.Kind.HISTORY, new HistoryRecorder(services),
                Job.Kind.ALERT, alerts),
            scheduler);
    services.cluster().onNodeEvent(events::note);
    services.sql().addSyntax(new PauseCommand(compactor));
    services.sql().addSyntax(alerts.syntax());
    services.sql().addSyntax(new BackupCommand(places));
    store.apply(change -> change.upgradeViews(OldViews::upgrade));
    store.apply(
        change -> HistoryTable.configure(change, configuration.history(), scheduler.instant()));
  }

  /** The tables of {@code cluster} that tell of it. */
  public static List<LocalTable> tables(Store store, InstantSource clock) {
    return List.of(
        NodeEvents.table(store), SchedulesTable.over(store), AlertsTable.over(store, clock));
  }

  /** Call it once the server is ready. */
  public void start() {
    BackupNote.remindOfPauses(data, store);
    compactor.start();
    jobs.start();
  }

  /** Leaves the runs to other servers, or to the next start. A stopping server would fail them. */
  public void drain() {
    jobs.close();
  }

  /** Call it before anything else is closed. */
  @Override
  public void close() {
    jobs.close();
    compactor.close();
    events.close();
  }
}
