package io.rollcall.internal.sql.grammar;

import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A statement that is not a query. */
public final class Command extends SqlBasicCall {
  private static final SqlOperator OPERATOR = new SqlSpecialOperator("COMMAND", SqlKind.OTHER);

  private final Verb verb;
  private final List<Option> options;

  public enum Verb {
    /** Operand: a query. */
    EXPLAIN,
    EXPLAIN_ANALYZE,
    /** Operand: a table's name. */
    DESCRIBE,
    SHOW_CREATE,
    /** Operands: a word; a list of the name after FROM, if any; one of the pattern after LIKE. */
    SHOW,
    /** Operands: a name and a value. */
    SET,
    /** Operand: a schema's or a catalog's name. */
    USE,
    /** Operand: a catalog's name. */
    REFRESH,
    /** Operand: a node's id. */
    FORGET_NODE,
    /** Operand: a statement's id, as text. */
    KILL,
    /** Operand: a schema's name. */
    CREATE_SCHEMA,
    DROP_SCHEMA,
    /** Operands: a name; a list of column names; a list of the query, which spans all its text. */
    CREATE_VIEW,
    /** Operand: a name. */
    DROP_VIEW,
    DROP_TABLE,
    /** Operands: the old name and the new. */
    RENAME_TABLE,
    RENAME_VIEW
  }

  public enum Option {
    IF_EXISTS,
    IF_NOT_EXISTS,
    OR_REPLACE,
    CASCADE
  }

  public Command(Verb verb, SqlParserPos position, SqlNode... operands) {
    this(verb, List.of(), position, operands);
  }

  public Command(Verb verb, List<Option> options, SqlParserPos position, SqlNode... operands) {
    super(OPERATOR, List.of(operands), position);
    this.verb = verb;
    this.options = List.copyOf(options);
  }

  public Verb verb() {
    return verb;
  }

  public boolean has(Option option) {
    return options.contains(option);
  }
}
