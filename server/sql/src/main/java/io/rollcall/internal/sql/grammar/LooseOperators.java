package io.rollcall.internal.sql.grammar;

import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Operators that bind as in PostgreSQL, most of them more loosely than a sum. Calcite would read
 * {@code 2 + 3 || '0'} as 32. Validation finds its own operator by the name.
 */
public final class LooseOperators {
  private static final int BETWEEN_LIKE_AND_PLUS = 36;

  public static final SqlBinaryOperator CONCAT = loosened(SqlStdOperatorTable.CONCAT);
  public static final SqlBinaryOperator BIT_AND = loosened(SqlStdOperatorTable.BITAND_OPERATOR);

  private static final int ABOVE_TIMES = 70;

  public static final SqlBinaryOperator POWER = named("^", ABOVE_TIMES);
  public static final SqlBinaryOperator AT_TIME_ZONE = named("AT TIME ZONE", ABOVE_TIMES + 2);

  private LooseOperators() {}

  static SqlBinaryOperator named(String symbol) {
    return named(symbol, BETWEEN_LIKE_AND_PLUS);
  }

  private static SqlBinaryOperator named(String name, int precedence) {
    return new SqlBinaryOperator(name, SqlKind.OTHER, precedence, true, null, null, null);
  }

  private static SqlBinaryOperator loosened(SqlBinaryOperator standard) {
    return new SqlBinaryOperator(
        standard.getName(),
        standard.getKind(),
        BETWEEN_LIKE_AND_PLUS,
        true,
        standard.getReturnTypeInference(),
        standard.getOperandTypeInference(),
        standard.getOperandTypeChecker());
  }
}
