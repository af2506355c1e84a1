package io.rollcall.internal.sql.parse;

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

  public enum Verb {
    /** Operand: a query. */
    EXPLAIN,
    EXPLAIN_ANALYZE,
    /** Operand: a table's name. */
    DESCRIBE,
    /** Operand: a word. */
    SHOW,
    /** Operands: a name and a value. */
    SET,
    /** Operand: a schema's name. */
    USE
  }

  public Command(Verb verb, SqlParserPos position, SqlNode... operands) {
    super(OPERATOR, List.of(operands), position);
    this.verb = verb;
  }

  public Verb verb() {
    return verb;
  }
}
