package io.rollcall.internal.gateway.backup;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.store.DataFolder;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.catalog.store.StoreCopy;
import io.rollcall.internal.catalog.write.Readers;
import io.rollcall.internal.engines.files.Locations;
import io.rollcall.internal.protocol.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One backup. It fills a hidden folder, and gives that its name only when all is on disk. */
record Backup(Catalog catalog, Locations locations, Path place, Execution execution) {
  private static final Pattern DRAFT =
      Pattern.compile("\\.rollcall-backup-(\\p{XDigit}+)-\\p{XDigit}+");

  void run() {
    Path parent = requireNonNull(place.getParent());
    Path draft =
        parent.resolve(
            ".rollcall-backup-" + catalog.janitor().incarnation() + "-" + Debris.newId());
    try {
      Files.createDirectories(parent);
      removeDeadDrafts(parent);
      try {
        String absent = fill(draft);
        Files.move(draft, place, StandardCopyOption.ATOMIC_MOVE);
        sync(parent);
        execution.warn("The backup is in " + place + ". " + absent);
      } finally {
        delete(draft);
      }
    } catch (IOException e) {
      throw ErrorCode.STORAGE_FAILURE.error("The backup to %s failed: %s.", place, e).causedBy(e);
    }
  }

  /** Gives the sentence that says what the backup does not hold. */
  private String fill(Path draft) throws IOException {
    DataFolder.prepare(draft);
    // First, since it is what keeps every LOCATION out of the folder.
    Path note = Files.createFile(draft.resolve(Locations.BACKUP_NOTE));
    // Until it settles, a pin keeps every table's parts, on all servers.
    try (Readers.Pin unused = catalog.pin()) {
      List<TableDescriptor> tables = new StoreCopy(catalog.store()).writeTo(draft);
      Locations copy = new Locations(draft, List.of());
      for (TableDescriptor table : tables) {
        for (Part part : table.storage().parts()) {
          if (table.storage().location() == null && part.holder().isEmpty()) {
            copy(locations.fileOf(table, part), copy.fileOf(table, part), part);
          }
        }
      }
      String absent = BackupNote.absent(tables);
      Files.writeString(note, BackupNote.text(execution.startedAt(), absent));
      seal(draft);
      execution.cancellation().check();
      return absent;
    }
  }

  private void copy(Path from, Path to, Part part) throws IOException {
    execution.cancellation().check();
    Files.createDirectories(requireNonNull(to.getParent()));
    if (Files.size(Files.copy(from, to)) != part.bytes()) {
      throw new IOException(from + " is not as it was written");
    }
  }

  private static void seal(Path draft) throws IOException {
    try (Stream<Path> all = Files.walk(draft)) {
      for (Path path : all.toList()) {
        DataFolder.restrict(path);
        sync(path);
      }
    }
  }

  private static void sync(Path path) throws IOException {
    boolean folder = Files.isDirectory(path);
    // Windows cannot open a folder.
    if (!folder || File.separatorChar == '/') {
      try (FileChannel channel =
          FileChannel.open(path, folder ? StandardOpenOption.READ : StandardOpenOption.WRITE)) {
        channel.force(true);
      }
    }
  }

  /** Those of servers that were killed during a backup. */
  private void removeDeadDrafts(Path parent) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(parent)) {
      for (Path entry : entries) {
        Matcher name = DRAFT.matcher(String.valueOf(entry.getFileName()));
        if (name.matches()
            && !catalog
                .store()
                .look(now -> catalog.janitor().isAlive(name.group(1), now.journal()))) {
          try {
            delete(entry);
          } catch (IOException e) {
            execution.warn("An unfinished backup stays in " + entry + ": " + e);
          }
        }
      }
    }
  }

  /** The note goes last, so that what is left at any moment is still guarded. */
  private static void delete(Path draft) throws IOException {
    if (Files.isDirectory(draft, LinkOption.NOFOLLOW_LINKS)) {
      Path note = draft.resolve(Locations.BACKUP_NOTE);
      try (Stream<Path> all = Files.walk(draft)) {
        for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
          if (!path.equals(note) && !path.equals(draft)) {
            Files.deleteIfExists(path);
          }
        }
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
      Files.deleteIfExists(note);
      Files.deleteIfExists(draft);
    }
  }
}
