package io.rollcall.internal.sql.grammar;

import static io.rollcall.internal.sql.grammar.GrammarConstants.DOT;
import static io.rollcall.internal.sql.grammar.GrammarConstants.QUOTED_STRING;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayList;
import java.util.List;

/** Spells out PostgreSQL's and MySQL's ways to write intervals, units and zones. */
final class TimeShorthands {
  private static final String TEXT = "'..'";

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
    if (sees("interval", TEXT) && !IntervalWords.isUnit(ahead(2).image)) {
      interval(ahead(1), 2);
    } else if (sees(TEXT, "::", "interval") && !IntervalWords.isUnit(ahead(3).image)) {
      interval(ahead(0), 3);
    } else if (sees("cast", "(", TEXT, "as", "interval", ")")) {
      interval(ahead(2), 6);
    } else if (sees("date_bin", "(", TEXT, ",")) {
      copy(2);
      interval(ahead(0), 1);
    } else if (sees("timestamptz", TEXT)) {
      out.add(KeywordLexer.madeUp("TIMESTAMP", in.get(next++)));
    } else if (sees("interval", "?")) {
      copy(1);
      out.add(KeywordLexer.madeUp("(", ahead(0)));
      copy(1);
      out.add(KeywordLexer.madeUp(")", ahead(-1)));
    } else if (sees("extract", "(") && IntervalWords.isUnit(ahead(2).image)) {
      copy(2);
      out.add(KeywordLexer.madeUp(IntervalWords.singular(in.get(next++).image), ahead(-1)));
    } else if (sees("at", "time", "zone", "'UTC'")) {
      skip(4);
    } else if (sees("at", "time", "zone")) {
      throw error(
          ErrorCode.UNSUPPORTED, "In place of AT TIME ZONE, write convert_tz(t, 'UTC', 'zone')");
    } else {
      copy(1);
    }
  }

  /** Reads '1 hour 30 minutes' as INTERVAL '90' MINUTE, in place of so many tokens. */
  private void interval(Token text, int tokens) {
    IntervalWords quantity =
        IntervalWords.read(text.image.substring(1, text.image.length() - 1))
            .orElseThrow(
                () ->
                    error(
                        ErrorCode.INVALID_DATETIME,
                        "An interval is like '1 day 2 hours' or like '1 year 2 months'; to have"
                            + " both kinds, add two"));
    text.image = "'" + quantity.amount().toPlainString() + "'";
    out.add(KeywordLexer.madeUp("INTERVAL", ahead(0)));
    out.add(text);
    out.add(KeywordLexer.madeUp(quantity.unit(), text));
    skip(tokens);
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

  private RollcallException error(ErrorCode code, String problem) {
    return Positions.error(code, problem, ahead(0).beginLine, ahead(0).beginColumn);
  }
}
