package io.rollcall.internal.sql.grammar;

import static io.rollcall.internal.sql.grammar.GrammarConstants.ALL;
import static io.rollcall.internal.sql.grammar.GrammarConstants.BY;
import static io.rollcall.internal.sql.grammar.GrammarConstants.COMMA;
import static io.rollcall.internal.sql.grammar.GrammarConstants.DISTINCT;
import static io.rollcall.internal.sql.grammar.GrammarConstants.EOF;
import static io.rollcall.internal.sql.grammar.GrammarConstants.FROM;
import static io.rollcall.internal.sql.grammar.GrammarConstants.IDENTIFIER;
import static io.rollcall.internal.sql.grammar.GrammarConstants.LPAREN;
import static io.rollcall.internal.sql.grammar.GrammarConstants.QUOTED_STRING;
import static io.rollcall.internal.sql.grammar.GrammarConstants.RPAREN;
import static io.rollcall.internal.sql.grammar.GrammarConstants.SELECT;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Spells out, token by token, the forms that tools write and the grammar lacks. */
final class Shorthands {
  private static final Set<Integer> BEFORE_TABLE =
      Set.of(FROM, GrammarConstants.JOIN, GrammarConstants.LATERAL, COMMA, LPAREN);
  private static final Set<Integer> QUERY_STARTS =
      Set.of(SELECT, GrammarConstants.WITH, GrammarConstants.VALUES);

  private static final Set<Integer> QUANTIFIERS =
      Set.of(GrammarConstants.ANY, GrammarConstants.SOME, ALL);
  private static final Map<String, String> OTHER_SPELLINGS =
      Map.of(
          "~~",
          "LIKE",
          "~~*",
          "ILIKE",
          "!~~",
          "NOT LIKE",
          "!~~*",
          "NOT ILIKE",
          "ISNULL",
          "IS NULL",
          "NOTNULL",
          "IS NOT NULL");

  private static final Set<String> PREFIX_OPERATORS = Set.of("~", "@", "|", "||");

  /** After these an operand starts, so ISNULL is a name. */
  private static final Pattern BEFORE_OPERAND =
      Pattern.compile(
          "(?i)SELECT|DISTINCT|BY|FROM|AS|ON|WHERE|HAVING|AND|OR|NOT|WHEN|THEN|ELSE|[(,=]");

  private final List<Token> in;
  private final List<Token> out = new ArrayList<>();
  private final Deque<Level> levels = new ArrayDeque<>(List.of(new Level(0)));
  private int next;

  /** What lies between two parentheses or braces. Numbers are places among the tokens given out. */
  private static final class Level {
    final int start;
    int groupKeys = -1;
    boolean hidesBraces;
    boolean ofPosition;
    boolean hasFrom;
    boolean ofSubstring;
    boolean hasSetOperator;
    @Nullable Token top;

    Level(int start) {
      this.start = start;
    }
  }

  private Shorthands(List<Token> in) {
    this.in = in;
  }

  /** The last token is the end of the text. */
  static List<Token> spellOut(List<Token> written) {
    Shorthands tokens = new Shorthands(TimeShorthands.spellOut(written));
    while (tokens.next < tokens.in.size()) {
      tokens.take(tokens.in.get(tokens.next++), tokens.levels.element());
    }
    return tokens.out;
  }

  private void take(Token token, Level level) {
    if (behind(1).kind == GrammarConstants.DOT && token.kind != EOF) {
      out.add(token);
      return;
    }
    switch (token.kind) {
      case LPAREN,
          GrammarConstants.LBRACE,
          GrammarConstants.LBRACE_FN,
          GrammarConstants.LBRACE_D,
          GrammarConstants.LBRACE_T,
          GrammarConstants.LBRACE_TS ->
          open(token);
      case RPAREN, GrammarConstants.RBRACE, GrammarConstants.SEMICOLON, EOF -> close(token, level);
      case GrammarConstants.IN, FROM -> {
        level.hasFrom |= token.kind == FROM;
        out.add(level.ofPosition ? KeywordLexer.madeUp(",", token) : token);
      }
      case COMMA -> {
        Token function = level.start >= 2 ? out.get(level.start - 2) : token;
        if (function.kind == GrammarConstants.TRIM && !level.hasFrom) {
          function.image = "btrim";
          function.kind = IDENTIFIER;
        }
        out.add(token);
      }
      case GrammarConstants.FOR -> {
        if (level.ofSubstring && !level.hasFrom) {
          Token first = KeywordLexer.madeUp("1", token);
          first.kind = GrammarConstants.UNSIGNED_INTEGER_LITERAL;
          out.addAll(List.of(KeywordLexer.madeUp("FROM", token), first));
        }
        out.add(token);
      }
      default -> {
        if (!replaces(token, level)) {
          note(token, level);
          out.add(token);
        }
      }
    }
  }

  /** JDBC's {escape ..}, {limit ..} and {oj ..} mean what stands in them. */
  private void open(Token bracket) {
    boolean outerJoin = isWord(ahead(0), "oj");
    boolean hidden =
        bracket.kind == GrammarConstants.LBRACE
            && (outerJoin || isWord(ahead(0), "escape") || isWord(ahead(0), "limit"));
    // The grammar takes a single name or literal before the IN of POSITION.
    boolean position =
        behind(1).kind == GrammarConstants.POSITION
            && bracket.kind == LPAREN
            && ahead(1).kind != GrammarConstants.IN;
    if (position) {
      behind(1).kind = IDENTIFIER;
    }
    if (bracket.kind == GrammarConstants.LBRACE_FN) {
      ahead(0).image = ahead(0).image.toUpperCase(Locale.ROOT);
    }
    if (hidden) {
      next += outerJoin ? 1 : 0;
    } else {
      out.add(bracket);
    }
    levels.push(new Level(out.size()));
    levels.element().hidesBraces = hidden;
    levels.element().ofPosition = position;
    levels.element().ofSubstring = behind(2).kind == GrammarConstants.SUBSTRING;
  }

  private void close(Token end, Level level) {
    Token top = level.top;
    if (top != null) {
      if (level.hasSetOperator) {
        throw Positions.error(
            ErrorCode.SYNTAX,
            "Beside a set operator, write LIMIT in place of TOP",
            top.beginLine,
            top.beginColumn);
      }
      Token count = KeywordLexer.madeUp("LIMIT", behind(1));
      count.kind = top.kind;
      count.image = top.image;
      out.addAll(List.of(KeywordLexer.madeUp("LIMIT", count), count));
      level.top = null;
    }
    if (level.hidesBraces && end.kind == GrammarConstants.RBRACE) {
      KeywordLexer.absorb(behind(1), end);
    } else if (level.hidesBraces) {
      throw Positions.error(
          ErrorCode.SYNTAX, "Syntax error: a brace is not closed", end.beginLine, end.beginColumn);
    } else {
      out.add(end);
    }
    if (levels.size() > 1 && end.kind != GrammarConstants.SEMICOLON) {
      levels.pop();
    }
  }

  /** True if the token, and some after it, have been replaced. */
  private boolean replaces(Token token, Level level) {
    boolean startsItems =
        behind(1).kind == SELECT
            || (behind(2).kind == SELECT && (behind(1).kind == DISTINCT || behind(1).kind == ALL));
    if (isWord(token, "top")
        && startsItems
        && ahead(0).kind == GrammarConstants.UNSIGNED_INTEGER_LITERAL) {
      level.top = in.get(next++);
    } else if (isWord(token, "with") && isWord(ahead(0), "rollup") && level.groupKeys >= 0) {
      insert(level.groupKeys, "ROLLUP", "(");
      out.add(KeywordLexer.madeUp(")", in.get(next++)));
    } else if (isWord(token, "regexp")
        && (ahead(0).kind == QUOTED_STRING || ahead(0).kind == GrammarConstants.HOOK)) {
      out.add(KeywordLexer.madeUp("RLIKE", token));
    } else if (token.kind != QUOTED_STRING
        && OTHER_SPELLINGS.containsKey(token.image.toUpperCase(Locale.ROOT))
        && (token.kind != IDENTIFIER
            || !BEFORE_OPERAND.matcher(String.valueOf(behind(1).image)).matches())) {
      Arrays.stream(
              OTHER_SPELLINGS.getOrDefault(token.image.toUpperCase(Locale.ROOT), "").split(" ", -1))
          .forEach(word -> out.add(KeywordLexer.madeUp(word, token)));
    } else if (token.kind == SELECT
        && ahead(0).kind == FROM
        && behind(2).kind == GrammarConstants.EXISTS) {
      out.addAll(List.of(token, KeywordLexer.madeUp("TRUE", token)));
    } else if (token.kind == GrammarConstants.ONLY
        && (behind(1).kind == FROM || behind(1).kind == GrammarConstants.JOIN)) {
      // No table inherits from another.
      return true;
    } else if (token.kind == GrammarConstants.SIMILAR
        && level.ofSubstring
        && ahead(0).kind != GrammarConstants.TO) {
      throw Calls.refusal(
          "substring with SIMILAR", new SqlParserPos(token.beginLine, token.beginColumn));
    } else if (token.kind == GrammarConstants.LBRACKET
        && behind(1).kind == GrammarConstants.LBRACKET) {
      throw Calls.refusal("arrays of arrays", new SqlParserPos(token.beginLine, token.beginColumn));
    } else if (PREFIX_OPERATORS.contains(token.image)
        && behind(2).kind != GrammarConstants.DOT
        && BEFORE_OPERAND.matcher(String.valueOf(behind(1).image)).matches()) {
      throw Calls.refusal(
          "an operator before its operand; write bitnot, abs, sqrt or cbrt,",
          new SqlParserPos(token.beginLine, token.beginColumn));
    } else if (QUANTIFIERS.contains(token.kind)
        && ahead(0).kind == LPAREN
        && followsMatchOperator()) {
      // The grammar has these after comparisons only.
      out.add(KeywordLexer.madeUp(token.kind == ALL ? Calls.ALL : Calls.ANY, token));

    } else if (isWord(token, "current_schema")
        && ahead(0).kind == LPAREN
        && ahead(1).kind == RPAREN) {
      out.add(token);
      next++;
      KeywordLexer.absorb(token, in.get(next++));
    } else {
      return false;
    }
    return true;
  }

  private boolean followsMatchOperator() {
    int operator = behind(behind(1).kind == GrammarConstants.STAR ? 2 : 1).kind;
    return operator == GrammarConstants.TILDE
        || behind(1).kind == GrammarConstants.LIKE
        || behind(1).kind == GrammarConstants.ILIKE;
  }

  private void note(Token token, Level level) {
    switch (token.kind) {
      case GrammarConstants.UNION,
          GrammarConstants.INTERSECT,
          GrammarConstants.EXCEPT,
          GrammarConstants.SET_MINUS ->
          level.hasSetOperator = true;
      case BY -> {
        if (behind(1).kind == GrammarConstants.GROUP) {
          level.groupKeys = out.size() + 1;
        } else if (behind(1).kind == GrammarConstants.ORDER) {
          makeOrderable(level);
        }
      }
      case GrammarConstants.LIMIT, GrammarConstants.FETCH -> makeOrderable(level);
      default -> {}
    }
  }

  /**
   * The grammar reads FROM ((SELECT ..) UNION (SELECT ..) ORDER BY ..) as a join, without order.
   */
  private void makeOrderable(Level level) {
    int first = level.start;
    while (first < out.size() && out.get(first).kind == LPAREN) {
      first++;
    }
    if (level.start >= 2
        && first > level.start
        && first < out.size()
        && QUERY_STARTS.contains(out.get(first).kind)
        && BEFORE_TABLE.contains(out.get(level.start - 2).kind)) {
      insert(level.start, "SELECT", "*", "FROM");
    }
  }

  private void insert(int place, String... images) {
    Token neighbour = out.get(place - 1);
    out.addAll(
        place, Arrays.stream(images).map(image -> KeywordLexer.madeUp(image, neighbour)).toList());
  }

  private Token ahead(int skipped) {
    return in.get(Math.min(next + skipped, in.size() - 1));
  }

  private Token behind(int steps) {
    return steps <= out.size() ? out.get(out.size() - steps) : new Token();
  }

  private static boolean isWord(Token token, String word) {
    return word.equalsIgnoreCase(token.image);
  }
}
