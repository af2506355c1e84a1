package io.rollcall.internal.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pattern over a whole text, matched by code point in time bounded by the product of the two
 * lengths. LIKE, the listings' patterns and filter rules all come to this.
 */
public final class Wildcard {
  /** The symbols below zero. The rest are code points that stand for themselves. */
  public static final int ANY_RUN = -1;

  public static final int ANY_ONE = -2;
  private static final int FIRST_SET = -3;

  private final int[] symbols;
  private final IntPredicate[] sets;

  private Wildcard(int[] symbols, IntPredicate[] sets) {
    this.symbols = symbols;
    this.sets = sets;
  }

  /** A pattern of LIKE. An empty escape means that there is none. */
  public static Wildcard like(String pattern, String escape) {
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw ErrorCode.INVALID_ESCAPE.error("The escape of LIKE must be one character.");
    }
    Builder parsed = new Builder();
    boolean escaped = false;
    for (int symbol : pattern.codePoints().toArray()) {
      if (!escaped && !escape.isEmpty() && symbol == escape.codePointAt(0)) {
        escaped = true;
      } else {
        parsed.add(escaped ? symbol : symbol == '%' ? ANY_RUN : symbol == '_' ? ANY_ONE : symbol);
        escaped = false;
      }
    }
    if (escaped) {
      throw ErrorCode.INVALID_ESCAPE.error(
          "The LIKE pattern '%.60s' ends with its escape.", pattern);
    }
    return parsed.build();
  }

  /** A pattern in which {@code *} stands for any text, and all else for itself. */
  public static Wildcard glob(String pattern) {
    Builder parsed = new Builder();
    pattern.codePoints().forEach(symbol -> parsed.add(symbol == '*' ? ANY_RUN : symbol));
    return parsed.build();
  }

  public IntStream symbols() {
    return IntStream.of(symbols);
  }

  /** The one text that it matches, or null if it has a wildcard. */
  public @Nullable String onlyText() {
    return symbols().anyMatch(symbol -> symbol < 0) ? null : new String(symbols, 0, symbols.length);
  }

  public boolean matches(String text) {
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
      } else if (next < symbols.length && takes(symbols[next], actual)) {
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

  private boolean takes(int symbol, int letter) {
    return symbol >= 0
        ? symbol == letter
        : symbol == ANY_ONE || sets[FIRST_SET - symbol].test(letter);
  }

  static final class Builder {
    private final IntStream.Builder symbols = IntStream.builder();
    private final List<IntPredicate> sets = new ArrayList<>();

    void add(int symbol) {
      symbols.add(symbol);
    }

    /** One code point that passes the test. */
    void add(IntPredicate set) {
      symbols.add(FIRST_SET - sets.size());
      sets.add(set);
    }

    Wildcard build() {
      return new Wildcard(symbols.build().toArray(), sets.toArray(IntPredicate[]::new));
    }
  }
}
