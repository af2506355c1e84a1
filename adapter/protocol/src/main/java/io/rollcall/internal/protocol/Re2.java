package io.rollcall.internal.protocol;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/** Compiles users' regular expressions, but none that would take RE2/J's time, heap or stack. */
public final class Re2 {
  private static final int MAX_INSTRUCTIONS = 2000;
  private static final int MAX_LENGTH = 4000;
  private static final java.util.regex.Pattern IGNORES_CASE =
      java.util.regex.Pattern.compile("\\(\\?[msU]*i");
  private static final int BYTES_PER_PATTERN = 2000;
  private static final int BYTES_PER_INSTRUCTION = 200;

  /** The ranges of a class such as \pL, or of a wide one in both cases, in arrays that double. */
  private static final int BYTES_PER_LARGE_CLASS = 16_000;

  private static final java.util.regex.Pattern HEX_ESCAPE =
      java.util.regex.Pattern.compile("\\\\x\\{0*(\\p{XDigit}{1,6})}");

  /** RE2/J never finishes folding the case of these old Cyrillic letters. */
  private static final int FIRST_UNFOLDABLE = 0x1C80;

  private static final int LAST_UNFOLDABLE = 0x1C88;

  private Re2() {}

  /** Throws {@link IllegalArgumentException} with the cause as its message. */
  public static Pattern compile(String source, int flags) {
    if (isTooLarge(source)) {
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

  /** A bound on the heap that compiling a pattern takes, and then matching with it. */
  public static long heapBytes(String source) {
    if (isTooLarge(source)) {
      return 0;
    }
    Re2Size size = new Re2Size(source);
    // Each of the matcher's two queues may hold every group's bounds for each instruction.
    long threads = 2L * 2 * Integer.BYTES * (size.groups() + 1);
    return BYTES_PER_PATTERN
        + size.instructions() * (BYTES_PER_INSTRUCTION + threads)
        + (long) BYTES_PER_LARGE_CLASS * size.largeClasses();
  }

  /** RE2/J writes counted repeats out, so ((a{999}){999}){999} would fill the heap. */
  private static boolean isTooLarge(String source) {
    return source.length() > MAX_LENGTH || new Re2Size(source).instructions() > 2L * MAX_LENGTH;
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
