package io.rollcall.internal.catalog.store;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a data folder from the machine's other users, to whom no rule would apply. */
public final class DataFolder {
  private static final Logger LOG = LoggerFactory.getLogger(DataFolder.class);
  private static final Set<PosixFilePermission> OWNERS =
      PosixFilePermissions.fromString("rwx------");
  private static final Pattern OUR_ENTRY =
      Pattern.compile(
          "catalog\\.(lock|db(-wal|-shm|-journal)?)|tables|spill|servers|server-token.*");

  private DataFolder() {}

  /**
   * Makes the folder if need be, and closes to others what is open. A folder that also holds other
   * things, as with {@code --data .}, is left as it is, and only our entries in it are closed.
   */
  public static void prepare(Path folder) {
    SqliteLibrary.load();
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      List<Path> entries;
      try (Stream<Path> listed = Files.list(folder)) {
        entries = listed.toList();
      }
      List<Path> ours = entries.stream().filter(DataFolder::isOurs).toList();
      if (ours.size() == entries.size()) {
        restrict(folder);
      } else {
        // Engines would make these open, and here nothing above them is closed.
        for (String name : List.of("tables", "spill")) {
          restrictTree(Files.createDirectories(folder.resolve(name)));
        }
      }
      ours.forEach(DataFolder::restrictTree);
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  /** Leaves a file or folder to its owner alone. Gives whether it was open to others. */
  public static boolean restrict(Path path) {
    try {
      Set<PosixFilePermission> permissions = new HashSet<>(Files.getPosixFilePermissions(path));
      boolean open = permissions.retainAll(OWNERS);
      if (open) {
        Files.setPosixFilePermissions(path, permissions);
      }
      return open;
    } catch (UnsupportedOperationException | NoSuchFileException e) {
      return false;
    } catch (IOException e) {
      LOG.warn("{} may be open to other users, and cannot be closed: {}", path, e.toString());
      return false;
    }
  }

  /** Closes a new file, and each folder between it and the data folder. */
  public static void restrictWithin(Path data, Path file) {
    for (Path made = file; made != null && !made.equals(data); made = made.getParent()) {
      if (made.startsWith(data)) {
        restrict(made);
      }
    }
  }

  static RollcallException unusable(Path folder, IOException failure) {
    String cause =
        failure instanceof FileAlreadyExistsException
            ? "it is not a folder"
            : failure instanceof AccessDeniedException ? "permission denied" : failure.getMessage();
    return ErrorCode.STORE_FAILURE
        .error("The data folder %s cannot be used: %s.", folder, cause)
        .causedBy(failure);
  }

  /** Whether a server gives that name to something in its data folder. */
  public static boolean isOurs(Path entry) {
    return OUR_ENTRY.matcher(String.valueOf(entry.getFileName())).matches();
  }

  /** What is closed already is not walked, so a start reads no table's folder. */
  private static void restrictTree(Path path) {
    if (!Files.isSymbolicLink(path) && restrict(path) && Files.isDirectory(path)) {
      try (Stream<Path> entries = Files.list(path)) {
        entries.forEach(DataFolder::restrictTree);
      } catch (IOException e) {
        LOG.debug("{} is closed, but not all that it holds: {}", path, e.toString());
      }
    }
  }
}
