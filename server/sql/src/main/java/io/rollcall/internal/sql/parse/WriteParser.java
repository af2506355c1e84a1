package io.rollcall.internal.sql.parse;

import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.grammar.ParseException;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Parses CREATE TABLE and INSERT, with or without EXPLAIN. */
public final class WriteParser {
  private static final Set<String> EXPLAIN = Set.of("EXPLAIN", "DESC", "DESCRIBE");
  private static final Set<String> TEMPORARY = Set.of("TEMPORARY", "TEMP", "GLOBAL", "LOCAL");
  private static final Set<String> QUERY_STARTS = Set.of("SELECT", "WITH", "VALUES", "TABLE", "(");

  private WriteParser() {}

  /** Null, with no token passed, if the statement is of another kind. */
  public static @Nullable Write parse(Tokens tokens) throws ParseException {
    boolean explained = EXPLAIN.contains(tokens.peek(1));
    if (explained && tokens.peek(2).equals("ANALYZE") && startsAt(3, tokens)) {
      throw tokens.error(
          ErrorCode.UNSUPPORTED,
          "EXPLAIN ANALYZE would write; use EXPLAIN, or analyze the query alone");
    }
    if (!startsAt(explained ? 2 : 1, tokens)) {
      return null;
    }
    if (explained) {
      tokens.word();
    }
    return tokens.take("INSERT") ? insert(tokens, explained) : create(tokens, explained);
  }

  private static boolean startsAt(int distance, Tokens tokens) {
    if (!tokens.peek(distance).equals("CREATE")) {
      return tokens.peek(distance).equals("INSERT");
    }
    String object = tokens.peek(distance + (tokens.peek(distance + 1).equals("OR") ? 3 : 1));
    return object.equals("TABLE") || object.equals("EXTERNAL") || TEMPORARY.contains(object);
  }

  private static Write insert(Tokens tokens, boolean explained) throws ParseException {
    SaveMode mode = tokens.take("OVERWRITE") ? SaveMode.OVERWRITE : SaveMode.APPEND;
    if (!tokens.take("INTO") && mode == SaveMode.APPEND) {
      throw tokens.expected("INTO or OVERWRITE");
    }
    tokens.take("TABLE");
    SqlIdentifier name = tokens.tableName();
    if (tokens.sees("PARTITION")) {
      throw tokens.error(
          ErrorCode.UNSUPPORTED,
          "INSERT takes no PARTITION clause, since each row's values choose its partition; leave out the one");
    }
    List<String> columns =
        tokens.sees("(") && !QUERY_STARTS.contains(tokens.peek(2)) ? tokens.names() : List.of();
    return new Write(name, mode, new Write.ExistingTable(columns), tokens.query(), explained);
  }

  private static Write create(Tokens tokens, boolean explained) throws ParseException {
    tokens.expect("CREATE");
    SaveMode mode = SaveMode.ERROR_IF_EXISTS;
    if (tokens.take("OR", "REPLACE")) {
      mode = SaveMode.OVERWRITE;
    } else if (tokens.take("OR")) {
      tokens.expect("APPEND");
      mode = SaveMode.APPEND;
    }
    if (TEMPORARY.contains(tokens.peek(1))) {
      throw tokens.error(
          ErrorCode.UNSUPPORTED,
          "Nothing is TEMPORARY in Rollcall; create a table USING memory, and drop it afterwards,");
    }
    boolean external = tokens.take("EXTERNAL");
    tokens.expect("TABLE");
    if (tokens.sees("IF", "NOT", "EXISTS") && mode != SaveMode.ERROR_IF_EXISTS) {
      throw tokens.error(ErrorCode.SYNTAX, "IF NOT EXISTS contradicts OR REPLACE and OR APPEND");
    }
    mode = tokens.take("IF", "NOT", "EXISTS") ? SaveMode.IGNORE : mode;
    SqlIdentifier name = tokens.tableName();
    TableClauses clauses = new TableClauses(tokens);
    boolean withQuery = clauses.parse();
    SqlNode query = withQuery ? clauses.query() : null;
    return new Write(name, mode, clauses.table(external, withQuery), query, explained);
  }
}
