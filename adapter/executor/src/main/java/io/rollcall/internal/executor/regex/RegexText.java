package io.rollcall.internal.executor.regex;

import com.google.re2j.Pattern;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A pattern with PostgreSQL's flags, in RE2's terms.
 *
 * @param choice which of the matches that start first is meant
 */
public record RegexText(String source, int flags, Choice choice) {
  /** The flag for RE2's own rules, in place of PostgreSQL's. */
  public static final String AS_RE2 = "r";

  private static final java.util.regex.Pattern OPTIONS =
      java.util.regex.Pattern.compile("\\(\\?([bceimnpqstwx]+)\\)");
  private static final java.util.regex.Pattern WORDS =
      java.util.regex.Pattern.compile("\\((?:\\?:)?([\\w /|-]+)");
  private static final java.util.regex.Pattern RANGE =
      java.util.regex.Pattern.compile("\\{\\d+(,\\d*)?}");

  /** PostgreSQL takes the longest, or the shortest if the pattern's first repeat is lazy. */
  public enum Choice {
    FIRST,
    LONGEST,
    SHORTEST
  }

  public static RegexText of(String pattern, String letters) {
    if (letters.contains(AS_RE2)) {
      return asRe2(pattern, letters);
    }
    java.util.regex.Matcher own = OPTIONS.matcher(pattern);
    boolean embeds = !letters.contains("q") && own.lookingAt();
    Reader reader = new Reader(embeds ? pattern.substring(own.end()) : pattern);
    (letters + (embeds ? own.group(1) : "")).chars().forEach(letter -> reader.set((char) letter));
    return reader.read();
  }

  private static RegexText asRe2(String pattern, String letters) {
    int flags = 0;
    for (int at = 0; at < letters.length(); at++) {
      flags =
          switch (letters.charAt(at)) {
            case 'i' -> flags | Pattern.CASE_INSENSITIVE;
            case 'c' -> flags & ~Pattern.CASE_INSENSITIVE;
            case 's' -> flags | Pattern.DOTALL;
            case 'm' -> flags | Pattern.MULTILINE;
            case 'g', 'r' -> flags;
            default -> throw unknownFlag(letters.charAt(at));
          };
    }
    return new RegexText(pattern, flags, Choice.FIRST);
  }

  /** SIMILAR TO has LIKE's wildcards, and neither anchors nor a dot. */
  public static String ofSimilar(String pattern, String escape) {
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw ErrorCode.INVALID_ESCAPE.error("The escape of SIMILAR TO must be one character.");
    }
    StringBuilder regex = new StringBuilder("^(?:");
    int openClasses = 0;
    boolean escaped = false;
    for (int at = 0; at < pattern.length(); at = pattern.offsetByCodePoints(at, 1)) {
      int symbol = pattern.codePointAt(at);
      String text = Character.toString(symbol);
      boolean inClass = openClasses > 0;
      if (!escaped && text.equals(escape)) {
        escaped = true;
        continue;
      } else if (escaped && symbol == '"' && !inClass) {
        regex.append(")(?:");
      } else if (escaped || symbol == '\\' || (!inClass && ".^$".contains(text))) {
        regex.append(symbol < 128 ? "\\" : "").append(text);
      } else {
        regex.append(
            inClass
                ? text
                : symbol == '%' ? ".*" : symbol == '_' ? "." : symbol == '(' ? "(?:" : text);
        openClasses += symbol == '[' ? 1 : (inClass && symbol == ']') ? -1 : 0;
      }
      escaped = false;
    }
    return regex.append(")$").toString();
  }

  private static RollcallException unknownFlag(char letter) {
    return ErrorCode.INVALID_ARGUMENT.error(
        "The flags of a regular expression are c, g, i, m, n, p, q, r, s, t, w and x, not '%s'.",
        letter);
  }

  private static final class Reader {
    private final String pattern;
    private final StringBuilder out = new StringBuilder();
    private boolean ignoresCase;
    private boolean stopsAtLines;
    private boolean anchorsAtLines;
    private boolean quoted;
    private boolean spaced;
    private int at;

    /** The preference so far of each open group, innermost first. FIRST stands for none. */
    private final Deque<Choice> outer = new ArrayDeque<>();

    private Choice preference = Choice.FIRST;

    /** That of the last atom, which a repeat after it overrides. */
    private Choice ofAtom = Choice.FIRST;

    Reader(String pattern) {
      this.pattern = pattern;
    }

    void set(char flag) {
      switch (flag) {
        case 'i', 'c' -> ignoresCase = flag == 'i';
        case 's', 'm', 'n', 'p', 'w' -> {
          stopsAtLines = flag != 's' && flag != 'w';
          anchorsAtLines = flag != 's' && flag != 'p';
        }
        case 'x', 't' -> spaced = flag == 'x';
        case 'q' -> quoted = true;
        case 'g' -> {}
        case 'b', 'e' -> throw lacking("the flag " + flag);
        default -> throw unknownFlag(flag);
      }
    }

    RegexText read() {
      while (!quoted && at < pattern.length()) {
        step();
      }
      settle();
      int flags =
          (ignoresCase ? Pattern.CASE_INSENSITIVE : 0)
              | (stopsAtLines ? 0 : Pattern.DOTALL)
              | (anchorsAtLines ? Pattern.MULTILINE : 0);
      return new RegexText(quoted ? Pattern.quote(pattern) : out.toString(), flags, preference);
    }

    private void step() {
      char symbol = pattern.charAt(at);
      if (spaced && symbol == '#') {
        at = pattern.indexOf('\n', at) < 0 ? pattern.length() : pattern.indexOf('\n', at);
        return;
      } else if (spaced && Character.isWhitespace(symbol)) {
        at++;
        return;
      } else if (repeats(symbol)) {
        return;
      }
      settle();
      switch (symbol) {
        case '\\' -> escape();
        case '[' -> characterClass();
        case '(' -> open();
        case ')' -> {
          putLongerWordsFirst();
          ofAtom = preference;
          preference = outer.isEmpty() ? Choice.FIRST : outer.pop();
          copy(1);
        }
        case '|' -> {
          preference = Choice.LONGEST;
          copy(1);
        }
        default -> copy(1);
      }
    }

    /** PostgreSQL's group takes the longer of (WAIT|WAITING), and RE2's the earlier. */
    private void putLongerWordsFirst() {
      java.util.regex.Matcher group =
          WORDS.matcher(out).region(Math.max(0, out.lastIndexOf("(")), out.length());
      if (group.matches() && (group.start() == 0 || out.charAt(group.start() - 1) != '\\')) {
        List<String> words = List.of(group.group(1).split("\\|", -1));
        if (words.stream().anyMatch(word -> startsAnother(word, words))) {
          out.replace(
              group.start(1),
              group.end(1),
              words.stream()
                  .sorted(Comparator.comparingInt(word -> -word.length()))
                  .collect(Collectors.joining("|")));
        }
      }
    }

    private static boolean startsAnother(String word, List<String> words) {
      return words.stream()
          .anyMatch(
              other ->
                  other.length() > word.length()
                      && other.regionMatches(true, 0, word, 0, word.length()));
    }

    private void settle() {
      preference = preference == Choice.FIRST ? ofAtom : preference;
      ofAtom = Choice.FIRST;
    }

    private boolean repeats(char symbol) {
      java.util.regex.Matcher range = RANGE.matcher(pattern).region(at, pattern.length());
      boolean counted = range.lookingAt();
      if (!counted && "*+?".indexOf(symbol) < 0) {
        return false;
      }
      copy(counted ? range.end() - at : 1);
      boolean lazy = pattern.startsWith("?", at);
      copy(lazy ? 1 : 0);
      if (!counted || range.group(1) != null) {
        ofAtom = lazy ? Choice.SHORTEST : Choice.LONGEST;
      }
      return true;
    }

    private void open() {
      if (Stream.of("(?=", "(?!", "(?<=", "(?<!")
          .anyMatch(start -> pattern.startsWith(start, at))) {
        throw lacking("look-around");
      }
      outer.push(preference);
      preference = Choice.FIRST;
      copy(pattern.startsWith("(?", at) ? 2 : 1);
    }

    private void escape() {
      char letter = at + 1 < pattern.length() ? pattern.charAt(at + 1) : '\\';
      int digits = letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
      if (letter == 'm' || letter == 'M') {
        throw lacking("\\" + letter + "; write \\y");
      } else if (letter >= '1'
          && letter <= '9'
          && !pattern.substring(at + 1).matches("(?s)[1-3][0-7]{2}.*")) {
        throw lacking("back-references");
      } else if (digits > 0 && at + 2 + digits <= pattern.length()) {
        replace(2 + digits, "\\x{" + pattern.substring(at + 2, at + 2 + digits) + "}");
      } else if (letter == 'Q') {
        copy(
            pattern.indexOf("\\E", at) < 0
                ? pattern.length()
                : pattern.indexOf("\\E", at) + 2 - at);
      } else if ("pPx".indexOf(letter) >= 0 && pattern.startsWith("{", at + 2)) {
        copy(Math.max(2, pattern.indexOf('}', at) + 1 - at));
      } else {
        switch (letter) {
          case 'y' -> replace(2, "\\b");
          case 'Y' -> replace(2, "\\B");
          case 'Z' -> replace(2, "\\z");
          case 'e' -> replace(2, "\\x1b");
          default -> copy(2);
        }
      }
    }

    private void characterClass() {
      boolean negated = pattern.startsWith("[^", at);
      copy(negated ? 2 : 1);
      boolean special = pattern.startsWith("]", at) || pattern.startsWith("-", at);
      if (negated && stopsAtLines) {
        out.append(special ? "\\n\\" : "\\n");
      }
      copy(special ? 1 : 0);
      while (at < pattern.length() && pattern.charAt(at) != ']') {
        if (Stream.of("[.", "[=", "[:<", "[:>").anyMatch(start -> pattern.startsWith(start, at))) {
          throw lacking(pattern.substring(at, at + 2) + " in a class");
        } else if (pattern.startsWith("[:", at) && pattern.indexOf(":]", at) > 0) {
          copy(pattern.indexOf(":]", at) + 2 - at);
        } else if (pattern.charAt(at) == '\\') {
          escape();
        } else {
          copy(1);
        }
      }
      copy(1);
    }

    private void copy(int length) {
      replace(length, pattern.substring(at, Math.min(pattern.length(), at + length)));
    }

    private void replace(int length, String text) {
      out.append(text);
      at = Math.min(pattern.length(), at + length);
    }

    private static RollcallException lacking(String form) {
      return ErrorCode.UNSUPPORTED.error(
          "Rollcall's regular expressions are RE2's, without %s.", form);
    }
  }
}
