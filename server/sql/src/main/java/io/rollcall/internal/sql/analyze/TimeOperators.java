package io.rollcall.internal.sql.analyze;

import static org.apache.calcite.sql.type.SqlTypeFamily.CHARACTER;
import static org.apache.calcite.sql.type.SqlTypeFamily.DATETIME;
import static org.apache.calcite.sql.type.SqlTypeFamily.INTEGER;

import java.util.List;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.fun.SqlBasicAggFunction;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Our functions and operators on times and intervals, with their types. */
final class TimeOperators {
  /** The minus between two points in time, which Calcite lacks. */
  static final SqlOperator ELAPSED =
      SqlBasicFunction.create(
          "$ELAPSED", TimeOperators::elapsedType, OperandTypes.family(DATETIME, DATETIME));

  /** A date plus or minus a number of days, which Calcite lacks too. */
  static final SqlOperator DAYS_LATER = daysApart("$DAYS_LATER");

  static final SqlOperator DAYS_EARLIER = daysApart("$DAYS_EARLIER");

  static final SqlOperator AT_TIME =
      SqlBasicFunction.create(
          "$AT_TIME",
          ReturnTypes.TIMESTAMP_NULLABLE,
          OperandTypes.family(SqlTypeFamily.DATE, SqlTypeFamily.TIME));

  static final SqlOperator DATE_PART =
      SqlBasicFunction.create(
          "DATE_PART",
          TimeOperators::partType,
          OperandTypes.family(CHARACTER, SqlTypeFamily.DATETIME_INTERVAL)
              .or(OperandTypes.family(CHARACTER, DATETIME)));

  /** The sum and the average of intervals. */
  static final SqlOperator TOTAL_TIME = ofIntervals("$TOTAL_TIME", SqlKind.SUM);

  static final SqlOperator MEAN_TIME = ofIntervals("$MEAN_TIME", SqlKind.AVG);

  private static final SqlReturnTypeInference TIMESTAMP =
      ReturnTypes.explicit(SqlTypeName.TIMESTAMP);

  static final List<SqlOperator> ALL =
      List.of(
          SqlBasicFunction.create("NOW", TIMESTAMP, OperandTypes.NILADIC),
          SqlBasicFunction.create(
              "DATE_TRUNC",
              TIMESTAMP.andThen(SqlTypeTransforms.TO_NULLABLE),
              OperandTypes.family(CHARACTER, DATETIME)),
          DATE_PART,
          SqlBasicFunction.create(
              "TO_CHAR", ReturnTypes.VARCHAR_NULLABLE, OperandTypes.family(DATETIME, CHARACTER)),
          SqlBasicFunction.create(
              "TO_DATE", ReturnTypes.DATE_NULLABLE, OperandTypes.family(CHARACTER, CHARACTER)),
          SqlBasicFunction.create(
              "TO_TIMESTAMP",
              ReturnTypes.TIMESTAMP_NULLABLE,
              OperandTypes.family(CHARACTER, CHARACTER)),
          SqlBasicFunction.create(
              "CONVERT_TZ",
              ReturnTypes.TIMESTAMP_NULLABLE,
              OperandTypes.family(DATETIME, CHARACTER, CHARACTER)),
          SqlBasicFunction.create(
              "MAKE_DATE",
              ReturnTypes.DATE_NULLABLE,
              OperandTypes.family(INTEGER, INTEGER, INTEGER)),
          SqlBasicFunction.create(
              "DATE_BIN",
              TIMESTAMP.andThen(SqlTypeTransforms.TO_NULLABLE),
              OperandTypes.family(
                  List.of(SqlTypeFamily.DATETIME_INTERVAL, DATETIME, DATETIME), i -> i == 2)),
          ELAPSED,
          DAYS_LATER,
          DAYS_EARLIER,
          AT_TIME,
          TOTAL_TIME,
          MEAN_TIME);

  private TimeOperators() {}

  private static SqlOperator daysApart(String name) {
    return SqlBasicFunction.create(
        name, ReturnTypes.DATE_NULLABLE, OperandTypes.family(SqlTypeFamily.DATE, INTEGER));
  }

  private static SqlOperator ofIntervals(String name, SqlKind kind) {
    return SqlBasicAggFunction.create(
        name, kind, ReturnTypes.ARG0_FORCE_NULLABLE, OperandTypes.INTERVAL);
  }

  private static RelDataType elapsedType(SqlOperatorBinding binding) {
    RelDataTypeFactory types = binding.getTypeFactory();
    RelDataType type =
        binding.collectOperandTypes().stream().allMatch(SqlTypeUtil::isDate)
            ? types.createSqlType(SqlTypeName.INTEGER)
            : types.createSqlIntervalType(
                new SqlIntervalQualifier(TimeUnit.DAY, TimeUnit.SECOND, SqlParserPos.ZERO));
    return types.createTypeWithNullability(type, true);
  }

  /** Seconds since 1970, or of an interval, keep their fraction, and so do their quotients. */
  private static RelDataType partType(SqlOperatorBinding binding) {
    RelDataTypeFactory types = binding.getTypeFactory();
    boolean epoch =
        binding.isOperandLiteral(0, false)
            && SqlTypeUtil.isCharacter(binding.getOperandType(0))
            && "epoch".equalsIgnoreCase(binding.getOperandLiteralValue(0, String.class));
    return types.createTypeWithNullability(
        epoch
            ? types.createSqlType(SqlTypeName.DECIMAL, 19, 3)
            : types.createSqlType(SqlTypeName.BIGINT),
        true);
  }
}
