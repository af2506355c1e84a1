package io.rollcall.internal.executor.expression;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Re2;

/** Matches one text at a time with RE2, within a limit of work, and stops when cancelled. */
final class RegexSearch {
  /** A step is one character against one instruction; most searches take a fraction of these. */
  private static final long MAX_STEPS = 1_000_000_000;

  private static final int READS_BETWEEN_CHECKS = 1 << 12;

  private final Workspace workspace;
  private final Latest<Pattern> patterns;

  RegexSearch(Workspace workspace) {
    this.workspace = workspace;
    patterns =
        new Latest<>(workspace, (regex, flags) -> Re2.heapBytes(regex), RegexSearch::compile);
  }

  Matcher start(String text, String regex, String flags) {
    Pattern pattern = patterns.of(regex, flags);
    return pattern.matcher(new Watched(text, pattern));
  }

  private static Pattern compile(String regex, String letters) {
    int flags = 0;
    for (int at = 0; at < letters.length(); at++) {
      flags =
          switch (letters.charAt(at)) {
            case 'i' -> flags | Pattern.CASE_INSENSITIVE;
            case 'c' -> flags & ~Pattern.CASE_INSENSITIVE;
            case 's' -> flags | Pattern.DOTALL;
            case 'm' -> flags | Pattern.MULTILINE;
            case 'g' -> flags;
            default ->
                throw ErrorCode.INVALID_ARGUMENT.error(
                    "The flags of a regular expression are i, c, s, m and g, not '%.20s'.",
                    letters);
          };
    }
    try {
      return Re2.compile(regex, flags);
    } catch (IllegalArgumentException e) {
      throw ErrorCode.INVALID_ARGUMENT
          .error(
              "Cannot use '%.60s': %s; the syntax is RE2's, without look-around or back-references.",
              regex, String.valueOf(e.getMessage()))
          .causedBy(e);
    }
  }

  /** Counts its reads: finding every match may read the rest of the text for each. */
  private final class Watched implements CharSequence {
    private final String text;
    private final Pattern pattern;
    private long reads;

    Watched(String text, Pattern pattern) {
      this.pattern = pattern;
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (++reads % READS_BETWEEN_CHECKS == 0) {
        workspace.checkpoint();
        if (reads * pattern.programSize() > MAX_STEPS) {
          throw ErrorCode.LIMIT_EXCEEDED.error(
              "Matching '%.60s' against %,d characters is over the limit of work for one value.",
              pattern.pattern(), text.length());
        }
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
