package io.rollcall.internal.sql.parse;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.grammar.Grammar;
import io.rollcall.internal.sql.grammar.GrammarConstants;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.grammar.Token;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;

/**
 * Reads a statement word by word. Words are matched by their text, so that the many words of CREATE
 * TABLE need not become keywords.
 */
final class Tokens {
  private final Grammar grammar;

  Tokens(Grammar grammar) {
    this.grammar = grammar;
  }

  /** The text of a token ahead, from 1, in upper case. */
  String peek(int distance) {
    return grammar.getToken(distance).image.toUpperCase(Locale.ROOT);
  }

  boolean sees(String... words) {
    return IntStream.range(0, words.length).allMatch(i -> peek(i + 1).equals(words[i]));
  }

  /** Passes the words if they are next. */
  boolean take(String... words) {
    boolean found = sees(words);
    for (int i = 0; found && i < words.length; i++) {
      grammar.getNextToken();
    }
    return found;
  }

  void expect(String... words) {
    for (String word : words) {
      if (!take(word)) {
        throw expected(word);
      }
    }
  }

  boolean atEnd() {
    return grammar.getToken(1).kind == GrammarConstants.EOF || sees(";");
  }

  boolean seesText() {
    int kind = grammar.getToken(1).kind;
    return kind == GrammarConstants.QUOTED_STRING
        || kind == GrammarConstants.C_STYLE_ESCAPED_STRING_LITERAL
        || kind == GrammarConstants.UNICODE_STRING_LITERAL;
  }

  SqlIdentifier tableName() throws ParseException {
    return grammar.CompoundIdentifier();
  }

  String name() throws ParseException {
    return grammar.SimpleIdentifier().getSimple();
  }

  /** A name that may also be a reserved word. */
  String word() throws ParseException {
    return peek(1).matches("[A-Z]\\w*") ? grammar.getNextToken().image : name();
  }

  String text() throws ParseException {
    if (!seesText()) {
      throw expected("text in single quotes");
    }
    // The grammar would join it to a text that follows.
    return grammar.getToken(1).kind == GrammarConstants.QUOTED_STRING
        ? SqlParserUtil.parseString(grammar.getNextToken().image)
        : String.valueOf(SqlLiteral.unchain(grammar.StringLiteral()).toValue());
  }

  /** Text, a number, TRUE or FALSE. */
  String value() throws ParseException {
    return peek(1).matches("[0-9.]+|TRUE|FALSE")
        ? grammar.getNextToken().image.toLowerCase(Locale.ROOT)
        : text();
  }

  int number() {
    if (!peek(1).matches("[0-9]{1,9}")) {
      throw expected("a whole number");
    }
    return Integer.parseInt(grammar.getNextToken().image);
  }

  List<String> names() throws ParseException {
    List<String> names = new ArrayList<>();
    expect("(");
    do {
      names.add(name());
    } while (take(","));
    expect(")");
    return names;
  }

  SqlNode query() throws ParseException {
    Token first = grammar.getToken(1);
    SqlNode query = grammar.SqlStmt();
    if (!query.isA(SqlKind.QUERY)) {
      throw Positions.error(
          ErrorCode.SYNTAX, "Syntax error: expected a query", first.beginLine, first.beginColumn);
    }
    return query;
  }

  SqlParserPos position() {
    return new SqlParserPos(grammar.getToken(1).beginLine, grammar.getToken(1).beginColumn);
  }

  RollcallException expected(String what) {
    String found = atEnd() ? "the end" : String.format("'%.40s'", grammar.getToken(1).image);
    return error(ErrorCode.SYNTAX, "Syntax error: expected " + what + " but found " + found);
  }

  /** At the next token. */
  RollcallException error(ErrorCode code, String problem) {
    return Positions.error(code, problem, position());
  }
}
