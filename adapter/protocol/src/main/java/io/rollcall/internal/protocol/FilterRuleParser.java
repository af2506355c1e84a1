package io.rollcall.internal.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Reads one filter rule. An error shows the rule and the place. */
final class FilterRuleParser {
  private static final int MAX_LENGTH = 4096;
  private static final int END = -1;
  private static final Set<Integer> PASTED =
      Set.of(
          (int) Character.SPACE_SEPARATOR,
          (int) Character.FORMAT,
          (int) Character.INITIAL_QUOTE_PUNCTUATION,
          (int) Character.FINAL_QUOTE_PUNCTUATION,
          (int) Character.DASH_PUNCTUATION);

  private final String rule;
  private final int[] letters;
  private int at;

  private FilterRuleParser(String rule) {
    this.rule = rule;
    letters = rule.codePoints().toArray();
  }

  static FilterRule parse(String rule, boolean catalogs) {
    return new FilterRuleParser(rule).rule(catalogs ? 3 : 2);
  }

  static List<String> split(String list) {
    List<String> rules = new ArrayList<>();
    int start = 0;
    char closer = 0;
    for (int i = 0; i < list.length(); i++) {
      char letter = list.charAt(i);
      if (letter == '#' && closer == 0 && list.substring(start, i).isBlank()) {
        closer = '\n';
      } else if (letter == '\n'
          || letter == '\r'
          || (letter == ';' && (closer == 0 || closer == '\n'))) {
        rules.add(list.substring(start, i));
        start = i + 1;
        closer = 0;
      } else if (letter == '\\' && closer != '\n' && closer != '"' && closer != '`') {
        i++;
      } else if (closer != 0) {
        closer = letter == closer ? 0 : closer;
      } else if ("\"`/[".indexOf(letter) >= 0) {
        closer = letter == '[' ? ']' : letter;
      }
    }
    rules.add(list.substring(start));
    return rules;
  }

  private FilterRule rule(int maxParts) {
    if (letters.length > MAX_LENGTH) {
      throw error(MAX_LENGTH, "a rule has at most " + MAX_LENGTH + " characters");
    }
    if (peek() == '@') {
      throw error(0, "only the server's configuration file can insert a file");
    }
    boolean admits = !take('!');
    List<NamePattern> parts = new ArrayList<>(List.of(pattern()));
    while (parts.size() < maxParts && take('.')) {
      parts.add(pattern());
    }
    if (peek() == '.') {
      throw error(at, "a rule here is " + (maxParts == 2 ? "" : "[catalog.]") + "schema.table");
    }
    if (peek() != END) {
      throw error(at, "nothing but a dot can follow a closing mark");
    }
    if (parts.size() == 1) {
      throw error(at, "a dot and a table pattern must follow the schema pattern");
    }
    if (parts.size() == 2) {
      parts.add(0, NamePattern.exactly(Names.OWN_CATALOG));
    }
    return new FilterRule(rule, admits, parts.get(0), parts.get(1), parts.get(2));
  }

  private NamePattern pattern() {
    return switch (peek()) {
      case END, '.' -> throw error(at, "a pattern is missing");
      case '"', '`' -> quoted();
      case '/' -> regex();
      default -> wildcard();
    };
  }

  private NamePattern quoted() {
    int start = at;
    int mark = letters[at++];
    StringBuilder name = new StringBuilder();
    while (!take(mark) || peek() == mark) {
      name.appendCodePoint(next(start, "the quotation mark is not closed"));
    }
    if (name.isEmpty()) {
      throw error(start, "the quoted name is empty");
    }
    return NamePattern.exactly(name.toString());
  }

  private NamePattern regex() {
    int start = at++;
    String unclosed = "the regular expression has no closing /";
    while (!take('/')) {
      if (next(start, unclosed) == '\\') {
        next(start, unclosed);
      }
    }
    if (at - start == 2) {
      throw error(start, "the regular expression is empty");
    }
    try {
      return new LinearRegex(new String(letters, start + 1, at - start - 2));
    } catch (IllegalArgumentException e) {
      throw error(start, String.valueOf(e.getMessage())).causedBy(e);
    }
  }

  private NamePattern wildcard() {
    Wildcard.Builder steps = new Wildcard.Builder();
    while (peek() != END && peek() != '.') {
      if (take('*')) {
        steps.add(Wildcard.ANY_RUN);
      } else if (take('?')) {
        steps.add(Wildcard.ANY_ONE);
      } else if (peek() == '[') {
        steps.add(letterClass());
      } else {
        Names.fold(Character.toString(literal()))
            .codePoints()
            .map(FilterRuleParser::plain)
            .forEach(wanted -> steps.add(letter -> plain(letter) == wanted));
      }
    }
    return NamePattern.of(steps.build());
  }

  private static int plain(int letter) {
    return Character.toLowerCase(Character.toUpperCase(letter));
  }

  private int literal() {
    if (peek() == '\\') {
      return escaped();
    }
    int letter = letters[at];
    if (letter < 128 && !Character.isLetterOrDigit(letter) && letter != '_' && letter != '$') {
      throw error(at, "'" + Character.toString(letter) + "' needs a backslash before it");
    }
    // Pasted from a document, these would make a rule that excludes match nothing.
    if (PASTED.contains(Character.getType(letter))) {
      throw error(
          at, "U+%04X %s needs a backslash before it".formatted(letter, Character.getName(letter)));
    }
    at++;
    return letter;
  }

  private int escaped() {
    int start = at++;
    int letter = next(start, "nothing follows the backslash");
    if (letter < 128 && Character.isLetterOrDigit(letter)) {
      throw error(start, "a backslash cannot stand before a letter or digit");
    }
    return letter;
  }

  private IntPredicate letterClass() {
    int start = at++;
    boolean negated = take('!');
    List<int[]> ranges = new ArrayList<>();
    while (!take(']')) {
      int rangeStart = at;
      int first = classLetter(start);
      boolean range = at + 1 < letters.length && letters[at + 1] != ']' && take('-');
      int last = range ? classLetter(start) : first;
      if (last < first) {
        throw error(rangeStart, "the range runs backwards");
      }
      ranges.add(new int[] {first, last});
    }
    if (ranges.isEmpty()) {
      throw error(start, "the brackets are empty");
    }
    return letter -> ranges.stream().anyMatch(range -> within(range, letter)) != negated;
  }

  private static boolean within(int[] range, int letter) {
    return IntStream.of(letter, Character.toUpperCase(letter), plain(letter))
        .anyMatch(spelling -> spelling >= range[0] && spelling <= range[1]);
  }

  private int classLetter(int start) {
    return peek() == '\\' ? escaped() : next(start, "the bracket is not closed");
  }

  private int peek() {
    return at < letters.length ? letters[at] : END;
  }

  private boolean take(int letter) {
    if (peek() != letter) {
      return false;
    }
    at++;
    return true;
  }

  private int next(int blamed, String problemAtEnd) {
    if (peek() == END) {
      throw error(blamed, problemAtEnd);
    }
    return letters[at++];
  }

  private RollcallException error(int place, String problem) {
    return ErrorCode.INVALID_ARGUMENT.error(
        "The filter rule '%.200s' is wrong at character %d: %s.", rule, place + 1, problem);
  }
}
