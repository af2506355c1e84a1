package io.rollcall.internal.sql.analyze;

import static org.apache.calcite.sql.type.SqlTypeFamily.CHARACTER;
import static org.apache.calcite.sql.type.SqlTypeFamily.INTEGER;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Names;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlBasicAggFunction;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.jspecify.annotations.Nullable;

/**
 * The functions that statements may call: the standard ones, and PostgreSQL's and MySQL's usual.
 */
final class Functions implements SqlOperatorTable {
  private static final SqlReturnTypeInference TEXT = ReturnTypes.VARCHAR_NULLABLE;
  private static final List<SqlOperator> OWN =
      List.of(
          SqlBasicFunction.create("VERSION", TEXT, OperandTypes.NILADIC),
          SqlBasicFunction.create(
              "WIDTH_BUCKET",
              ReturnTypes.INTEGER_NULLABLE,
              OperandTypes.family(
                  SqlTypeFamily.NUMERIC, SqlTypeFamily.NUMERIC, SqlTypeFamily.NUMERIC, INTEGER)),
          percentile("$PERCENTILE_CONT", ReturnTypes.DOUBLE_FORCE_NULLABLE, SqlTypeFamily.NUMERIC),
          percentile("$PERCENTILE_DISC", ReturnTypes.ARG0_FORCE_NULLABLE, SqlTypeFamily.ANY),
          SqlBasicFunction.create("NODE_LABEL", TEXT, OperandTypes.family(CHARACTER, CHARACTER)),
          SqlBasicFunction.create("CONCAT", ReturnTypes.VARCHAR, OperandTypes.ONE_OR_MORE),
          SqlBasicFunction.create(
              "SUBSTR",
              TEXT,
              OperandTypes.family(List.of(CHARACTER, INTEGER, INTEGER), i -> i == 2)),
          SqlBasicFunction.create(
              "LTRIM", TEXT, OperandTypes.family(List.of(CHARACTER, CHARACTER), i -> i == 1)),
          SqlBasicFunction.create(
              "RTRIM", TEXT, OperandTypes.family(List.of(CHARACTER, CHARACTER), i -> i == 1)),
          SqlBasicFunction.create(
              "BTRIM", TEXT, OperandTypes.family(List.of(CHARACTER, CHARACTER), i -> i == 1)),
          SqlBasicFunction.create(
              "LOCATE", ReturnTypes.INTEGER_NULLABLE, OperandTypes.family(CHARACTER, CHARACTER)),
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

  private static final List<SqlOperator> BORROWED =
      List.of(
          SqlLibraryOperators.BOOL_AND,
          SqlLibraryOperators.BOOL_OR,
          SqlLibraryOperators.CHR,
          SqlLibraryOperators.CONCAT_WS,
          SqlLibraryOperators.CONTAINS_SUBSTR,
          SqlLibraryOperators.DAYNAME,
          SqlLibraryOperators.ENDS_WITH,
          SqlLibraryOperators.FROM_BASE64,
          SqlLibraryOperators.GREATEST_PG,
          SqlLibraryOperators.GROUP_CONCAT,
          SqlLibraryOperators.IF,
          SqlLibraryOperators.IFNULL,
          SqlLibraryOperators.ILIKE,
          SqlLibraryOperators.INSTR,
          SqlLibraryOperators.LEAST_PG,
          SqlLibraryOperators.LEFT,
          SqlLibraryOperators.LENGTH,
          SqlLibraryOperators.LOG2,
          SqlLibraryOperators.LPAD,
          SqlLibraryOperators.MAX_BY,
          SqlLibraryOperators.MD5,
          SqlLibraryOperators.MIN_BY,
          SqlLibraryOperators.MONTHNAME,
          SqlLibraryOperators.NOT_ILIKE,
          SqlLibraryOperators.NOT_RLIKE,
          SqlLibraryOperators.NULL_SAFE_EQUAL,
          SqlLibraryOperators.NVL,
          SqlLibraryOperators.POW,
          SqlLibraryOperators.RANDOM,
          SqlLibraryOperators.REGEXP_EXTRACT,
          SqlLibraryOperators.REGEXP_LIKE,
          SqlLibraryOperators.REGEXP_REPLACE_PG_3,
          SqlLibraryOperators.REGEXP_REPLACE_PG_4,
          SqlLibraryOperators.REPEAT,
          SqlLibraryOperators.REVERSE,
          SqlLibraryOperators.RIGHT,
          SqlLibraryOperators.RLIKE,
          SqlLibraryOperators.RPAD,
          SqlLibraryOperators.SHA1,
          SqlLibraryOperators.SHA256,
          SqlLibraryOperators.SPLIT_PART,
          SqlLibraryOperators.STARTS_WITH,
          SqlLibraryOperators.STRING_AGG,
          SqlLibraryOperators.STRPOS,
          SqlLibraryOperators.TO_BASE64,
          SqlLibraryOperators.TRANSLATE3,
          SqlLibraryOperators.TRY_CAST);

  /** Standard functions that take no parentheses, and so would hide a column of their name. */
  private static final Set<String> HIDDEN =
      Set.of("user", "session_user", "system_user", "current_user", "current_role", "current_path");

  static final Functions INSTANCE = new Functions();

  private final SqlOperatorTable own =
      SqlOperatorTables.of(Stream.concat(OWN.stream(), TimeOperators.ALL.stream()).toList());
  private final SqlOperatorTable others =
      SqlOperatorTables.chain(SqlStdOperatorTable.instance(), SqlOperatorTables.of(BORROWED));

  private Functions() {}

  @Override
  public void lookupOperatorOverloads(
      SqlIdentifier name,
      @Nullable SqlFunctionCategory category,
      SqlSyntax syntax,
      List<SqlOperator> found,
      SqlNameMatcher matcher) {
    if (!name.isSimple() || HIDDEN.contains(Names.fold(name.getSimple()))) {
      return;
    }
    int before = found.size();
    own.lookupOperatorOverloads(name, category, syntax, found, matcher);
    if (found.size() == before) {
      others.lookupOperatorOverloads(name, category, syntax, found, matcher);
    }
  }

  @Override
  public List<SqlOperator> getOperatorList() {
    return Stream.concat(own.getOperatorList().stream(), others.getOperatorList().stream())
        .toList();
  }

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
    SqlReturnTypeInference type = Functions::roundedType;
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
