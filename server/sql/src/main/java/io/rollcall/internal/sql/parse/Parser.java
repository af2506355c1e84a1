package io.rollcall.internal.sql.parse;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.grammar.Command;
import io.rollcall.internal.sql.grammar.Grammar;
import io.rollcall.internal.sql.grammar.GrammarConstants;
import io.rollcall.internal.sql.grammar.KeywordLexer;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.grammar.Token;
import io.rollcall.internal.sql.grammar.TokenMgrError;
import io.rollcall.internal.sql.text.Positions;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Parses one statement: a query, a {@link Command} or a {@link Write}. */
public final class Parser {
  private static final int MAX_NAME_LENGTH = 1024;
  private static final Set<String> WRITES =
      Set.of("BEGIN", "COMMIT", "DELETE", "MERGE", "ROLLBACK", "TRUNCATE", "UPDATE", "UPSERT");

  private static final Map<String, Set<String>> CHANGES =
      Map.of(
          "ALTER", Set.of("TABLE", "VIEW"),
          "CREATE", Set.of("SCHEMA", "VIEW", "OR REPLACE VIEW"),
          "DROP", Set.of("SCHEMA", "TABLE", "VIEW"));

  private Parser() {}

  public static SqlNode parse(String sql) {
    if (sql.isBlank()) {
      throw empty();
    }
    PlanningBudget.grew(TextLimits.check(sql));
    Grammar grammar = KeywordLexer.grammarOf(sql);
    KeywordLexer lexer = (KeywordLexer) grammar.token_source;
    grammar.setOriginalSql(sql);
    grammar.setQuotedCasing(Casing.UNCHANGED);
    grammar.setUnquotedCasing(Casing.UNCHANGED);
    grammar.setIdentifierMaxLength(MAX_NAME_LENGTH);
    grammar.setConformance(Dialect.INSTANCE);
    Token first = new Token();
    try {
      first = grammar.getToken(1);
      SqlNode statement = onlyStatement(grammar);
      TreeLimits.check(statement);
      return statement;
    } catch (ParseException e) {
      throw unexpected(lexer.latest()).causedBy(e);
    } catch (TokenMgrError e) {
      throw Positions.error(
              ErrorCode.SYNTAX,
              "Syntax error: a stray character or an unclosed comment",
              lexer.position())
          .causedBy(e);
    } catch (CalciteContextException e) {
      if (String.valueOf(e.getMessage()).contains("Non-query expression")
          && e.getPosLine() == first.beginLine
          && e.getPosColumn() == first.beginColumn) {
        throw unexpected(first).causedBy(e);
      }
      String problem = String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
      throw Positions.error(ErrorCode.SYNTAX, problem, e.getPosLine(), e.getPosColumn())
          .causedBy(e);
    } catch (CalciteException | IllegalArgumentException e) {
      Token at = lexer.latest();
      throw Positions.error(
              ErrorCode.SYNTAX, String.valueOf(e.getMessage()), at.beginLine, at.beginColumn)
          .causedBy(e);
    }
  }

  private static SqlNode onlyStatement(Grammar grammar) throws ParseException {
    Token first = grammar.getToken(1);
    if (first.kind == GrammarConstants.EOF) {
      throw empty();
    }
    Tokens tokens = new Tokens(grammar);
    SqlParserPos start = tokens.position();
    SqlNode statement =
        tokens.take("FORGET", "NODE")
            ? new Command(
                Command.Verb.FORGET_NODE, start, SqlLiteral.createCharString(tokens.text(), start))
            : tokens.take("KILL") ? kill(tokens, start) : WriteParser.parse(tokens);
    if (statement == null) {
      refuseUnsupported(grammar);
      statement = grammar.SqlStmt();
    }
    Token end = grammar.getNextToken();
    boolean terminated = end.kind == GrammarConstants.SEMICOLON;
    while (end.kind == GrammarConstants.SEMICOLON) {
      end = grammar.getNextToken();
    }
    if (end.kind != GrammarConstants.EOF) {
      throw terminated
          ? Positions.error(
              ErrorCode.SYNTAX,
              "Send one statement at a time: a second one starts",
              end.beginLine,
              end.beginColumn)
          : unexpected(((KeywordLexer) grammar.token_source).latest());
    }
    if (!(statement instanceof Command || statement instanceof Write)
        && !statement.isA(SqlKind.QUERY)) {
      throw unexpected(first);
    }
    return statement;
  }

  private static SqlNode kill(Tokens tokens, SqlParserPos start) throws ParseException {
    tokens.take("QUERY");
    return new Command(Command.Verb.KILL, start, SqlLiteral.createCharString(tokens.text(), start));
  }

  private static void refuseUnsupported(Grammar grammar) {
    Token first = grammar.getToken(1);
    String verb = first.image.toUpperCase(Locale.ROOT);
    if (CHANGES.containsKey(verb)) {
      int words = grammar.getToken(2).kind == GrammarConstants.OR ? 3 : 1;
      String object =
          IntStream.range(2, 2 + words)
              .mapToObj(i -> grammar.getToken(i).image.toUpperCase(Locale.ROOT))
              .collect(Collectors.joining(" "));
      if (CHANGES.get(verb).contains(object)
          || grammar.getToken(1 + words).kind == GrammarConstants.EOF) {
        return;
      }
      verb += " " + object;
    } else if (!WRITES.contains(verb)) {
      return;
    }
    throw Positions.error(
        ErrorCode.UNSUPPORTED,
        "Rollcall does not support " + verb,
        first.beginLine,
        first.beginColumn);
  }

  private static RollcallException empty() {
    return ErrorCode.SYNTAX.error("The statement is empty.");
  }

  private static RollcallException unexpected(Token token) {
    String problem =
        switch (token.kind) {
          case GrammarConstants.EOF -> "the statement ends too early";

          default -> String.format("unexpected '%.40s'", token.image.replace('\n', ' '));
        };
    return Positions.error(
        ErrorCode.SYNTAX, "Syntax error: " + problem, token.beginLine, token.beginColumn);
  }
}
