package io.rollcall.internal.gateway.postgres;

import io.rollcall.internal.gateway.pgcatalog.PgType;
import io.rollcall.internal.gateway.pgcatalog.SystemFunctions;
import io.rollcall.internal.sql.ResultColumn;
import io.rollcall.internal.sql.text.Lexeme;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Gives a computed column without an alias the label that PostgreSQL gives it, such as {@code
 * count}, by which programs look it up. Ours is the expression's text.
 */
final class ColumnLabels {
  private static final String NAMELESS = "?column?";
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_$]*");

  private ColumnLabels() {}

  /** The quoted names are those in the statement, any of which may be an alias. */
  static String of(ResultColumn column, Set<String> quotedNames) {
    String label = column.label();
    if (quotedNames.contains(label)
        || label.equalsIgnoreCase(column.column())
        || PLAIN.matcher(label).matches()) {
      return label;
    }
    return SystemFunctions.shownName(read(new Words(label.replaceFirst("\\.\\.\\.$", ""))));
  }

  /** Reads an expression up to the end of its brackets. */
  private static String read(Words words) {
    String name = operand(words);
    while (!words.atEnd() && !words.sees(")")) {
      if (words.takeAny("::", "AS")) {
        String type = Words.nameOf(words.next());
        name = name.equals(NAMELESS) || name.equals("case") ? PgType.shortName(type) : name;
        pass(words);
      } else if (words.sees("[")
          || words.sees("OVER")
          || words.sees("FILTER")
          || words.sees("WITHIN")
          || words.sees("FROM")) {
        pass(words);
      } else {
        pass(words);
        return NAMELESS;
      }
    }
    return name;
  }

  private static String operand(Words words) {
    if (words.take("(") || words.take("CAST", "(")) {
      words.take("SELECT");
      String inner = read(words);
      words.take(")");
      return inner;
    }
    if (words.sees("CASE")) {
      pass(words);
      return "case";
    }
    String name = Words.nameOf(words.next());
    while (words.take(".")) {
      name = Words.nameOf(words.next());
    }
    if (words.take("(")) {
      pass(words);
      words.take(")");
    }
    return name.isEmpty() ? NAMELESS : name;
  }

  /** Passes all up to the end of the brackets that are open. */
  private static void pass(Words words) {
    for (int depth = 0; !words.atEnd() && (depth > 0 || !words.sees(")")); ) {
      Lexeme next = words.next();
      depth += next.is("(") ? 1 : next.is(")") ? -1 : 0;
    }
  }
}
