package io.rollcall.internal.engines.files;

import io.rollcall.internal.protocol.ErrorCode;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Formats in which a log says which files are the table. Their folders keep files that were removed
 * or never committed, so reading them all would give wrong rows.
 */
final class TableFormats {
  private static final List<Mark> MARKS =
      List.of(
          new Mark("a Delta Lake table", "_delta_log", "*"),
          new Mark("an Iceberg table", "metadata", "*.metadata.json*"),
          new Mark("a Hudi table", ".hoodie", "*"),
          new Mark("a Paimon table", "snapshot", "{LATEST,EARLIEST}"),
          new Mark("a transactional Hive table", ".", "{delta,delete_delta}_[0-9]??????_[0-9]*"),
          new Mark("the output of a Spark stream", "_spark_metadata", "*"));

  /** A subfolder, and a glob for an entry in it. */
  private record Mark(String format, String folder, String entry) {
    boolean isIn(Path table) {
      Path place = table.resolve(folder);
      if (!Files.isDirectory(place)) {
        return false;
      } else if (entry.equals("*")) {
        return true;
      }
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(place, entry)) {
        return entries.iterator().hasNext();
      } catch (IOException unreadable) {
        return false;
      }
    }
  }

  private TableFormats() {}

  static void refuse(Path folder) {
    for (Mark mark : MARKS) {
      if (mark.isIn(folder)) {
        throw ErrorCode.UNSUPPORTED.error(
            "%s is %s, whose folder also holds files that are not part of it; export it as plain files first.",
            folder, mark.format());
      }
    }
  }
}
