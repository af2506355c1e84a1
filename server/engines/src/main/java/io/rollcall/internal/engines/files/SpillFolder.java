package io.rollcall.internal.engines.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where one DuckDB puts what does not fit into its memory. Servers may share a data folder, so each
 * holds a lock for as long as it lives, and sweeps only the folders whose lock is free.
 */
final class SpillFolder implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SpillFolder.class);
  private static final String LOCK = ".lock";

  /** Closing any channel to a file gives up all of this process's locks on it. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path lockFile;
  private final FileChannel lock;

  private SpillFolder(Path lockFile, FileChannel lock) {
    this.lockFile = lockFile;
    this.lock = lock;
  }

  static SpillFolder create(Path parent) throws IOException {
    Path lockFile = Files.createDirectories(parent).resolve(UUID.randomUUID() + LOCK);
    HELD.add(lockFile);
    FileChannel lock =
        FileChannel.open(lockFile, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    lock.lock();
    return new SpillFolder(lockFile, lock);
  }

  static synchronized void sweep(Path parent) {
    try {
      for (Path entry : Disk.list(parent)) {
        if (entry.toString().endsWith(LOCK) && !HELD.contains(entry)) {
          try (FileChannel channel = FileChannel.open(entry, StandardOpenOption.WRITE)) {
            if (channel.tryLock() != null) {
              remove(entry);
            }
          }
        }
      }
    } catch (IOException e) {
      LOG.warn("What an earlier server left in {} was not removed: {}", parent, e.toString());
    }
  }

  /** DuckDB makes the folder when it needs it. */
  Path path() {
    return folderOf(lockFile);
  }

  private static Path folderOf(Path lockFile) {
    return lockFile.resolveSibling(Disk.nameOf(lockFile).replace(LOCK, ""));
  }

  private static void remove(Path lockFile) throws IOException {
    Disk.deleteTree(folderOf(lockFile));
    Files.deleteIfExists(lockFile);
  }

  @Override
  public void close() {
    try (lock) {
      remove(lockFile);
      HELD.remove(lockFile);
    } catch (IOException e) {
      LOG.warn("{} was not removed: {}", path(), e.toString());
    }
  }
}
