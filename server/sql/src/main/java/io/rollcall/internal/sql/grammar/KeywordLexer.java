package io.rollcall.internal.sql.grammar;

import static io.rollcall.internal.sql.grammar.GrammarConstants.IDENTIFIER;

import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/** Forgives, by looking at a token's neighbours, what the grammar cannot. */
public final class KeywordLexer extends GrammarTokenManager {

  private final Deque<Token> ahead;
  private final BitSet lacksFrom = new BitSet();
  private Token latest = new Token();
  private int openCases;
  private int depth;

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
    latest = withFrom(token);
    return latest;
  }

  /** The grammar has no WHERE without FROM, so SELECT 1 WHERE false is given a row to filter. */
  private Token withFrom(Token token) {
    switch (token.kind) {
      case GrammarConstants.LPAREN -> depth++;
      case GrammarConstants.RPAREN -> {
        lacksFrom.clear(depth);
        depth = Math.max(0, depth - 1);
      }
      case GrammarConstants.SELECT -> lacksFrom.set(depth);
      case GrammarConstants.FROM ->
          lacksFrom.set(depth, lacksFrom.get(depth) && latest.kind == GrammarConstants.DISTINCT);
      case GrammarConstants.WHERE -> {
        if (lacksFrom.get(depth)
            && latest.kind != GrammarConstants.SELECT
            && latest.kind != GrammarConstants.STAR) {
          lacksFrom.clear(depth);
          ahead.addFirst(token);
          List.of(")", "TRUE", "VALUES", "(")
              .forEach(image -> ahead.addFirst(madeUp(image, token)));
          return madeUp("FROM", token);
        }
      }
      default -> {}
    }
    return token;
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
          GrammarConstants.REGR_AVGX,
          GrammarConstants.REGR_AVGY,
          GrammarConstants.REGR_INTERCEPT,
          GrammarConstants.REGR_R2,
          GrammarConstants.REGR_SLOPE,
          GrammarConstants.REGR_SXY ->
          true;
      case GrammarConstants.END -> openCases == 0;
      case GrammarConstants.GROUP, GrammarConstants.ORDER ->
          peek().kind != GrammarConstants.BY && latest.kind != GrammarConstants.WITHIN;
      case GrammarConstants.PARTITION -> peek().kind != GrammarConstants.BY;
      case GrammarConstants.OFFSET ->
          !startsCount(peek()) && peek().kind != GrammarConstants.LPAREN;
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
              GrammarConstants.LPAREN ->
              true;
          default -> false;
        };
  }

  private static boolean startsCount(Token token) {
    return token.kind == GrammarConstants.UNSIGNED_INTEGER_LITERAL
        || token.kind == GrammarConstants.HOOK;
  }

  private Token peek() {

    return ahead.element();
  }
}
