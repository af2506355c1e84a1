package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.sql.translate.DeclaredAggregate;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.fun.SqlAbstractGroupFunction;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlNtileAggFunction;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;

/** The aggregates, and the functions on numbers that Calcite computes. */
final class ValueOperators {
  /** These hide the standard ones of their names. */
  static final List<SqlOperator> OWN =
      Stream.<SqlOperator>concat(
              DeclaredAggregate.ALL.stream(), Stream.of(new Ntile(), new Grouping()))
          .toList();

  static final List<SqlOperator> BORROWED = List.of(SqlLibraryOperators.RANDOM);

  private ValueOperators() {}

  /** An INTEGER, as in PostgreSQL. */
  private static final class Ntile extends SqlNtileAggFunction {
    @Override
    public RelDataType inferReturnType(SqlOperatorBinding call) {
      return call.getTypeFactory()
          .createTypeWithNullability(
              call.getTypeFactory().createSqlType(SqlTypeName.INTEGER), true);
    }
  }

  /** An INTEGER too. */
  private static final class Grouping extends SqlAbstractGroupFunction {
    Grouping() {
      super(
          "GROUPING",
          SqlKind.GROUPING,
          ReturnTypes.INTEGER,
          null,
          OperandTypes.ONE_OR_MORE,
          SqlFunctionCategory.SYSTEM);
    }
  }
}
