package io.rollcall.internal.sql.schema;

import io.rollcall.internal.protocol.Names;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A LIKE pattern over names, as JDBC's listings and SHOW take it. It matches in any case. */
public final class NameLike {
  private static final int ANY_RUN = -1;
  private static final int ANY_ONE = -2;

  private final int[] symbols;

  /** Null matches every name. A backslash makes the next character stand for itself. */
  public NameLike(@Nullable String pattern) {
    IntStream.Builder parsed = IntStream.builder();
    boolean escaped = false;
    for (int letter : Names.fold(pattern == null ? "%" : pattern).codePoints().toArray()) {
      if (!escaped && letter == '\\') {
        escaped = true;
      } else {
        parsed.add(escaped ? letter : letter == '%' ? ANY_RUN : letter == '_' ? ANY_ONE : letter);
        escaped = false;
      }
    }
    symbols = parsed.build().toArray();
  }

  /** The one name that it matches, or null if it has a wildcard. */
  public @Nullable String onlyName() {
    return Arrays.stream(symbols).anyMatch(symbol -> symbol < 0)
        ? null
        : new String(symbols, 0, symbols.length);
  }

  public boolean matches(String name) {
    if (symbols.length == 1 && symbols[0] == ANY_RUN) {
      return true;
    }
    int[] letters = Names.fold(name).codePoints().toArray();
    // reached[n]: the pattern so far can match the first n letters.
    boolean[] reached = new boolean[letters.length + 1];
    reached[0] = true;
    for (int symbol : symbols) {
      if (symbol == ANY_RUN) {
        for (int n = 1; n <= letters.length; n++) {
          reached[n] |= reached[n - 1];
        }
      } else {
        for (int n = letters.length; n > 0; n--) {
          reached[n] = reached[n - 1] && (symbol == ANY_ONE || symbol == letters[n - 1]);
        }
        reached[0] = false;
      }
    }
    return reached[letters.length];
  }
}
