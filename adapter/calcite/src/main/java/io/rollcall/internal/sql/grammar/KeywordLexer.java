package io.rollcall.internal.sql.grammar;

import static io.rollcall.internal.sql.grammar.GrammarConstants.BACKTICKED;
import static io.rollcall.internal.sql.grammar.GrammarConstants.IDENTIFIER;

import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Forgives, by looking at a token's neighbours, what the grammar cannot. */
public final class KeywordLexer extends GrammarTokenManager {
  private static final Pattern QUANTITY =
      Pattern.compile("(?i)'\\s*(-?[0-9.]+)\\s*(second|minute|hour|day|week|month|year)s?\\s*'");
  private static final List<String> TOKEN_IMAGES = List.of(GrammarConstants.tokenImage);

  private final Deque<Token> ahead = new ArrayDeque<>();
  private Token latest = new Token();
  private int openCases;

  private KeywordLexer(SimpleCharStream characters) {
    super(characters, GrammarConstants.DQID);
  }

  /** A parser of the text, whose {@code token_source} is such a lexer. */
  public static Grammar grammarOf(String sql) {
    Grammar grammar = new Grammar(new StringReader(sql));
    grammar.token_source = new KeywordLexer(grammar.jj_input_stream);
    grammar.setTabSize(1);
    return grammar;
  }

  /** The furthest token that the parser has looked at: after an error, the one at fault. */
  public Token latest() {
    return latest;
  }

  /** The line and column of the character that was read last. */
  public SqlParserPos position() {
    return new SqlParserPos(input_stream.getBeginLine(), input_stream.getBeginColumn());
  }

  @Override
  public Token getNextToken() {
    Token token = ahead.isEmpty() ? super.getNextToken() : ahead.remove();
    if (token.kind == BACKTICKED) {
      String name = token.image.substring(1, token.image.length() - 1).replace("``", "`");
      token.image = '"' + name.replace("\"", "\"\"") + '"';
      token.kind = GrammarConstants.QUOTED_IDENTIFIER;
    } else if (isKeyword(token) && isName(token)) {
      token.kind = IDENTIFIER;
    } else if (token.kind == GrammarConstants.QUOTED_STRING
        && latest.kind == GrammarConstants.INTERVAL) {
      splitQuantity(token);
    } else if (token.kind == GrammarConstants.CASE || token.kind == GrammarConstants.END) {
      openCases += token.kind == GrammarConstants.CASE ? 1 : -1;
    }
    latest = token;
    return token;
  }

  private static boolean isKeyword(Token token) {
    return token.kind > 0
        && TOKEN_IMAGES.get(token.kind).equalsIgnoreCase('"' + token.image + '"')
        && Character.isLetter(token.image.charAt(0));
  }

  private boolean isName(Token word) {
    if (latest.kind == GrammarConstants.DOT) {
      return true;
    }
    return switch (word.kind) {
      // Calcite's rule for this takes other arguments than PostgreSQL's function does.
      case GrammarConstants.DATE_TRUNC -> true;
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

  /** Reads PostgreSQL's INTERVAL '5 minutes' as INTERVAL '5' MINUTE. */
  private void splitQuantity(Token quantity) {
    Matcher parts = QUANTITY.matcher(quantity.image);
    if (parts.matches()) {
      Token unit = new Token();
      unit.image = parts.group(2).toUpperCase(Locale.ROOT);
      unit.kind = TOKEN_IMAGES.indexOf('"' + unit.image + '"');
      unit.beginLine = quantity.beginLine;
      unit.beginColumn = quantity.beginColumn;
      unit.endLine = quantity.endLine;
      unit.endColumn = quantity.endColumn;
      quantity.image = "'" + parts.group(1) + "'";
      ahead.addFirst(unit);
    }
  }

  private Token peek() {
    if (ahead.isEmpty()) {
      ahead.add(super.getNextToken());
    }
    return ahead.element();
  }
}
