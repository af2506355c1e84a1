package io.rollcall.internal.engines.files.csv;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as spreadsheets show them. */
final class NumberText {
  private static final int MAX_LENGTH = 800;
  private static final int LONG_DIGITS = 18;
  private static final Pattern WITH_POINT = pattern("\\.", ",");
  private static final Pattern WITH_COMMA = pattern(",", ".");
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final CharMatcher NO_DIGIT = DIGIT.negate();

  private NumberText() {}

  private static Pattern pattern(String mark, String group) {
    String grouped = "[1-9][0-9]{0,2}([" + group + " '’\\u00A0\\u202F])[0-9]{3}(?:\\3[0-9]{3})*+";
    return Pattern.compile(
        "([-+−]?)(" + grouped + "|[0-9]*+)(?:" + mark + "([0-9]*+))?([eE][-+]?[0-9]{1,4})?");
  }

  /** Whether it is nothing but digits, perhaps after a minus, that a long holds. */
  static boolean isSmallInteger(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int digits = text.length() - start;
    return digits > 0 && digits <= LONG_DIGITS && NO_DIGIT.indexIn(text, start) < 0;
  }

  /** As in a postcode or a telephone number, which would not survive as a number. */
  static boolean isCode(String text) {
    return text.startsWith("+")
        || (text.length() > 1 && text.charAt(0) == '0' && DIGIT.matches(text.charAt(1)));
  }

  /** The number as Java spells it, or null if it is none with this decimal mark. */
  static @Nullable String plain(String text, char mark) {
    if (text.length() > MAX_LENGTH) {
      return null;
    }
    if (isSimple(text, mark)) {
      return text.replace(mark, '.');
    }
    Matcher parts = (mark == '.' ? WITH_POINT : WITH_COMMA).matcher(text);
    if (!parts.matches()) {
      return null;
    }
    String whole = DIGIT.retainFrom(parts.group(2));
    String fraction = requireNonNullElse(parts.group(4), "");
    if (whole.isEmpty() && fraction.isEmpty()) {
      return null;
    }
    return (parts.group(1).isEmpty() || parts.group(1).equals("+") ? "" : "-")
        + whole
        + (fraction.isEmpty() ? "" : "." + fraction)
        + requireNonNullElse(parts.group(5), "");
  }

  /** Digits with at most one mark between them, which spares most values the expression. */
  static boolean isSimple(String text, char mark) {
    int start = text.startsWith("-") ? 1 : 0;
    int at = text.indexOf(mark);
    for (int i = start; i < text.length(); i++) {
      if (i != at && !DIGIT.matches(text.charAt(i))) {
        return false;
      }
    }
    return text.length() > start && at != start && at != text.length() - 1;
  }

  /** NaN or an infinity, or null. */
  static @Nullable Double special(String text) {
    return switch (text) {
      case "NaN", "nan", "-nan" -> Double.NaN;
      case "Infinity", "infinity", "Inf", "inf" -> Double.POSITIVE_INFINITY;
      case "-Infinity", "-infinity", "-Inf", "-inf" -> Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }
}
