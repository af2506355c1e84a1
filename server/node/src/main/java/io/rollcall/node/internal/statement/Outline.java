package io.rollcall.node.internal.statement;

import io.rollcall.node.internal.statement.SqlTokens.Token;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * A statement's tokens, each as a hash, with all constants alike and each list cut down to one
 * item. Digests are compared across releases, so these rules and numbers must not change.
 */
final class Outline {
  private static final int MAX_TOKENS = 4096;
  private static final long CONSTANT = hash("?");
  private static final long OPEN = hash("(");
  private static final long CLOSE = hash(")");
  private static final long COMMA = hash(",");
  private static final long SEMICOLON = hash(";");
  private static final long[] SIGNS = hashes("- +");
  private static final long[] NAMED_CONSTANTS = hashes("null true false");
  private static final long[] TESTS = hashes("is not");
  private static final long[] BEFORE_A_SIGN =
      hashes(
          "( [ , = < > + - * / % and or not between when then else select by limit offset interval");

  private long[] tokens = new long[32];
  private int size;
  private int sizeAfterRows;
  private int sizeAfterConstants;

  private Outline() {}

  /** A statement that was cut short inside a list gets the digest of one that ends with it. */
  static long digest(String sql, SqlTokens reader, boolean cutShort) {
    Outline outline = new Outline();
    for (Token token = reader.next();
        token != Token.END && outline.size < MAX_TOKENS;
        token = reader.next()) {
      int start = reader.start();
      boolean numberedParameter =
          sql.charAt(start) == '$'
              && start + 1 < reader.end()
              && SqlTokens.isDigit(sql.charAt(start + 1));
      int quotes = token == Token.QUOTED_NAME ? 1 : 0;
      long hash =
          token == Token.LITERAL || numberedParameter
              ? CONSTANT
              : hash(sql, start + quotes, reader.end() - quotes);
      outline.add(token == Token.WORD && outline.isNamedConstant(hash) ? CONSTANT : hash);
    }
    if (cutShort) {
      outline.endLastList();
    }
    return outline.combined();
  }

  private boolean isNamedConstant(long word) {
    return contains(NAMED_CONSTANTS, word) && !contains(TESTS, back(1));
  }

  private void add(long token) {
    if (token == CONSTANT) {
      if (contains(SIGNS, back(1)) && contains(BEFORE_A_SIGN, back(2))) {
        size--;
      }
      if (back(1) == COMMA && back(2) == CONSTANT && back(3) == OPEN) {
        sizeAfterConstants = --size;
        return;
      }
    }
    if (size == tokens.length) {
      tokens = Arrays.copyOf(tokens, 2 * size);
    }
    tokens[size++] = token;
    if (token == CLOSE) {
      dropRepeatedRow();
    }
  }

  /** Makes VALUES (?, now()), (?, now()) the same as VALUES (?, now()). */
  private void dropRepeatedRow() {
    int open = size;
    for (int depth = 0; open > 0 && (depth > 0 || open == size); ) {
      open--;
      depth += tokens[open] == CLOSE ? 1 : 0;
      depth -= tokens[open] == OPEN ? 1 : 0;
    }
    int comma = open - 1;
    int previous = comma - (size - open);
    if (previous >= 0
        && tokens[comma] == COMMA
        && Arrays.equals(tokens, previous, comma, tokens, open, size)) {
      size = comma;
      sizeAfterRows = size;
    }
  }

  private void endLastList() {
    if (sizeAfterRows > 0) {
      size = Math.min(size, sizeAfterRows);
    } else if (sizeAfterConstants > 0) {
      size = Math.min(size, sizeAfterConstants);
      add(CLOSE);
    }
  }

  private long combined() {
    while (back(1) == SEMICOLON) {
      size--;
    }
    long digest = 0;
    for (int i = 0; i < size; i++) {
      digest = (digest ^ tokens[i]) * 0x9E3779B97F4A7C15L;
      digest ^= digest >>> 32;
    }
    return digest;
  }

  private long back(int distance) {
    return distance <= size ? tokens[size - distance] : 0;
  }

  private static boolean contains(long[] tokens, long token) {
    for (long each : tokens) {
      if (each == token) {
        return true;
      }
    }
    return false;
  }

  private static long[] hashes(String words) {
    return Stream.of(words.split(" ", -1)).mapToLong(Outline::hash).toArray();
  }

  private static long hash(String token) {
    return hash(token, 0, token.length());
  }

  /** FNV-1a of the characters in lower case. */
  private static long hash(String text, int from, int to) {
    long hash = 0xCBF29CE484222325L;
    for (int i = from; i < to; i++) {
      hash = (hash ^ Character.toLowerCase(text.charAt(i))) * 0x100000001B3L;
    }
    return hash;
  }
}
