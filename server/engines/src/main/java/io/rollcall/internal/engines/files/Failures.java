package io.rollcall.internal.engines.files;

import com.google.common.base.Throwables;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.regex.Pattern;

/** What the file system and DuckDB say, as our errors. */
final class Failures {
  private static final Pattern FULL_DISK =
      Pattern.compile(
          "No space left on device|quota exceeded|File too large|not enough space on the disk"
              + "|max_temp_directory_size");
  private static final Pattern DUCKDB_KIND = Pattern.compile("^(?:[\\w. ]+(?:Error|Exception): )+");

  private Failures() {}

  static String reading(TableDescriptor table) {
    return "Table " + table.name() + " cannot be read";
  }

  static String writing(TableDescriptor table) {
    return "Table " + table.name() + " cannot be written";
  }

  static boolean isFullDisk(String message) {
    return FULL_DISK.matcher(message).find();
  }

  /** The subject begins the sentence. */
  static RollcallException of(String subject, Throwable cause) {
    String reason = reason(cause);
    RollcallException failure =
        isFullDisk(String.valueOf(cause.getMessage()))
            ? ErrorCode.NO_SPACE.error(
                "%s, since the disk is full (%.300s); nothing was changed.", subject, reason)
            : ErrorCode.STORAGE_FAILURE.error("%s: %.500s.", subject, reason);
    return failure.causedBy(cause);
  }

  private static String reason(Throwable cause) {
    if (cause instanceof NoSuchFileException missing) {
      return missing.getFile() + " is missing";
    }
    if (cause instanceof AccessDeniedException denied) {
      return "the server may not use " + denied.getFile();
    }
    if (cause instanceof FileAlreadyExistsException other) {
      return other.getFile() + " is in the way";
    }
    String line =
        String.valueOf(Throwables.getRootCause(cause).getMessage()).lines().findFirst().orElse("");
    return DUCKDB_KIND.matcher(line).replaceFirst("").replaceFirst("[.!\\s]+$", "");
  }
}
