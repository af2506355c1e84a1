package io.rollcall.internal.engines.text;

import java.util.regex.Pattern;

/**
 * Puts an apostrophe before text that a spreadsheet would take for a formula. Text that looks
 * guarded already gets one too, so that reading can always take one away. Java and DuckDB both know
 * these expressions.
 */
public final class FormulaGuard {
  private static final String START = "(?:[\\t\\r]|[ \\t\\n\\x0B\\f\\r]*[=+\\-@＝＋－＠])";
  public static final String NEEDED = "^'*" + START;
  public static final String PRESENT = "^'+" + START;

  /** Harmless, though it starts like a formula. */
  public static final String NUMBER = "-[0-9]+(?:\\.[0-9]+)?(?:[eE][+-]?[0-9]+)?";

  private static final Pattern GUARDED = Pattern.compile(PRESENT);

  private FormulaGuard() {}

  public static String add(String text) {
    return GUARDED.matcher("'" + text).lookingAt() && !text.matches(NUMBER) ? "'" + text : text;
  }

  public static String remove(String text) {
    return GUARDED.matcher(text).lookingAt() ? text.substring(1) : text;
  }
}
