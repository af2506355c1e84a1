package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.ErrorCode;
import java.util.function.IntUnaryOperator;

/** Operations on text that count code points, from 1, as PostgreSQL's do. */
public final class Texts {
  private static final int SHORT_PATTERN = 100;
  private static final long MAX_COMPARISONS = 200_000_000;

  private Texts() {}

  /** A search may compare every place with all of a pattern, and cannot be cancelled meanwhile. */
  static void checkSearch(String text, String pattern) {
    if (pattern.length() > SHORT_PATTERN
        && (long) text.length() * pattern.length() > MAX_COMPARISONS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "A search for %,d characters among %,d is over the limit.",
          pattern.length(), text.length());
    }
  }

  static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** One code point for one, so that the length stays: the upper case of ß is ß. */
  static String map(String text, IntUnaryOperator mapping) {
    StringBuilder mapped = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      mapped.appendCodePoint(mapping.applyAsInt(text.codePointAt(at)));
    }
    return mapped.toString();
  }

  static String character(long code) {
    if (code < 1
        || code > Character.MAX_CODE_POINT
        || Character.getType((int) code) == Character.SURROGATE) {
      throw ErrorCode.INVALID_ARGUMENT.error("No character has the code %d.", code);
    }
    return Character.toString((int) code);
  }

  static String capitalize(String text) {
    StringBuilder result = new StringBuilder(text.length());
    boolean inWord = false;
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      int letter = text.codePointAt(at);
      result.appendCodePoint(
          inWord ? Character.toLowerCase(letter) : Character.toUpperCase(letter));
      inWord =
          Character.isLetterOrDigit(letter)
              || (inWord && Character.getType(letter) == Character.NON_SPACING_MARK);
    }
    return result.toString();
  }

  /** A character of {@code from} that has no partner in {@code to} is dropped. */
  static String translate(String text, String from, String to) {
    checkSearch(text, from);
    int partners = length(to);
    StringBuilder result = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      int found = from.indexOf(text.codePointAt(at));
      int place = from.codePointCount(0, Math.max(0, found));
      if (found < 0) {
        result.appendCodePoint(text.codePointAt(at));
      } else if (place < partners) {
        result.appendCodePoint(to.codePointAt(to.offsetByCodePoints(0, place)));
      }
    }
    return result.toString();
  }

  static String concat(Workspace room, String left, String right) {
    room.reserveText((long) left.length() + right.length());
    return left + right;
  }

  static int position(String text, String sought) {
    checkSearch(text, sought);
    int at = text.indexOf(sought);
    return at < 0 ? 0 : text.codePointCount(0, at) + 1;
  }

  public static String substring(Workspace room, String text, long start, long length) {
    if (length < 0) {
      throw ErrorCode.INVALID_ARGUMENT.error("A substring cannot have the length %d.", length);
    }
    long first = Math.max(start, Long.MIN_VALUE + 1) - 1;
    long end = first > 0 && length > Long.MAX_VALUE - first ? Long.MAX_VALUE : first + length;
    return part(room, text, offset(text, first), offset(text, end));
  }

  /** A negative count means all but that many from the other end. */
  public static String left(Workspace room, String text, long count) {
    return part(room, text, 0, offset(text, count < 0 ? length(text) + count : count));
  }

  public static String right(Workspace room, String text, long count) {
    long skipped = count < 0 ? -Math.max(count, -Long.MAX_VALUE) : length(text) - count;
    return part(room, text, offset(text, skipped), text.length());
  }

  /** As {@link String#substring}. */
  static String part(Workspace room, String text, int start, int end) {
    room.reserveText(end - start);
    return text.substring(start, end);
  }

  static int offset(String text, long codePoints) {
    return text.offsetByCodePoints(0, (int) Math.max(0, Math.min(length(text), codePoints)));
  }

  static String trimStart(Workspace room, String text, String characters) {
    checkSearch(text, characters);
    int start = 0;
    while (start < text.length() && characters.indexOf(text.codePointAt(start)) >= 0) {
      start = text.offsetByCodePoints(start, 1);
    }
    return part(room, text, start, text.length());
  }

  static String trimEnd(Workspace room, String text, String characters) {
    checkSearch(text, characters);
    int end = text.length();
    while (end > 0 && characters.indexOf(text.codePointBefore(end)) >= 0) {
      end = text.offsetByCodePoints(end, -1);
    }
    return part(room, text, 0, end);
  }

  static String replace(Workspace room, String text, String sought, String replacement) {
    if (sought.isEmpty()) {
      return text;
    }
    checkSearch(text, sought);
    long matches = 0;
    for (int at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, at + sought.length())) {
      matches++;
    }
    // The JDK notes where each match is, in an array that doubles.
    room.reserveText(
        text.length()
            + matches * (replacement.length() - sought.length() + 3L * Integer.BYTES / 2));
    return text.replace(sought, replacement);
  }

  static String repeat(Workspace room, String text, long times) {
    int count = (int) Math.max(0, Math.min(Integer.MAX_VALUE, times));
    room.reserveText((long) count * text.length());
    return text.repeat(count);
  }

  static String pad(Workspace room, String text, long length, String filler, boolean atStart) {
    long missing = Math.max(0, length) - length(text);
    if (missing <= 0 || filler.isEmpty()) {
      return left(room, text, Math.max(0, length));
    }
    room.reserveBuilder(Math.min(Integer.MAX_VALUE, missing) + filler.length() + text.length());
    String padding = left(room, repeat(room, filler, missing / length(filler) + 1), missing);
    return atStart ? padding + text : text + padding;
  }

  /** A negative index counts from the end. */
  static String splitPart(Workspace room, String text, String delimiter, long index) {
    if (index == 0) {
      throw ErrorCode.INVALID_ARGUMENT.error("The parts of split_part are counted from 1.");
    }
    if (delimiter.isEmpty()) {
      return index == 1 || index == -1 ? text : "";
    }
    checkSearch(text, delimiter);
    long position = index;
    if (index < 0) {
      position += 2;
      for (int at = text.indexOf(delimiter);
          at >= 0;
          at = text.indexOf(delimiter, at + delimiter.length())) {
        position++;
      }
    }
    int start = 0;
    int end = text.indexOf(delimiter);
    for (; position > 1 && end >= 0; position--) {
      start = end + delimiter.length();
      end = text.indexOf(delimiter, start);
    }
    return position == 1 ? part(room, text, start, end < 0 ? text.length() : end) : "";
  }
}
