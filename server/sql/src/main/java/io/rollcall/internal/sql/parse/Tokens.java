package io.rollcall.internal.sql.parse;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.Parameters;
import io.rollcall.internal.sql.grammar.Grammar;
import io.rollcall.internal.sql.grammar.GrammarConstants;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.grammar.Token;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;

/**
 * Reads a statement word by word. Words are matched by their text, so that the many words of CREATE
 * TABLE need not become keywords.
 */
public final class Tokens {
  private static final Set<String> QUERY_STARTS = Set.of("SELECT", "WITH", "VALUES", "TABLE", "(");

  private final String sql;
  private final Grammar grammar;

  /** A query that is to be stored. Places in its tree count from the start of the statement. */
  public record WrittenQuery(String text, SqlNode tree) {}

  Tokens(String sql, Grammar grammar) {
    this.sql = sql;
    this.grammar = grammar;
  }

  /** The text of a token ahead, from 1, in upper case; empty after the last. */
  public String peek(int distance) {
    return grammar.getToken(distance).image.toUpperCase(Locale.ROOT);
  }

  public boolean sees(String... words) {
    return IntStream.range(0, words.length).allMatch(i -> peek(i + 1).equals(words[i]));
  }

  /** Passes the words if they are next. */
  public boolean take(String... words) {
    boolean found = sees(words);
    for (int i = 0; found && i < words.length; i++) {
      grammar.getNextToken();
    }
    return found;
  }

  public void expect(String... words) {
    for (String word : words) {
      if (!take(word)) {
        throw expected(word);
      }
    }
  }

  public boolean atEnd() {
    return grammar.getToken(1).kind == GrammarConstants.EOF || sees(";");
  }

  public boolean seesText() {
    int kind = grammar.getToken(1).kind;
    return kind == GrammarConstants.QUOTED_STRING
        || kind == GrammarConstants.UNICODE_STRING_LITERAL;
  }

  public SqlIdentifier tableName() throws ParseException {
    return grammar.CompoundIdentifier();
  }

  public String name() throws ParseException {
    return grammar.SimpleIdentifier().getSimple();
  }

  /** A name that may also be a reserved word. */
  public String word() throws ParseException {
    return peek(1).matches("[A-Z]\\w*") ? grammar.getNextToken().image : name();
  }

  public String text() throws ParseException {
    if (!seesText()) {
      throw expected("text in single quotes");
    }
    // The grammar would join it to a text that follows.
    return grammar.getToken(1).kind == GrammarConstants.QUOTED_STRING
        ? SqlParserUtil.parseString(grammar.getNextToken().image)
        : String.valueOf(SqlLiteral.unchain(grammar.StringLiteral()).toValue());
  }

  /** Text, a number, TRUE or FALSE. */
  public String value() throws ParseException {
    return peek(1).matches("[0-9.]+|TRUE|FALSE")
        ? grammar.getNextToken().image.toLowerCase(Locale.ROOT)
        : text();
  }

  public int number() {
    if (!peek(1).matches("[0-9]{1,9}")) {
      throw expected("a whole number");
    }
    return Integer.parseInt(grammar.getNextToken().image);
  }

  public List<String> names() throws ParseException {
    List<String> names = new ArrayList<>();
    expect("(");
    do {
      names.add(name());
    } while (take(","));
    expect(")");
    return names;
  }

  public boolean seesQuery() {
    return QUERY_STARTS.contains(peek(1));
  }

  public SqlNode query() throws ParseException {
    if (!seesQuery()) {
      throw error(ErrorCode.SYNTAX, "Syntax error: expected a query");
    }
    SqlNode query = grammar.WholeQuery();
    TreeLimits.check(query);
    return query;
  }

  /** The owner is what keeps the query, such as "A view". */
  public WrittenQuery writtenQuery(String owner) throws ParseException {
    SqlParserPos start = position();
    SqlNode tree = query();
    if (!Parameters.in(tree).isEmpty()) {
      throw ErrorCode.INVALID_STATEMENT.error("%s cannot have parameters.", owner);
    }
    Token last = grammar.getToken(0);
    return new WrittenQuery(
        Positions.textAt(sql, start.plus(new SqlParserPos(last.endLine, last.endColumn))), tree);
  }

  public SqlParserPos position() {
    return new SqlParserPos(grammar.getToken(1).beginLine, grammar.getToken(1).beginColumn);
  }

  public RollcallException expected(String what) {
    String found = atEnd() ? "the end" : String.format("'%.40s'", grammar.getToken(1).image);
    return error(ErrorCode.SYNTAX, "Syntax error: expected " + what + " but found " + found);
  }

  /** At the next token. */
  public RollcallException error(ErrorCode code, String problem) {
    return Positions.error(code, problem, position());
  }
}
