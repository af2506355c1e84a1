package io.rollcall.node.internal.statement;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/**
 * A statement without its values.
 *
 * @param masked the text with {@code ?} for each literal, without comments, on one line
 * @param digest the same for texts that differ only in constants, spacing, case or list lengths
 */
public record SqlText(String masked, String digest) {
  private static final int DIGEST_BYTES = 8;

  /** How a database quotes. */
  public enum Dialect {
    /** Double quotes hold names. */
    STANDARD,
    /** Double quotes hold text, and {@code #} starts a comment. */
    MYSQL
  }

  public static SqlText of(String sql, Dialect dialect) {
    StringBuilder masked = new StringBuilder();
    List<String> shape = new ArrayList<>();
    SqlTokens tokens = new SqlTokens(sql, dialect);
    for (String token = tokens.next(); token != null; token = tokens.next()) {
      masked.append(tokens.followsSpace() && !masked.isEmpty() ? " " : "").append(token);
      shape.add(token.toLowerCase(Locale.ROOT));
      shorten(shape);
    }
    if (endsWith(shape, ";")) {
      drop(shape, 1);
    }
    return new SqlText(masked.toString(), hash(String.join(" ", shape)));
  }

  /** Makes -1 the same as 1, (1, 2) the same as (1), and VALUES (1), (2) the same as VALUES (1). */
  private static void shorten(List<String> shape) {
    if (endsWith(shape, "-", "?")
        && shape.size() > 2
        && "(,=<>".contains(shape.get(shape.size() - 3))) {
      shape.remove(shape.size() - 2);
    }
    if (endsWith(shape, "(", "?", ",", "?")) {
      drop(shape, 2);
    } else if (endsWith(shape, "(", "?", ")", ",", "(", "?", ")")) {
      drop(shape, 4);
    }
  }

  private static boolean endsWith(List<String> shape, String... end) {
    int from = shape.size() - end.length;
    return from >= 0 && shape.subList(from, shape.size()).equals(Arrays.asList(end));
  }

  private static void drop(List<String> shape, int count) {
    shape.subList(shape.size() - count, shape.size()).clear();
  }

  private static String hash(String text) {
    try {
      byte[] hash =
          MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
      return HexFormat.of().formatHex(hash, 0, DIGEST_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }
}
