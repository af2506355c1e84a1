package io.rollcall.internal.sql.text;

import io.rollcall.internal.sql.text.Lexeme.Kind;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Cuts SQL into lexemes, by PostgreSQL's rules and with backticks. Whatever reads a statement's
 * text reads it through this. It refuses nothing: the lexemes, joined, are the text again.
 */
public final class Lexer {
  /** Each comes before those that it starts with. */
  private static final List<String> LONG_SIGNS =
      List.of(
          "!~~*", "!~~", "~~*", "~~", "->>", "->", "#>>", "#>", "#-", "::", "<=", ">=", "<>", "!=",
          "||", "=>", "@>", "<@", "&&", "<<", ">>", "^@", "?|", "?&");

  private static final String SIGNS = "()[]{};,.:=<>+-*/%^&|#~!@";
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private final String whole;
  private final @Nullable Reader stream;
  private final StringBuilder arrived = new StringBuilder();
  private boolean streamEnded;
  private int start;
  private int length;
  private int line = 1;
  private int column = 1;

  public Lexer(String sql) {
    whole = sql;
    stream = null;
  }

  /** Reads as the text arrives, and not beyond a semicolon. Throws UncheckedIOException. */
  public Lexer(Reader script) {
    whole = "";
    stream = script;
  }

  /** The next lexeme; at the end, {@code END} again and again. */
  public Lexeme next() {
    return cut(scan());
  }

  /** The next that is neither space nor a comment. */
  public Lexeme nextSignificant() {
    Lexeme next = next();
    while (next.isBlank()) {
      next = next();
    }
    return next;
  }

  /** Passes what is left of the line, which need not be SQL, and gives it. */
  public String restOfLine() {
    skipWhile(Lexer::isInLine);
    return cut(Kind.COMMENT).text();
  }

  private Kind scan() {
    int first = ahead(0);
    if (first < 0) {
      return Kind.END;
    }
    if (isSpace(first) || (first == BYTE_ORDER_MARK && start == 0)) {
      length++;
      skipWhile(Lexer::isSpace);
      return Kind.SPACE;
    }
    if (take("--") || take("//")) {
      skipWhile(Lexer::isInLine);
      return Kind.COMMENT;
    }
    if (take("/*")) {
      return blockComment();
    }
    if (isDigit(first) || (first == '.' && isDigit(ahead(1)))) {
      return number();
    }
    return switch (first) {
      case '\'' -> quoted(0, Kind.STRING, false);
      case '"', '`' -> quoted(0, Kind.QUOTED_NAME, false);
      case '$' -> afterDollar();
      default -> startsWord(pointAhead()) ? wordOrPrefix(Character.toUpperCase(first)) : sign();
    };
  }

  private Kind blockComment() {
    int depth = 1;
    while (depth > 0) {
      if (take("*/")) {
        depth--;
      } else if (take("/*")) {
        depth++;
      } else if (ahead(0) < 0) {
        return Kind.UNCLOSED;
      } else {
        length++;
      }
    }
    return Kind.COMMENT;
  }

  private Kind number() {
    skipWhile(Lexer::isDigit);
    if (take(".")) {
      skipWhile(Lexer::isDigit);
    }
    if (ahead(0) == 'e' || ahead(0) == 'E') {
      int digits = ahead(1) == '+' || ahead(1) == '-' ? 2 : 1;
      length += isDigit(ahead(digits)) ? digits : 0;
      skipWhile(Lexer::isDigit);
    }
    return Kind.NUMBER;
  }

  private Kind wordOrPrefix(int letter) {
    if ("ENX".indexOf(letter) >= 0 && ahead(1) == '\'') {
      return quoted(1, letter == 'X' ? Kind.ENCODED : Kind.STRING, letter == 'E');
    }
    if (letter == 'U' && ahead(1) == '&' && (ahead(2) == '\'' || ahead(2) == '"')) {
      return quoted(2, Kind.ENCODED, false);
    }
    skipWhile(Lexer::continuesWord);
    return Kind.WORD;
  }

  private Kind quoted(int prefix, Kind kind, boolean backslashes) {
    int quote = ahead(prefix);
    length += prefix + 1;
    for (int next = ahead(0); next >= 0; next = ahead(0)) {
      length++;
      if (next == quote && ahead(0) != quote) {
        return kind;
      }
      if (next == quote || (backslashes && next == '\\' && ahead(0) >= 0)) {
        length++;
      }
    }
    return Kind.UNCLOSED;
  }

  private Kind afterDollar() {
    length++;
    if (isDigit(ahead(0))) {
      skipWhile(Lexer::isDigit);
      return Kind.PARAMETER;
    }
    skipWhile(next -> next != '$' && continuesWord(next));
    if (!take("$")) {
      return length == 1 ? Kind.STRAY : Kind.WORD;
    }
    String tag = scanned();
    while (!take(tag)) {
      if (ahead(0) < 0) {
        return Kind.UNCLOSED;
      }
      length++;
    }
    return Kind.STRING;
  }

  private Kind sign() {
    int first = pointAhead();
    for (String sign : LONG_SIGNS) {
      if (sign.charAt(0) == first && !sees("?||") && take(sign)) {
        return Kind.SIGN;
      }
    }
    length += Character.charCount(first);
    return first == '?' ? Kind.PARAMETER : SIGNS.indexOf(first) >= 0 ? Kind.SIGN : Kind.STRAY;
  }

  private Lexeme cut(Kind kind) {
    String text = scanned();
    int firstLine = line;
    int firstColumn = column;
    int lastLine = line;
    int lastColumn = column;
    for (int at = 0; at < text.length(); at++) {
      lastLine = line;
      lastColumn = column++;
      if (text.charAt(at) == '\n' || (text.charAt(at) == '\r' && !text.startsWith("\n", at + 1))) {
        line++;
        column = 1;
      }
    }
    arrived.delete(0, length);
    start += length;
    length = 0;
    return new Lexeme(
        kind, text, start - text.length(), firstLine, firstColumn, lastLine, lastColumn);
  }

  private String scanned() {
    return stream == null ? whole.substring(start, start + length) : arrived.substring(0, length);
  }

  private boolean sees(String text) {
    int same = 0;
    while (same < text.length() && ahead(same) == text.charAt(same)) {
      same++;
    }
    return same == text.length();
  }

  private boolean take(String text) {
    boolean found = sees(text);
    length += found ? text.length() : 0;
    return found;
  }

  private void skipWhile(IntPredicate passes) {
    for (int next = pointAhead(); next >= 0 && passes.test(next); next = pointAhead()) {
      length += Character.charCount(next);
    }
  }

  private int pointAhead() {
    int first = ahead(0);
    return Character.isHighSurrogate((char) first) && Character.isLowSurrogate((char) ahead(1))
        ? Character.toCodePoint((char) first, (char) ahead(1))
        : first;
  }

  /** A character beyond those that have been scanned, or -1 after the last. */
  private int ahead(int skipped) {
    int at = length + skipped;
    if (stream == null) {
      return start + at < whole.length() ? whole.charAt(start + at) : -1;
    }
    try {
      while (!streamEnded && arrived.length() <= at) {
        int next = stream.read();
        streamEnded = next < 0;
        if (!streamEnded) {
          arrived.append((char) next);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return at < arrived.length() ? arrived.charAt(at) : -1;
  }

  private static boolean isSpace(int point) {
    return point == ' ' || (point >= '\t' && point <= '\r');
  }

  private static boolean isInLine(int point) {
    return point != '\n' && point != '\r';
  }

  private static boolean isDigit(int point) {
    return point >= '0' && point <= '9';
  }

  private static boolean startsWord(int point) {
    return point == '_' || Character.isUnicodeIdentifierStart(point);
  }

  private static boolean continuesWord(int point) {
    return point == '$'
        || (Character.isUnicodeIdentifierPart(point) && !Character.isIdentifierIgnorable(point));
  }
}
