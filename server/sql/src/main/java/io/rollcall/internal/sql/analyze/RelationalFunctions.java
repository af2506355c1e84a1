package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.sql.algebra.SessionValues;
import io.rollcall.internal.sql.grammar.Calls;
import io.rollcall.internal.sql.grammar.SetFunctions;
import io.rollcall.internal.sql.grammar.SyntaxTrees;
import io.rollcall.internal.sql.text.Positions;
import io.rollcall.internal.sql.translate.Types;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.jspecify.annotations.Nullable;

/** The functions that no executor computes, since planning turns them into something else. */
final class RelationalFunctions {
  static final SqlOperator CURRENT_SETTING =
      SqlBasicFunction.create(
          "CURRENT_SETTING", ReturnTypes.VARCHAR_FORCE_NULLABLE, OperandTypes.STRING);

  static final List<SqlOperator> USERS =
      List.of(
          SqlStdOperatorTable.CURRENT_USER,
          SqlStdOperatorTable.SESSION_USER,
          SqlStdOperatorTable.CURRENT_ROLE);

  static final SqlOperatorTable TABLE =
      SqlOperatorTables.of(
          Stream.concat(
                  USERS.stream(),
                  Stream.of(
                      CURRENT_SETTING,
                      function(OuterAggregates.COMPUTE, DataType.BOOLEAN),
                      function(Calls.GROUPS, DataType.BIGINT),
                      function(SetFunctions.ORDINALITY, DataType.BIGINT),
                      SqlBasicFunction.create(
                          SetFunctions.UNNEST,
                          call -> typed(call, elementType(call.getOperandType(0))),
                          OperandTypes.VARIADIC),
                      SqlBasicFunction.create(
                          SetFunctions.SERIES,
                          call -> typed(call, seriesType(call.collectOperandTypes())),
                          OperandTypes.VARIADIC)))
              .toList());

  private RelationalFunctions() {}

  /**
   * The parameter that stands for a call of {@link #CURRENT_SETTING} or of one of the {@link
   * #USERS}.
   */
  static int sessionValue(SqlCall call) {
    if (call.operandCount() == 0) {
      return SessionValues.USER;
    }
    if (!(call.operand(0) instanceof SqlCharStringLiteral name)) {
      throw Positions.error(
          ErrorCode.UNSUPPORTED, "current_setting takes only a literal", call.getParserPosition());
    }
    return SessionValues.of(Settings.named(name.getValueAs(String.class)));
  }

  /** Refuses a function that gives a set in a clause that has no use for one. */
  static void refuseSets(@Nullable SqlNode expression, String place) {
    SqlCall call =
        SyntaxTrees.callsIn(expression).filter(SetFunctions::isCall).findFirst().orElse(null);
    if (call != null) {
      throw Positions.error(
          ErrorCode.UNSUPPORTED,
          "A function that gives a set cannot stand in " + place + "; write it in FROM",
          call.getParserPosition());
    }
  }

  private static SqlOperator function(String name, DataType result) {
    return SqlBasicFunction.create(name, call -> typed(call, result), OperandTypes.VARIADIC);
  }

  private static RelDataType typed(SqlOperatorBinding call, @Nullable DataType type) {
    if (type == null) {
      String given =
          call.collectOperandTypes().stream()
              .map(each -> Types.fromCalcite(each).toString())
              .collect(Collectors.joining(", "));
      throw Positions.error(
          ErrorCode.UNKNOWN_FUNCTION,
          "There is no function %s(%.200s)"
              .formatted(call.getOperator().getName().substring(1), given),
          call instanceof SqlCallBinding written
              ? written.getCall().getParserPosition()
              : SqlParserPos.ZERO);
    }
    RelDataTypeFactory types = call.getTypeFactory();
    return types.createTypeWithNullability(Types.toCalcite(type, types), true);
  }

  /** A parameter that has no value yet may turn out to be an array. */
  private static @Nullable DataType elementType(RelDataType array) {
    DataType type = Types.fromCalcite(array);
    return type.isArray()
        ? type.elementType()
        : array.getSqlTypeName() == SqlTypeName.ANY ? type : null;
  }

  /** Text takes the type of the other operands. Dates make moments, as in PostgreSQL. */
  private static @Nullable DataType seriesType(List<RelDataType> operands) {
    if (operands.size() < 2 || operands.size() > 3) {
      return null;
    }
    List<DataType> known =
        operands.stream()
            .map(each -> SqlTypeUtil.isInterval(each) ? DataType.INTERVAL : Types.fromCalcite(each))
            .filter(type -> !type.isText())
            .toList();
    if (known.stream().allMatch(type -> type.kind().isNumeric())) {
      return known.stream()
          .reduce(known.isEmpty() ? DataType.BIGINT : DataType.INTEGER, DataType::widen);
    }
    boolean times =
        operands.size() == 3
            && known.stream()
                .allMatch(
                    type ->
                        type.equals(DataType.INTERVAL)
                            || type.kind() == Kind.DATE
                            || type.kind() == Kind.TIMESTAMP);
    boolean digits =
        known.contains(DataType.LOCAL_TIMESTAMP) && !known.contains(DataType.TIMESTAMPTZ);
    return !times ? null : digits ? DataType.LOCAL_TIMESTAMP : DataType.TIMESTAMPTZ;
  }
}
