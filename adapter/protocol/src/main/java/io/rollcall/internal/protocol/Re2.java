package io.rollcall.internal.protocol;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.Objects;
import java.util.regex.MatchResult;

/** Compiles users' regular expressions, but none that would take RE2/J's time, heap or stack. */
public final class Re2 {
  private static final int MAX_INSTRUCTIONS = 2000;
  private static final int MAX_LENGTH = 4000;
  private static final java.util.regex.Pattern IGNORES_CASE =
      java.util.regex.Pattern.compile("\\(\\?[msU]*i");
  private static final double MAX_EXPANSION = 500_000;
  private static final java.util.regex.Pattern COUNT =
      java.util.regex.Pattern.compile("(\\)|\\\\E)?\\{(\\d{1,4})(?:,(\\d{0,4}))?}");
  private static final java.util.regex.Pattern HEX_ESCAPE =
      java.util.regex.Pattern.compile("\\\\x\\{0*(\\p{XDigit}{1,6})}");

  /** RE2/J never finishes folding the case of these old Cyrillic letters. */
  private static final int FIRST_UNFOLDABLE = 0x1C80;

  private static final int LAST_UNFOLDABLE = 0x1C88;

  private Re2() {}

  /** Throws {@link IllegalArgumentException} with the cause as its message. */
  public static Pattern compile(String source, int flags) {
    if (source.length() > MAX_LENGTH || expansion(source) > MAX_EXPANSION) {
      throw tooLarge();
    }
    if ((flags & Pattern.CASE_INSENSITIVE) != 0 || IGNORES_CASE.matcher(source).find()) {
      refuseUnfoldable(source);
    }
    Pattern pattern;
    try {
      pattern = Pattern.compile(source, flags);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "the regular expression is invalid (" + e.getDescription() + ")", e);
    } catch (StackOverflowError e) {
      throw new IllegalArgumentException("the regular expression is nested too deeply", e);
    }
    if (pattern.programSize() > MAX_INSTRUCTIONS) {
      throw tooLarge();
    }
    return pattern;
  }

  /** RE2/J writes counted repeats out, so ((a{999}){999}){999} would fill the heap. */
  private static double expansion(String source) {
    double nested = 1;
    double widest = 1;
    for (MatchResult count : COUNT.matcher(source).results().toList()) {
      String most = Objects.requireNonNullElse(count.group(3), "");
      int times = Math.max(1, Integer.parseInt(most.isEmpty() ? count.group(2) : most));
      if (count.group(1) == null) {
        widest = Math.max(widest, times);
      } else {
        nested *= times;
      }
    }
    return source.length() * widest * nested;
  }

  private static void refuseUnfoldable(String source) {
    String decoded =
        HEX_ESCAPE
            .matcher(source)
            .replaceAll(
                escape -> {
                  int letter = Integer.parseInt(escape.group(1), 16);
                  return letter < 128 ? "x" : Character.toString(Math.min(letter, 0xFFFF));
                });
    int[] letters = decoded.codePoints().filter(letter -> letter != '\\').toArray();
    int bracket = decoded.indexOf('[');
    for (int i = 0; i < letters.length; i++) {
      int first = bracket >= 0 && i >= 2 && letters[i - 1] == '-' ? letters[i - 2] : letters[i];
      if (Math.min(first, letters[i]) <= LAST_UNFOLDABLE && letters[i] >= FIRST_UNFOLDABLE) {
        throw new IllegalArgumentException(
            "a regular expression that ignores case cannot name or span the letters U+1C80 to U+1C88");
      }
    }
  }

  private static IllegalArgumentException tooLarge() {
    return new IllegalArgumentException("the regular expression is too large");
  }
}
