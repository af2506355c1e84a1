package io.rollcall.internal.engines.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** File operations that follow no link, and do not mind what is already gone. */
final class Disk {
  private static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");

  private Disk() {}

  static String nameOf(Path path) {
    return String.valueOf(path.getFileName());
  }

  static Path parentOf(Path path) {
    return requireNonNull(path.getParent());
  }

  static boolean isFolder(Path path) {
    return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
  }

  /** In order of name. Empty for what is no folder. */
  static List<Path> list(Path folder) throws IOException {
    if (!isFolder(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  static void deleteTree(Path path) throws IOException {
    for (Path entry : list(path)) {
      deleteTree(entry);
    }
    Files.deleteIfExists(path);
  }

  /** Whether the folder is gone afterwards. */
  static boolean deleteIfEmpty(Path folder) throws IOException {
    try {
      if (isFolder(folder)) {
        Files.deleteIfExists(folder);
      }
      return Files.notExists(folder, LinkOption.NOFOLLOW_LINKS);
    } catch (DirectoryNotEmptyException e) {
      return false;
    }
  }

  /** Makes a file's content, or a folder's entries, survive a loss of power. */
  static void sync(Path path) throws IOException {
    boolean folder = isFolder(path);
    if (!(folder && WINDOWS)) {
      try (FileChannel channel =
          FileChannel.open(path, folder ? StandardOpenOption.READ : StandardOpenOption.WRITE)) {
        channel.force(true);
      }
    }
  }

  /** The path with every link and {@code ..} resolved, of which the end need not exist yet. */
  static Path real(Path path) throws IOException {
    Path absolute = path.toAbsolutePath();
    Path done = requireNonNull(absolute.getRoot());
    for (Path name : absolute) {
      done = done.resolve(name).normalize();
      if (Files.exists(done, LinkOption.NOFOLLOW_LINKS)) {
        done = done.toRealPath();
      }
    }
    return done;
  }
}
