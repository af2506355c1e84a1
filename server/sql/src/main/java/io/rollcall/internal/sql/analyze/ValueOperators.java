package io.rollcall.internal.sql.analyze;

import static org.apache.calcite.sql.type.SqlTypeFamily.INTEGER;

import io.rollcall.internal.protocol.DataType;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.fun.SqlBasicAggFunction;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** The aggregates, and the functions on numbers, whose types Calcite works out. */
final class ValueOperators {
  /** These hide the standard ones of their names. */
  static final List<SqlOperator> OWN =
      List.of(
          SqlBasicFunction.create(
              "WIDTH_BUCKET",
              ReturnTypes.INTEGER_NULLABLE,
              OperandTypes.family(
                  SqlTypeFamily.NUMERIC, SqlTypeFamily.NUMERIC, SqlTypeFamily.NUMERIC, INTEGER)),
          percentile("$PERCENTILE_CONT", ReturnTypes.DOUBLE_FORCE_NULLABLE, SqlTypeFamily.NUMERIC),
          percentile("$PERCENTILE_DISC", ReturnTypes.ARG0_FORCE_NULLABLE, SqlTypeFamily.ANY),
          rounding("ROUND"),
          rounding("TRUNC"),
          rounding("TRUNCATE"),
          SqlBasicAggFunction.create(
              "APPROX_COUNT_DISTINCT",
              SqlKind.OTHER_FUNCTION,
              ReturnTypes.BIGINT,
              OperandTypes.ANY),
          SqlBasicAggFunction.create(
              "APPROX_PERCENTILE",
              SqlKind.OTHER_FUNCTION,
              ReturnTypes.DOUBLE_FORCE_NULLABLE,
              OperandTypes.NUMERIC_NUMERIC),
          spread("VAR_POP", SqlKind.VAR_POP),
          spread("VAR_SAMP", SqlKind.VAR_SAMP),
          spread("VARIANCE", SqlKind.VAR_SAMP),
          spread("STDDEV_POP", SqlKind.STDDEV_POP),
          spread("STDDEV_SAMP", SqlKind.STDDEV_SAMP),
          spread("STDDEV", SqlKind.STDDEV_SAMP));

  static final List<SqlOperator> BORROWED =
      List.of(
          SqlLibraryOperators.BOOL_AND,
          SqlLibraryOperators.BOOL_OR,
          SqlLibraryOperators.DAYNAME,
          SqlLibraryOperators.GROUP_CONCAT,
          SqlLibraryOperators.LOG2,
          SqlLibraryOperators.MAX_BY,
          SqlLibraryOperators.MIN_BY,
          SqlLibraryOperators.MONTHNAME,
          SqlLibraryOperators.POW,
          SqlLibraryOperators.RANDOM,
          SqlLibraryOperators.STRING_AGG);

  private ValueOperators() {}

  /** Takes the value, the fraction, and whether the order is descending. */
  private static SqlOperator percentile(
      String name, SqlReturnTypeInference type, SqlTypeFamily values) {
    return SqlBasicAggFunction.create(
        name,
        SqlKind.OTHER_FUNCTION,
        type,
        OperandTypes.family(values, SqlTypeFamily.NUMERIC, SqlTypeFamily.BOOLEAN));
  }

  private static SqlOperator spread(String name, SqlKind kind) {
    return SqlBasicAggFunction.create(
        name, kind, ReturnTypes.DOUBLE_FORCE_NULLABLE, OperandTypes.NUMERIC);
  }

  private static SqlOperator rounding(String name) {
    SqlReturnTypeInference type = ValueOperators::roundedType;
    return SqlBasicFunction.create(
        name,
        type.andThen(SqlTypeTransforms.TO_NULLABLE),
        OperandTypes.family(List.of(SqlTypeFamily.NUMERIC, INTEGER), i -> i == 1));
  }

  /** A DECIMAL keeps the digits that were asked for, and has room for 9.99 to become 10. */
  private static RelDataType roundedType(SqlOperatorBinding binding) {
    RelDataType number = binding.getOperandType(0);
    if (!SqlTypeUtil.isDecimal(number)) {
      return number;
    }
    Long digits =
        binding.getOperandCount() == 1
            ? Long.valueOf(0)
            : binding.isOperandLiteral(1, false)
                ? binding.getOperandLiteralValue(1, Long.class)
                : null;
    int scale =
        digits == null ? number.getScale() : (int) Math.max(0, Math.min(number.getScale(), digits));
    int precision =
        Math.min(DataType.MAX_PRECISION, number.getPrecision() - number.getScale() + 1 + scale);
    return binding.getTypeFactory().createSqlType(SqlTypeName.DECIMAL, precision, scale);
  }
}
