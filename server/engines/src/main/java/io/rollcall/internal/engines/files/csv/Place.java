package io.rollcall.internal.engines.files.csv;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.nio.file.Path;
import java.util.Locale;

/** A line of a file, counted from 1. */
record Place(Path file, long line) {
  /** The clause follows the file and the line. */
  @SuppressWarnings("AnnotateFormatMethod") // the annotation's library is not a dependency
  RollcallException error(String clause, Object... arguments) {
    return ErrorCode.BAD_FILE.error("%s", sentence(clause, arguments));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  String sentence(String clause, Object... arguments) {
    String rest = String.format(Locale.ROOT, clause, arguments).replaceAll("\\p{Cntrl}", " ");
    return "File " + file + ", line " + line + ": " + rest + ".";
  }
}
