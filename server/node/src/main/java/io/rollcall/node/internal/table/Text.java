package io.rollcall.node.internal.table;

import java.util.Locale;

/** Rules for text that leaves the host. */
public final class Text {
  private static final int MAX_NAME_LENGTH = 200;
  private static final int REPLACEMENT = 0xFFFD;

  private Text() {}

  /**
   * The text with U+FFFD for each lone surrogate. UTF-8 cannot carry those, so a node would group
   * and compare other strings than the server receives.
   */
  public static String wellFormed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        if (!Character.isSupplementaryCodePoint(text.codePointAt(i))) {
          return repaired(text);
        }
        i++;
      }
    }
    return text;
  }

  /** Returns a name that can be shown on one line, and refuses any other. */
  public static String checkName(String what, String name) {
    if (name.isBlank()
        || name.length() > MAX_NAME_LENGTH
        || hasControl(name)
        || !wellFormed(name).equals(name)) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "%s must be 1 to %d printable characters, not '%.40s'.",
              what,
              MAX_NAME_LENGTH,
              name.replaceAll("\\p{Cc}", "?")));
    }
    return name;
  }

  /** No stream, whose first use would delay the main of an agent's host. */
  private static boolean hasControl(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isISOControl(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  private static String repaired(String text) {
    StringBuilder out = new StringBuilder(text.length());
    text.codePoints()
        .map(point -> Character.getType(point) == Character.SURROGATE ? REPLACEMENT : point)
        .forEach(out::appendCodePoint);
    return out.toString();
  }
}
