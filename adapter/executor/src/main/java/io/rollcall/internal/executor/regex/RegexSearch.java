package io.rollcall.internal.executor.regex;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.rollcall.internal.executor.memory.Latest;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Re2;
import io.rollcall.internal.protocol.RollcallException;
import org.jspecify.annotations.Nullable;

/** Matches one text at a time, within a limit of work, and stops when cancelled. */
public final class RegexSearch {
  /** A step is one character against one instruction; most searches take a fraction of these. */
  private static final long MAX_STEPS = 1_000_000_000;

  private static final int READS_BETWEEN_CHECKS = 1 << 12;
  private static final int LONGEST_PATTERN = 4000;

  private final Workspace workspace;
  private final Latest<Compiled> patterns;
  private @Nullable Compiled compiled;
  private @Nullable Matcher match;
  private String text = "";
  private long reads;

  /** To find the shortest match, the probe is the pattern and one more character. */
  private record Compiled(Pattern pattern, @Nullable Pattern probe) {}

  /** Whether the match is by the probe, and so ends one character late. */
  private boolean probed;

  public RegexSearch(Workspace workspace) {
    this.workspace = workspace;
    patterns = new Latest<>(workspace, RegexSearch::heapBytes, RegexSearch::compile);
  }

  /** Begins with another text. The flags are those of {@link RegexText}. */
  public RegexSearch in(String searched, String pattern, String flags) {
    compiled = patterns.of(pattern, flags);
    text = searched;
    reads = 0;
    return this;
  }

  public boolean occurs() {
    return requireNonNull(compiled).pattern.matcher(new Watched(text.length())).find();
  }

  /** Looks for a match from that index on. */
  public boolean find(int from) {
    Compiled current = requireNonNull(compiled);
    match = current.pattern.matcher(new Watched(text.length()));
    probed = false;
    if (from > text.length() || !match.find(from)) {
      return false;
    }
    // In the text up to this match's end, the probe finds only what ends sooner.
    while (current.probe != null && end(0) > start(0)) {
      Matcher shorter = current.probe.matcher(new Watched(end(0)));
      if (!shorter.find(start(0)) || shorter.start() != start(0)) {
        break;
      }
      match = shorter;
      probed = true;
    }
    return true;
  }

  public boolean findNext() {
    int end = end(0);
    return end > start(0)
        ? find(end)
        : end < text.length() && find(text.offsetByCodePoints(end, 1));
  }

  public int groupCount() {
    return requireNonNull(compiled).pattern.groupCount();
  }

  /** Negative if the match has no such group. Group 0 is all of it. */
  public int start(int group) {
    return group > groupCount() ? -1 : requireNonNull(match).start(group);
  }

  public int end(int group) {
    int end = requireNonNull(match).end(group);
    return (group == 0 && probed) ? text.offsetByCodePoints(end, -1) : end;
  }

  public @Nullable String group(int group) {
    if (start(group) < 0) {
      return null;
    }
    workspace.reserveText(end(group) - start(group));
    return text.substring(start(group), end(group));
  }

  private static long heapBytes(String pattern, String letters) {
    if (pattern.length() > LONGEST_PATTERN) {
      throw invalid(pattern, "the regular expression is too large");
    }
    RegexText regex = RegexText.of(pattern, letters);
    return Re2.heapBytes(regex.source()) * (regex.choice() == RegexText.Choice.SHORTEST ? 2 : 1);
  }

  private static Compiled compile(String pattern, String letters) {
    RegexText regex = RegexText.of(pattern, letters);
    int flags =
        regex.flags() | (regex.choice() == RegexText.Choice.LONGEST ? Pattern.LONGEST_MATCH : 0);
    try {
      return new Compiled(
          Re2.compile(regex.source(), flags),
          regex.choice() == RegexText.Choice.SHORTEST
              ? Re2.compile("(?:" + regex.source() + ")(?s:.)", flags)
              : null);
    } catch (IllegalArgumentException e) {
      throw invalid(pattern, String.valueOf(e.getMessage())).causedBy(e);
    }
  }

  private static RollcallException invalid(String pattern, String reason) {
    return ErrorCode.INVALID_REGEX.error(
        "Cannot use '%.60s': %s; the syntax is RE2's.", pattern, reason);
  }

  /** The start of the text. It counts its reads: finding every match may read the rest for each. */
  private final class Watched implements CharSequence {
    private final int length;

    Watched(int length) {
      this.length = length;
    }

    @Override
    public char charAt(int index) {
      if (++reads % READS_BETWEEN_CHECKS == 0) {
        workspace.checkpoint();
        Pattern pattern = requireNonNull(compiled).pattern;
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
      return length;
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text.substring(0, length);
    }
  }
}
