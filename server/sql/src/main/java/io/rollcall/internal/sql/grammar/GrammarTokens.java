package io.rollcall.internal.sql.grammar;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.text.Lexeme;
import io.rollcall.internal.sql.text.Lexer;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Gives lexemes the kinds and the spelling that the grammar knows. */
final class GrammarTokens {
  private static final Map<String, Integer> KINDS = new HashMap<>();
  private static final Set<String> JDBC_ESCAPES = Set.of("D", "T", "TS", "FN");
  private static final Set<String> OTHER_OPERATORS =
      Set.of(
          "->", "->>", "#>", "#>>", "#-", "@>", "<@", "&&", "?|", "?&", "|", "#", "<<", ">>", "^@");

  /** All text is Unicode, so what stands before one as in _UTF8'..' says nothing. */
  private static final Pattern CHARSET = Pattern.compile("(?i)_(utf|latin)\\w+");

  static {
    for (int kind = 0; kind < GrammarConstants.tokenImage.length; kind++) {
      String image = GrammarConstants.tokenImage[kind];
      if (image.startsWith("\"")) {
        KINDS.putIfAbsent(image.substring(1, image.length() - 1), kind);
      }
    }
    KINDS.putAll(
        Map.of(
            "{D", GrammarConstants.LBRACE_D,
            "{T", GrammarConstants.LBRACE_T,
            "{TS", GrammarConstants.LBRACE_TS,
            "{FN", GrammarConstants.LBRACE_FN));
  }

  private GrammarTokens() {}

  /** The last is the end of the text. */
  static List<Token> of(String sql) {
    List<Token> tokens = new ArrayList<>();
    Lexer lexer = new Lexer(sql);
    Lexeme previous = null;
    do {
      Lexeme next = lexer.nextSignificant();
      Token token = tokenOf(next);
      String word = next.text().toUpperCase(Locale.ROOT);
      if (previous != null && previous.is("{") && JDBC_ESCAPES.contains(word)) {
        tokens.get(tokens.size() - 1).kind = kindOf("{" + word);
      } else if (previous != null
          && previous.end() == next.start()
          && next.kind() == Lexeme.Kind.STRING
          && CHARSET.matcher(previous.text()).matches()) {
        tokens.set(tokens.size() - 1, token);
      } else if (previous != null
          && previous.kind() == Lexeme.Kind.NUMBER
          && previous.end() == next.start()
          && next.kind() == Lexeme.Kind.WORD) {
        // 1_000 would be 1 with an alias.
        throw error("a number runs into the letters '%.40s'".formatted(next.text()), next);
      } else {
        tokens.add(token);
      }
      previous = next;
    } while (previous.kind() != Lexeme.Kind.END);
    return tokens;
  }

  /** That of a keyword in upper case or of a sign, or else that of a name. */
  static int kindOf(String image) {
    return KINDS.getOrDefault(image, GrammarConstants.IDENTIFIER);
  }

  private static Token tokenOf(Lexeme lexeme) {
    Token token = new Token();
    token.beginLine = lexeme.line();
    token.beginColumn = lexeme.column();
    token.endLine = lexeme.endLine();
    token.endColumn = lexeme.endColumn();
    token.kind = kindOf(lexeme);
    token.image =
        switch (lexeme.kind()) {
          case STRING -> "'" + lexeme.value().replace("'", "''") + "'";
          case QUOTED_NAME -> '"' + lexeme.value().replace("\"", "\"\"") + '"';
          // Whoever writes 7 / 2. wants no division of integers.
          case NUMBER -> lexeme.text().endsWith(".") ? lexeme.text() + "0" : lexeme.text();
          default -> lexeme.text();
        };
    return token;
  }

  private static int kindOf(Lexeme lexeme) {
    String text = lexeme.text();
    return switch (lexeme.kind()) {
      case WORD ->
          text.chars().allMatch(letter -> letter < 128)
              ? kindOf(text.toUpperCase(Locale.ROOT))
              : GrammarConstants.IDENTIFIER;
      case QUOTED_NAME -> {
        if (text.length() == 2) {
          throw error("a name in quotes is empty", lexeme);
        }
        yield GrammarConstants.QUOTED_IDENTIFIER;
      }
      case STRING -> GrammarConstants.QUOTED_STRING;
      case ENCODED ->
          text.charAt(1) == '\''
              ? GrammarConstants.BINARY_STRING_LITERAL
              : text.endsWith("'")
                  ? GrammarConstants.UNICODE_STRING_LITERAL
                  : GrammarConstants.UNICODE_QUOTED_IDENTIFIER;
      case NUMBER ->
          text.contains("e") || text.contains("E")
              ? GrammarConstants.APPROX_NUMERIC_LITERAL
              : text.contains(".")
                  ? GrammarConstants.DECIMAL_NUMERIC_LITERAL
                  : GrammarConstants.UNSIGNED_INTEGER_LITERAL;
      case PARAMETER ->
          lexeme.is("?") ? GrammarConstants.HOOK : GrammarConstants.NUMBERED_PARAMETER;
      case SIGN ->
          OTHER_OPERATORS.contains(text)
              ? GrammarConstants.OTHER_OPERATOR
              : KINDS.getOrDefault(text, GrammarConstants.BEL);
      case UNCLOSED ->
          throw error(
              (text.startsWith("/") ? "a comment" : "a quotation mark") + " is not closed", lexeme);
      case STRAY, SPACE, COMMENT -> throw error(describeStray(text.codePointAt(0)), lexeme);
      case END -> GrammarConstants.EOF;
    };
  }

  /** Most are invisible, or look like what was meant: they come with text that is pasted. */
  private static String describeStray(int point) {
    String meant =
        Character.isSpaceChar(point)
            ? " in place of a plain space"
            : "‘’‚´".indexOf(point) >= 0
                ? " in place of '"
                : "“”„".indexOf(point) >= 0
                    ? " in place of \""
                    : "‐‑–—−".indexOf(point) >= 0 ? " in place of -" : "";
    return "the character U+%04X %s stands%s"
        .formatted(
            point, Objects.requireNonNullElse(Character.getName(point), "(unassigned)"), meant);
  }

  private static RollcallException error(String problem, Lexeme at) {
    return Positions.error(ErrorCode.SYNTAX, "Syntax error: " + problem, at.line(), at.column());
  }
}
