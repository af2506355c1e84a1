package io.rollcall.internal.sql.grammar;

import static io.rollcall.internal.sql.grammar.GrammarConstants.IDENTIFIER;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.text.Positions;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Set;

/** Forgives, by looking at a token's neighbours, what the grammar cannot. */
public final class KeywordLexer extends GrammarTokenManager {

  private static final Set<Integer> STARTS_OTHER_COUNT =
      Set.of(GrammarConstants.LPAREN, GrammarConstants.NULL, GrammarConstants.QUOTED_STRING);

  private final Deque<Token> ahead;

  private Token latest = new Token();
  private int openCases;
  private int questionMarks;
  private boolean numbersParameters;

  private KeywordLexer(SimpleCharStream unused, String sql) {
    super(unused);
    ahead = new ArrayDeque<>(Shorthands.spellOut(GrammarTokens.of(sql)));
  }

  /** A parser of the text, whose {@code token_source} is such a lexer. */
  public static Grammar grammarOf(String sql) {
    Grammar grammar = new Grammar(new StringReader(""));
    grammar.token_source = new KeywordLexer(grammar.jj_input_stream, sql);
    return grammar;
  }

  /** The furthest token that the parser has looked at: after an error, the one at fault. */
  public Token latest() {
    return latest;
  }

  @Override
  public Token getNextToken() {
    Token token = ahead.remove();
    if (ahead.isEmpty()) {
      Token end = madeUp("", token);
      end.kind = GrammarConstants.EOF;
      ahead.add(end);
    }
    if (isKeyword(token) && isName(token)) {
      token.kind = IDENTIFIER;
    } else if (token.kind == GrammarConstants.CASE || token.kind == GrammarConstants.END) {
      openCases += token.kind == GrammarConstants.CASE ? 1 : -1;
    }
    latest = token;
    return latest;
  }

  static Token madeUp(String image, Token place) {
    Token token = new Token();
    token.image = image;
    token.kind = GrammarTokens.kindOf(image);
    token.beginLine = place.beginLine;
    token.beginColumn = place.beginColumn;
    token.endLine = place.endLine;
    token.endColumn = place.endColumn;
    return token;
  }

  /** Counts from 0. It is asked once for each parameter, in their order. */
  int indexOfParameter(Token parameter) {
    boolean numbered = parameter.kind == GrammarConstants.NUMBERED_PARAMETER;
    if (numbered ? questionMarks > 0 : numbersParameters) {
      throw Positions.error(
          ErrorCode.SYNTAX,
          "Parameters are all written as ? or all as $1, unlike the one",
          parameter.beginLine,
          parameter.beginColumn);
    }
    numbersParameters = numbered;
    return numbered ? Integer.parseInt(parameter.image.substring(1)) - 1 : questionMarks++;
  }

  /** Makes a keyword a name. */
  static void makeName(Token token) {
    token.kind = isKeyword(token) ? IDENTIFIER : token.kind;
  }

  /** A view's text ends where its last token does, so that one takes in what is dropped. */
  static void absorb(Token kept, Token dropped) {
    kept.endLine = dropped.endLine;
    kept.endColumn = dropped.endColumn;
  }

  private static boolean isKeyword(Token token) {
    return token.kind != GrammarConstants.EOF
        && Character.isLetter(token.image.charAt(0))
        && token.kind == GrammarTokens.kindOf(token.image.toUpperCase(Locale.ROOT));
  }

  private boolean isName(Token word) {
    if (latest.kind == GrammarConstants.DOT) {
      return true;
    }
    return switch (word.kind) {
      // Calcite has no rule for these, or one with other arguments than PostgreSQL's function.
      case GrammarConstants.DATE_TRUNC,
          GrammarConstants.WIDTH_BUCKET,
          GrammarConstants.UNNEST,
          GrammarConstants.TRIM_ARRAY,
          GrammarConstants.REGR_AVGX,
          GrammarConstants.REGR_AVGY,
          GrammarConstants.REGR_INTERCEPT,
          GrammarConstants.REGR_R2,
          GrammarConstants.REGR_SLOPE,
          GrammarConstants.REGR_SXY ->
          true;
      case GrammarConstants.END -> openCases == 0;
      case GrammarConstants.GROUP, GrammarConstants.ORDER ->
          peek().kind != GrammarConstants.BY
              && latest.kind != GrammarConstants.WITHIN
              && latest.kind != GrammarConstants.EXCLUDE;
      case GrammarConstants.PARTITION -> peek().kind != GrammarConstants.BY;
      case GrammarConstants.OFFSET ->
          !startsCount(peek()) && !STARTS_OTHER_COUNT.contains(peek().kind);
      case GrammarConstants.ROWS, GrammarConstants.RANGE, GrammarConstants.ROW -> !countsRows(word);
      case GrammarConstants.CURRENT ->
          peek().kind != GrammarConstants.ROW && peek().kind != GrammarConstants.VALUE;
      case GrammarConstants.RUNNING,
          GrammarConstants.PREV,
          GrammarConstants.NEXT,
          GrammarConstants.CLASSIFIER,
          GrammarConstants.FINAL ->
          latest.kind != GrammarConstants.FETCH;
      default -> false;
    };
  }

  /** As in FETCH FIRST 5 ROWS ONLY, CURRENT ROW, ROW(1, 2) and a window's RANGE BETWEEN. */
  private boolean countsRows(Token word) {
    int next = peek().kind;
    if (next == GrammarConstants.BETWEEN) {
      return switch (latest.kind) {
        case GrammarConstants.WHERE,
            GrammarConstants.AND,
            GrammarConstants.OR,
            GrammarConstants.NOT,
            GrammarConstants.WHEN,
            GrammarConstants.HAVING ->
            false;
        default -> true;
      };
    }
    return startsCount(latest)
        || startsCount(peek())
        || (latest.kind == GrammarConstants.CURRENT && word.kind == GrammarConstants.ROW)
        || switch (next) {
          case GrammarConstants.UNBOUNDED,
              GrammarConstants.CURRENT,
              GrammarConstants.INTERVAL,
              GrammarConstants.ONLY,
              GrammarConstants.WITH,
              GrammarConstants.LPAREN ->
              true;
          default -> false;
        };
  }

  private static boolean startsCount(Token token) {
    return token.kind == GrammarConstants.UNSIGNED_INTEGER_LITERAL
        || token.kind == GrammarConstants.HOOK
        || token.kind == GrammarConstants.NUMBERED_PARAMETER;
  }

  private Token peek() {

    return ahead.element();
  }
}
