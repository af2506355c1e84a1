package io.rollcall.internal.gateway.slowlog;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A log or one of its rotated copies, as a listing found it.
 *
 * @param identity stays the same when the file is renamed
 */
record LogFile(Path path, Object identity, long size, FileTime modified) {
  private static final String PACKED = "(?:\\.(?:gz|bz2|xz|zst|lz4|zip|Z))";
  private static final String DATE = "\\d{4}-?\\d\\d-?\\d\\d[\\dT_.:-]*";

  /** The files of those logs, each once, the oldest first. */
  static List<LogFile> list(List<Path> logs) throws IOException {
    Set<Path> paths = new TreeSet<>();
    for (Path log : logs) {
      paths.addAll(copiesOf(log));
    }
    List<LogFile> files = new ArrayList<>();
    Set<Object> seen = new HashSet<>();
    for (Path path : paths) {
      LogFile file = at(path);
      if (file != null && !file.isBeingPacked(logs) && seen.add(file.identity)) {
        files.add(file);
      }
    }
    files.sort(Comparator.comparing(LogFile::modified));
    return files;
  }

  /** Null if no regular file is there. */
  static @Nullable LogFile at(Path path) throws IOException {
    try {
      BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
      Object identity = Objects.requireNonNullElse(found.fileKey(), path);
      return found.isRegularFile()
          ? new LogFile(path, identity, found.size(), found.lastModifiedTime())
          : null;
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  /** Whether it is compressed in a way that cannot be read. */
  boolean isForeign() {
    return path.toString().matches("(?s).*" + PACKED) && !path.toString().endsWith(".gz");
  }

  /** While a rotated file is compressed, both forms exist. The live log beside a .gz is no copy. */
  private boolean isBeingPacked(List<Path> logs) {
    String plain = path.toString().replaceFirst(PACKED + "$", "");
    return !plain.equals(path.toString())
        && !logs.contains(path)
        && !logs.contains(Path.of(plain))
        && Files.exists(Path.of(plain));
  }

  private static List<Path> copiesOf(Path log) throws IOException {
    Pattern names = namesOf(String.valueOf(log.getFileName()));
    List<Path> copies = new ArrayList<>();
    try (DirectoryStream<Path> folder =
        Files.newDirectoryStream(Objects.requireNonNull(log.getParent()))) {
      for (Path path : folder) {
        if (names.matcher(String.valueOf(path.getFileName())).matches()) {
          copies.add(path);
        }
      }
    } catch (NoSuchFileException notYet) {
      return List.of();
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    return copies;
  }

  /** Not slow-2.log, which beside slow.log is more likely the log of another server. */
  private static Pattern namesOf(String name) {
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    String appended = Pattern.quote(name) + "(?:[._-](?:\\d[\\dT_.:-]*|old))?";
    String inserted =
        Pattern.quote(name.substring(0, dot))
            + "(?:\\.\\d+|[._-]"
            + DATE
            + ")"
            + Pattern.quote(name.substring(dot));
    return Pattern.compile("(?:" + appended + "|" + inserted + ")" + PACKED + "?");
  }
}
