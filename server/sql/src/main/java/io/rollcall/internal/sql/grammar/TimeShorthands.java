package io.rollcall.internal.sql.grammar;

import static io.rollcall.internal.sql.grammar.GrammarConstants.DOT;
import static io.rollcall.internal.sql.grammar.GrammarConstants.IDENTIFIER;
import static io.rollcall.internal.sql.grammar.GrammarConstants.QUOTED_STRING;

import io.rollcall.internal.protocol.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells out PostgreSQL's and MySQL's ways to write intervals, units and typed literals. */
final class TimeShorthands {
  private static final String TEXT = "'..'";

  private static final Pattern ONE_UNIT =
      Pattern.compile("(?i)'(-?[0-9]+) (year|month|day|hour|minute|second)s?'");

  private final List<Token> in;
  private final List<Token> out = new ArrayList<>();
  private int next;

  private TimeShorthands(List<Token> in) {
    this.in = in;
  }

  /** The last token is the end of the text. */
  static List<Token> spellOut(List<Token> statement) {
    TimeShorthands tokens = new TimeShorthands(statement);
    while (tokens.next < statement.size()) {
      if (tokens.next > 0 && tokens.ahead(-1).kind != DOT) {
        tokens.spellOutNext();
      } else {
        tokens.copy(1);
      }
    }
    return tokens.out;
  }

  private void spellOutNext() {
    if (sees("interval", TEXT) && !isUnit(ahead(2))) {
      interval();
    } else if (sees("interval") && followsCast() && !isUnit(ahead(1))) {
      ahead(0).kind = IDENTIFIER;
      copy(1);
    } else if (sees("interval", "?")) {
      copy(1);
      add("(");
      copy(1);
      add(")");
    } else if (sees("float", "(")
        && ahead(2).image.matches("[0-9]{1,2}")
        && ahead(3).image.equals(")")) {
      DataType type = TypeWords.find("float", List.of(Integer.valueOf(ahead(2).image)));
      out.add(KeywordLexer.madeUp(String.valueOf(type), ahead(0)));
      skip(4);
    } else if (sees("without", "time", "zone", TEXT)) {
      skip(3);
    } else if (sees("timestamptz", TEXT) || (sees("timestamptz", "(") && followsCast())) {
      out.add(KeywordLexer.madeUp("TIMESTAMP", in.get(next++)));
      copy(sees("(") ? 3 : 0);
      add("WITH", "TIME", "ZONE");
    } else if (ahead(1).kind == QUOTED_STRING && isPlainType(ahead(0))) {
      Token type = in.get(next++);
      out.add(KeywordLexer.madeUp("CAST", type));
      add("(");
      copy(1);
      add("AS");
      out.add(type);
      out.add(KeywordLexer.madeUp(")", ahead(-1)));
    } else if (sees("extract", "(") && ahead(3).kind == GrammarConstants.FROM) {
      // The grammar knows only some fields, and others are reserved words.
      if (ahead(2).kind != GrammarConstants.QUOTED_IDENTIFIER) {
        ahead(2).image = ahead(2).image.replace("'", "").toLowerCase(Locale.ROOT);
        ahead(2).kind = IDENTIFIER;
      }
      copy(3);
    } else {
      copy(1);
    }
  }

  private boolean followsCast() {
    return ahead(-1).kind == GrammarConstants.AS || ahead(-1).image.equals("::");
  }

  private static boolean isUnit(Token word) {
    return word.kind != IDENTIFIER
        && word.image.matches("(?i)(year|quarter|month|week|day|hour|minute|second)s?");
  }

  /** As in numeric '1.5'. The grammar has rules for times, and decimal '.' is a CSV's option. */
  private static boolean isPlainType(Token word) {
    DataType type = TypeWords.find(word.image, List.of());
    return type != null
        && !type.kind().isTemporal()
        && !word.image.matches("(?i)interval|name|binary|decimal");
  }

  /** The grammar needs a unit after the text. Seconds change nothing, but a label reads badly. */
  private void interval() {
    Matcher simple = ONE_UNIT.matcher(ahead(1).image);
    if (simple.matches()) {
      ahead(1).image = "'" + simple.group(1) + "'";
    }
    copy(2);
    add(simple.matches() ? simple.group(2).toUpperCase(Locale.ROOT) : "SECOND");
  }

  private void add(String... images) {
    for (String image : images) {
      out.add(KeywordLexer.madeUp(image, out.get(out.size() - 1)));
    }
  }

  private void copy(int tokens) {
    out.addAll(in.subList(next, next + tokens));
    next += tokens;
  }

  private void skip(int tokens) {
    next += tokens;
    KeywordLexer.absorb(out.get(out.size() - 1), ahead(-1));
  }

  private boolean sees(String... images) {
    for (int i = 0; i < images.length; i++) {
      if (images[i].equals(TEXT)
          ? ahead(i).kind != QUOTED_STRING
          : !images[i].equalsIgnoreCase(ahead(i).image)) {
        return false;
      }
    }
    return true;
  }

  private Token ahead(int skipped) {
    return in.get(Math.min(next + skipped, in.size() - 1));
  }
}
