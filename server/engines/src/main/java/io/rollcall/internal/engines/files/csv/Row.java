package io.rollcall.internal.engines.files.csv;

import com.google.common.base.CharMatcher;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A record of a file.
 *
 * @param line where it begins
 * @param quoted the positions of the fields that stood in quotes
 */
record Row(long line, List<String> fields, BitSet quoted) {
  /** Also the no-break spaces that come with text from a web page. */
  static final CharMatcher BLANK = CharMatcher.whitespace().precomputed();

  int width() {
    return fields.size();
  }

  String trimmed(int field) {
    return BLANK.trimFrom(fields.get(field));
  }

  boolean isFilled(int field) {
    return field < width() && !BLANK.matchesAllOf(fields.get(field));
  }

  int filled() {
    return (int) IntStream.range(0, width()).filter(this::isFilled).count();
  }

  boolean isAllQuoted() {
    return width() > 1 && quoted.cardinality() == width();
  }

  /** An empty line, or a spreadsheet's empty row. Quotes mark an empty text that is meant. */
  boolean isEmpty() {
    return (quoted.isEmpty() || isAllQuoted()) && !isFilled(0) && filled() == 0;
  }
}
