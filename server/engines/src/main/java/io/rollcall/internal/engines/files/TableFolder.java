package io.rollcall.internal.engines.files;

import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.store.DataFolder;
import io.rollcall.internal.protocol.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The folder of a table that we write. Every file that a write leaves has the write's id in its
 * name, and nothing else is ever deleted but folders that are empty.
 */
final class TableFolder {
  /** Keeps one write from removing an empty folder that another is about to fill. */
  private static final Object FOLDERS = new Object();

  /** Another server may do just that. */
  private static final int ATTEMPTS = 5;

  private final TableDescriptor table;
  private final Locations locations;
  private final boolean external;
  private final Path root;
  private final Ownership ownership;
  private final Set<Path> unsynced = new LinkedHashSet<>();

  /** Something that needs a folder to stay while it runs. */
  private interface Step {
    Path run() throws IOException;
  }

  TableFolder(TableDescriptor table, Locations locations) {
    this.table = table;
    this.locations = locations;
    String location = table.storage().location();
    external = location != null;
    root = location == null ? locations.managed().resolve(table.id()) : Path.of(location);
    ownership = new Ownership(root, table.id());
  }

  /** The files of these parts, each of which must be as it was written. */
  List<DataFile> find(List<Part> parts) {
    List<DataFile> files = new ArrayList<>();
    try {
      checkLocation();
      for (Part part : parts) {
        Path file = root.resolve(part.name());
        if (external) {
          locations.confine(file, "The file " + file);
        }
        long bytes = Files.size(file);
        if (bytes != part.bytes()) {
          throw ErrorCode.STORAGE_FAILURE.error(
              "%s: %s was written with %,d bytes, and now has %,d.",
              Failures.reading(table), file, part.bytes(), bytes);
        }
        files.add(new DataFile(file, bytes, part.partition()));
      }
    } catch (IOException e) {
      throw Failures.of(Failures.reading(table), e);
    }
    return files;
  }

  private void checkLocation() throws IOException {
    if (external && !locations.of(table).equals(root)) {
      throw new IOException(root + " has become a link");
    }
  }

  /** Makes the hidden folder where a write's files are until they are complete. */
  Path stage(String writeId) throws IOException {
    checkLocation();
    if (!external) {
      unsynced.addAll(List.of(locations.data(), locations.managed()));
    }
    return inFolder(
        () -> Files.createDirectories(staging(external ? ownership.claim() : root, writeId)));
  }

  private static Path staging(Path parent, String writeId) {
    return parent.resolve("." + writeId);
  }

  static String fileName(String writeId, String rest) {
    return "part-" + writeId + "-" + rest;
  }

  /**
   * Moves a complete file to its partition's folder, and gives its name as a part.
   *
   * @param values the partition's values, as folders show them
   */
  String place(Path staged, String fileName, List<@Nullable String> values) throws IOException {
    Disk.sync(staged);
    List<String> names = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      names.add(PartitionFolders.name(table.storage().partitionColumns().get(i), values.get(i)));
    }
    names.add(fileName);
    String name = String.join("/", names);
    Path file = root.resolve(name);
    Path folder = Disk.parentOf(file);
    if (external && !Disk.real(folder).equals(folder)) {
      throw new IOException(folder + " leads through a link");
    }
    inFolder(
        () -> {
          Files.createDirectories(folder);
          return Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
        });
    if (!external) {
      DataFolder.restrictWithin(locations.data(), file);
    }
    Path above = root;
    unsynced.add(above);
    for (int i = 0; i < values.size(); i++) {
      above = above.resolve(names.get(i));
      unsynced.add(above);
      if (values.get(i) != null && PartitionFolders.mayHaveNote(above)) {
        Path note = PartitionFolders.note(above, file);
        Disk.sync(Files.writeString(note, values.get(i), StandardOpenOption.CREATE_NEW));
      }
    }
    return name;
  }

  /** Ends a write whose files have all been placed. */
  void complete(Path staging) throws IOException {
    for (Path folder : unsynced) {
      Disk.sync(folder);
    }
    Files.delete(staging);
  }

  private static Path inFolder(Step step) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        synchronized (FOLDERS) {
          return step.run();
        }
      } catch (NoSuchFileException e) {
        if (attempt == ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  void abandon(String writeId) {
    try {
      List<Path> homes = external ? ownership.marks() : List.of(root);
      for (Path home : homes) {
        Disk.deleteTree(staging(home, writeId));
      }
      sweep(root, table.storage().partitionColumns().size(), writeId, !homes.isEmpty());
      synchronized (FOLDERS) {
        if (!external) {
          Disk.deleteIfEmpty(root);
        } else {
          ownership.withdraw();
        }
      }
    } catch (IOException e) {
      throw Failures.of("An unfinished write to " + table.name() + " cannot be removed", e);
    }
  }

  /** Gives whether it found anything. Where the place is not ours, neither are empty folders. */
  private static boolean sweep(Path folder, int depth, String writeId, boolean ours)
      throws IOException {
    boolean found = false;
    for (Path entry : Disk.list(folder)) {
      if (Disk.nameOf(entry).contains(fileName(writeId, ""))) {
        found |= Files.deleteIfExists(entry);
      } else if (depth > 0 && PartitionFolders.isPartition(entry)) {
        boolean inside = sweep(entry, depth - 1, writeId, ours);
        found |= inside;
        if (ours || inside) {
          deleteIfEmpty(entry);
        }
      }
    }
    return found;
  }

  void discard(boolean dropped) {
    try {
      for (Part part : table.storage().parts()) {
        Path file = root.resolve(part.name());
        Files.deleteIfExists(file);
        for (Path above = Disk.parentOf(file); !above.equals(root); above = Disk.parentOf(above)) {
          if (PartitionFolders.mayHaveNote(above)) {
            Files.deleteIfExists(PartitionFolders.note(above, file));
          }
          deleteIfEmpty(above);
        }
      }
      if (!external) {
        deleteIfEmpty(root);
      } else if (dropped) {
        ownership.giveUp();
      }
    } catch (IOException e) {
      throw Failures.of("The old files of " + table.name() + " cannot be removed", e);
    }
  }

  private static void deleteIfEmpty(Path folder) throws IOException {
    synchronized (FOLDERS) {
      Disk.deleteIfEmpty(folder);
    }
  }
}
