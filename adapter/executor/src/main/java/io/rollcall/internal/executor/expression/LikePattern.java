package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.ErrorCode;
import java.util.stream.IntStream;

/** A LIKE pattern, matched by code point in time bounded by the product of the two lengths. */
final class LikePattern {
  private static final int ANY_ONE = -1;
  private static final int ANY_RUN = -2;

  private final String source;
  private final String escape;
  private final int[] symbols;

  /** An empty escape means that there is none. */
  LikePattern(String source, String escape) {
    this.source = source;
    this.escape = escape;
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw ErrorCode.INVALID_ESCAPE.error("The escape of LIKE must be one character.");
    }
    IntStream.Builder parsed = IntStream.builder();
    boolean escaped = false;
    for (int symbol : source.codePoints().toArray()) {
      if (escaped) {
        parsed.add(symbol);
        escaped = false;
      } else if (!escape.isEmpty() && symbol == escape.codePointAt(0)) {
        escaped = true;
      } else {
        parsed.add(symbol == '%' ? ANY_RUN : symbol == '_' ? ANY_ONE : symbol);
      }
    }
    if (escaped) {
      throw ErrorCode.INVALID_ESCAPE.error(
          "The LIKE pattern '%.60s' ends with its escape.", source);
    }
    symbols = parsed.build().toArray();
  }

  boolean isFor(String otherSource, String otherEscape) {
    return source.equals(otherSource) && escape.equals(otherEscape);
  }

  boolean matches(String text) {
    int at = 0;
    int next = 0;
    int afterRun = -1;
    int runEnd = 0;
    while (at < text.length()) {
      int actual = text.codePointAt(at);
      if (next < symbols.length && symbols[next] == ANY_RUN) {
        afterRun = ++next;
        runEnd = at;
        if (next == symbols.length) {
          return true;
        }
      } else if (next < symbols.length && (symbols[next] == ANY_ONE || symbols[next] == actual)) {
        next++;
        at += Character.charCount(actual);
      } else if (afterRun >= 0) {
        runEnd += Character.charCount(text.codePointAt(runEnd));
        at = runEnd;
        next = afterRun;
      } else {
        return false;
      }
    }
    while (next < symbols.length && symbols[next] == ANY_RUN) {
      next++;
    }
    return next == symbols.length;
  }
}
