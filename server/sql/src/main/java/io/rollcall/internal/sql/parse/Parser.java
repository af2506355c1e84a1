package io.rollcall.internal.sql.parse;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.grammar.Grammar;
import io.rollcall.internal.sql.grammar.GrammarConstants;
import io.rollcall.internal.sql.grammar.KeywordLexer;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.grammar.Token;
import io.rollcall.internal.sql.text.Positions;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlNode;

/** Parses one statement, and says what is wrong with one and where. */
public final class Parser {
  private static final int MAX_NAME_LENGTH = 1024;

  private static final Set<String> UNSUPPORTED =
      Set.of(
          "ABORT",
          "ALTER",
          "ANALYZE",
          "BEGIN",
          "CALL",
          "CHECKPOINT",
          "CLOSE",
          "COMMENT",
          "COMMIT",
          "COPY",
          "CREATE",
          "DEALLOCATE",
          "DECLARE",
          "DELETE",
          "DISCARD",
          "DO",
          "DROP",
          "END",
          "EXECUTE",
          "FETCH",
          "GRANT",
          "LISTEN",
          "LOCK",
          "MERGE",
          "NOTIFY",
          "PREPARE",
          "REINDEX",
          "RELEASE",
          "REVOKE",
          "ROLLBACK",
          "SAVEPOINT",
          "START",
          "TRUNCATE",
          "UPDATE",
          "UPSERT",
          "VACUUM");

  private static final Set<String> NAME_THEIR_OBJECT = Set.of("ALTER", "CREATE", "DROP");

  private Parser() {}

  /** A query, or a {@link Write}. */
  public static SqlNode parse(String sql) {
    return parse(sql, tokens -> tokens.seesQuery() ? tokens.query() : WriteParser.parse(tokens));
  }

  /** Refuses a statement that the syntax does not take, or not to its end. */
  public static <T> T parse(String sql, Syntax<T> syntax) {
    PlanningBudget.grew(TextLimits.check(sql));
    return PlanningBudget.timed(() -> parseWithinLimits(sql, syntax));
  }

  private static <T> T parseWithinLimits(String sql, Syntax<T> syntax) {
    Grammar grammar = KeywordLexer.grammarOf(sql);
    KeywordLexer lexer = (KeywordLexer) grammar.token_source;
    grammar.setQuotedCasing(Casing.UNCHANGED);
    grammar.setUnquotedCasing(Casing.UNCHANGED);
    grammar.setIdentifierMaxLength(MAX_NAME_LENGTH);
    grammar.setConformance(Dialect.INSTANCE);
    Tokens tokens = new Tokens(sql, grammar);
    if (tokens.sees("")) {
      throw ErrorCode.SYNTAX.error("The statement is empty.");
    }
    try {
      T statement = syntax.parse(tokens);
      if (statement == null) {
        refuseUnsupported(tokens);
        throw unexpected(grammar.getToken(1));
      }
      if (!tokens.atEnd()) {
        throw unexpected(lexer.latest());
      }
      while (!tokens.sees("")) {
        if (!tokens.take(";")) {
          throw tokens.error(ErrorCode.SYNTAX, "Send one statement at a time: a second one starts");
        }
      }
      return statement;
    } catch (ParseException e) {
      throw unexpected(lexer.latest()).causedBy(e);
    } catch (CalciteContextException e) {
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

  private static void refuseUnsupported(Tokens tokens) {
    int words =
        !NAME_THEIR_OBJECT.contains(tokens.peek(1)) ? 1 : tokens.peek(2).equals("OR") ? 4 : 2;
    if (tokens.peek(words).isEmpty()) {
      throw tokens.error(ErrorCode.SYNTAX, "Syntax error: the statement ends too early");
    }
    if (UNSUPPORTED.contains(tokens.peek(1))) {
      String form =
          IntStream.rangeClosed(1, words).mapToObj(tokens::peek).collect(Collectors.joining(" "));
      throw tokens.error(ErrorCode.UNSUPPORTED, "Rollcall does not support " + form);
    }
  }

  private static RollcallException unexpected(Token token) {
    String problem =
        token.kind == GrammarConstants.EOF
            ? "the statement ends too early"
            : String.format("unexpected '%.40s'", token.image.replace('\n', ' '));
    return Positions.error(
        ErrorCode.SYNTAX, "Syntax error: " + problem, token.beginLine, token.beginColumn);
  }
}
