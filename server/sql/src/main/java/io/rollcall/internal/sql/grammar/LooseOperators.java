package io.rollcall.internal.sql.grammar;

import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Operators that bind more loosely than a sum, as in PostgreSQL. Calcite would read {@code 2 + 3 ||
 * '0'} as 32. Validation finds its own operator by the name.
 */
public final class LooseOperators {
  private static final int BETWEEN_LIKE_AND_PLUS = 36;

  public static final SqlBinaryOperator CONCAT = loosened(SqlStdOperatorTable.CONCAT);
  public static final SqlBinaryOperator BIT_AND = loosened(SqlStdOperatorTable.BITAND_OPERATOR);

  private LooseOperators() {}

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
