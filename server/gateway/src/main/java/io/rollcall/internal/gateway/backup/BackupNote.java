package io.rollcall.internal.gateway.backup;

import static java.util.stream.Collectors.joining;

import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.store.Job;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.engines.files.Locations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a backup says of itself. */
public final class BackupNote {
  private static final Logger LOG = LoggerFactory.getLogger(BackupNote.class);
  private static final String HOW_TO_RESUME =
      "Resume each with ALTER TABLE name RESUME or ALTER ALERT name RESUME; cluster.schedules and cluster.alerts list them.";

  private BackupNote() {}

  /** Tells the log what is paused, if the server has opened a backup. */
  public static void remindOfPauses(Path data, Store store) {
    if (Files.exists(data.resolve(Locations.BACKUP_NOTE))) {
      long paused = store.look(now -> now.jobs().all()).stream().filter(Job::paused).count();
      if (paused > 0) {
        LOG.warn(
            "This data folder is a backup, and {} of its schedules and alerts are paused. {}",
            paused,
            HOW_TO_RESUME);
      }
    }
  }

  static String text(Instant taken, String absent) {
    return """
        A backup of Rollcall, taken at %s. Open it with: rollcall server --data THIS_FOLDER

        %s

        Its schedules, alerts, history and retention are paused, so that it loses and sends nothing.
        %s

        Keep this file: no LOCATION can lead into a folder that has it.
        """
        .formatted(taken.truncatedTo(ChronoUnit.SECONDS), absent, HOW_TO_RESUME);
  }

  static String absent(List<TableDescriptor> tables) {
    return "It does not hold the configuration, the server-token"
        + listed(
            ", the rows of the memory tables ", tables, table -> table.engine().equals("memory"))
        + listed(
            ", the files at the LOCATION of ", tables, table -> table.storage().location() != null)
        + ", or the tables of other databases.";
  }

  private static String listed(
      String what, List<TableDescriptor> tables, Predicate<TableDescriptor> test) {
    String names =
        tables.stream()
            .filter(test)
            .map(table -> table.name().toString())
            .sorted()
            .collect(joining(", "));
    return names.isEmpty() ? "" : what + "(" + names + ")";
  }
}
