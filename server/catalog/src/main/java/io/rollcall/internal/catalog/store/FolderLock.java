package io.rollcall.internal.catalog.store;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One server's hold on a data folder. The system lets go of it when the process dies. */
final class FolderLock {
  /** Closing a second channel to the file would release this process's lock, so none is opened. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final FileChannel channel;

  private FolderLock(Path folder, FileChannel channel) {
    this.folder = folder;
    this.channel = channel;
  }

  static FolderLock take(Path given) throws IOException {
    Path folder = given.toRealPath();
    if (!HELD.add(folder)) {
      throw inUse(folder);
    }
    FileChannel channel = null;
    try {
      channel =
          FileChannel.open(
              folder.resolve("catalog.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      DataFolder.restrict(folder.resolve("catalog.lock"));
      if (channel.tryLock() == null) {
        throw inUse(folder);
      }
      return new FolderLock(folder, channel);
    } catch (IOException | RuntimeException e) {
      HELD.remove(folder);
      if (channel != null) {
        channel.close();
      }
      throw e;
    }
  }

  synchronized void release() {
    if (channel.isOpen()) {
      try {
        channel.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        HELD.remove(folder);
      }
    }
  }

  private static RollcallException inUse(Path folder) {
    return ErrorCode.STORE_FAILURE.error(
        "Another server is using the data folder %s; choose another with --data.", folder);
  }
}
