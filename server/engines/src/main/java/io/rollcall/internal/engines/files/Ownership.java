package io.rollcall.internal.engines.files;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Which table may write to a LOCATION. Its mark is a hidden folder, which no other tool takes for
 * data, named after the table and the number of folders that were made for it.
 */
final class Ownership {
  private static final String MARK = ".rollcall.";

  private final Path place;
  private final String prefix;

  Ownership(Path place, String tableId) {
    this.place = place;
    prefix = MARK + tableId + ".";
  }

  /** Whether the place is a file, or has files and is not this table's. */
  boolean holdsOthersFiles() {
    try {
      return Disk.isFolder(place)
          ? mark().isEmpty() && !Disk.list(place).stream().allMatch(Ownership::isAnyMark)
          : Files.exists(place);
    } catch (IOException e) {
      throw Failures.of("LOCATION '" + place + "' cannot be used", e);
    }
  }

  /**
   * Refuses what no write may use. Another table's mark is left to {@link #claim}: it may be that
   * of a statement which is creating this very table, whose id the write then shares.
   */
  void check() {
    if (holdsOthersFiles() && !isMarked(place)) {
      throw taken();
    }
    checkSurroundings();
  }

  private RollcallException taken() {
    String why = Disk.isFolder(place) ? "already holds files" : "is a file that already exists";
    return ErrorCode.ALREADY_EXISTS.error(
        "LOCATION '%s' %s; name an empty or new folder.",
        place, isMarked(place) ? why + ", as another table's (see its " + MARK + "* mark)" : why);
  }

  private void checkSurroundings() {
    for (Path above = place.getParent(); above != null; above = above.getParent()) {
      if (Files.isRegularFile(above)) {
        throw ErrorCode.ALREADY_EXISTS.error(
            "LOCATION '%s' cannot be a folder, since %s is a file.", place, above);
      }
      if (isMarked(above)) {
        throw ErrorCode.ALREADY_EXISTS.error(
            "LOCATION '%s' is inside %s, which belongs to another table.", place, above);
      }
    }
  }

  private static boolean isMarked(Path folder) {
    try (DirectoryStream<Path> marks = Files.newDirectoryStream(folder, Ownership::isAnyMark)) {
      return marks.iterator().hasNext();
    } catch (IOException missingOrUnreadable) {
      return false;
    }
  }

  private static boolean isAnyMark(Path entry) {
    return Disk.nameOf(entry).startsWith(MARK) && Disk.isFolder(entry);
  }

  private boolean isOurMark(Path entry) {
    return Disk.nameOf(entry).startsWith(prefix);
  }

  List<Path> marks() throws IOException {
    return Disk.list(place).stream().filter(this::isOurMark).toList();
  }

  private Optional<Path> mark() throws IOException {
    return marks().stream().findFirst();
  }

  /** Gives the mark. Looking again after making it settles a race with another server. */
  Path claim() throws IOException {
    Optional<Path> ours = mark();
    if (ours.isPresent()) {
      return ours.get();
    }
    checkFree();
    int missing = 0;
    for (Path folder = place; Files.notExists(folder); folder = Disk.parentOf(folder)) {
      missing++;
    }
    Path mark = Files.createDirectories(place.resolve(prefix + missing));
    try {
      checkFree();
    } catch (RollcallException lost) {
      unmark(mark);
      throw lost;
    }
    Path folder = mark;
    for (int i = 0; i <= missing; i++) {
      folder = Disk.parentOf(folder);
      Disk.sync(folder);
    }
    return mark;
  }

  private void checkFree() throws IOException {
    if (Files.isRegularFile(place) || !Disk.list(place).stream().allMatch(this::isOurMark)) {
      throw taken();
    }
    checkSurroundings();
  }

  /** Takes back a claim that guards nothing: no file is there, and no write is staged. */
  void withdraw() throws IOException {
    if (Disk.list(place).stream().allMatch(Ownership::isAnyMark)) {
      for (Path mark : marks()) {
        unmark(mark);
      }
    }
  }

  /** Also removes the folders that were made for it, as far as they are empty. */
  private void unmark(Path mark) throws IOException {
    int made = Integer.parseInt(Disk.nameOf(mark).substring(prefix.length()));
    for (Path folder = mark; made >= 0 && Disk.deleteIfEmpty(folder); made--) {
      folder = Disk.parentOf(folder);
    }
  }

  /** The files stay, and are nobody's from now on. */
  void giveUp() throws IOException {
    for (Path mark : marks()) {
      Disk.deleteTree(mark);
    }
  }
}
