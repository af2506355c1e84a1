package io.rollcall.internal.sql.translate;

import io.rollcall.internal.executor.aggregate.AggregateDeclaration;
import io.rollcall.internal.executor.aggregate.AggregateFunction;
import io.rollcall.internal.executor.expression.Casts;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** One name of a declared aggregate, as Calcite sees it. */
public final class DeclaredAggregate extends SqlAggFunction {
  /**
   * Without count, which Calcite must know as its own. An aggregate with its keys starts with $.
   */
  public static final List<DeclaredAggregate> ALL =
      Stream.of(AggregateFunction.values())
          .filter(function -> function != AggregateFunction.COUNT)
          .flatMap(
              function ->
                  function.declaration().names().stream()
                      .map(
                          name -> function.declaration().orderedArguments() > 0 ? "$" + name : name)
                      .map(name -> new DeclaredAggregate(name, function)))
          .toList();

  private final AggregateFunction function;

  private DeclaredAggregate(String name, AggregateFunction function) {
    super(
        name.toUpperCase(Locale.ROOT),
        null,
        kindOf(function),
        null,
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.SYSTEM,
        false,
        false,
        Optionality.FORBIDDEN);
    this.function = function;
  }

  /** The planner drops the DISTINCT of an extreme, and keeps the order beneath a list. */
  private static SqlKind kindOf(AggregateFunction function) {
    if (function == AggregateFunction.MIN || function == AggregateFunction.MAX) {
      return SqlKind.valueOf(function.name());
    }
    return function.declaration().orderedArguments() > 0 ? SqlKind.LISTAGG : SqlKind.OTHER_FUNCTION;
  }

  /** Also for the few aggregates that Calcite writes by itself. */
  public static AggregateFunction functionOf(SqlAggFunction operator) {
    if (operator instanceof DeclaredAggregate declared) {
      return declared.function;
    }
    return switch (operator.kind) {
      case COUNT, SINGLE_VALUE, MIN, MAX, ANY_VALUE ->
          AggregateFunction.valueOf(operator.kind.name());
      default ->
          throw ErrorCode.UNSUPPORTED.error(
              "Rollcall does not support the aggregate %s.", operator.getName());
    };
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    return validateOperands(validator, scope, call);
  }

  @Override
  public boolean checkOperandTypes(SqlCallBinding call, boolean throwOnFailure) {
    List<RelDataType> types =
        call.operands().stream().map(each -> SqlTypeUtil.deriveType(call, each)).toList();
    List<@Nullable DataType> given = given(types);
    List<DataType> wanted = function.declaration().accept(given);
    boolean fits =
        wanted != null
            && IntStream.range(0, given.size())
                .allMatch(i -> converts(given.get(i), wanted.get(i)));
    if (!fits && throwOnFailure) {
      String shown =
          types.stream()
              .map(type -> Types.fromCalcite(type).toString())
              .collect(Collectors.joining(", "));
      throw Positions.error(
          wanted == null ? ErrorCode.UNKNOWN_FUNCTION : ErrorCode.TYPE_MISMATCH,
          "There is no aggregate %s(%.200s)"
              .formatted(Names.fold(getName()).replace("$", ""), shown),
          call.getCall().getParserPosition());
    }
    return fits;
  }

  private static boolean converts(@Nullable DataType given, DataType wanted) {
    return given == null
        || (Casts.exists(given, wanted)
            && (wanted.isText() || Conversions.commonType(given, wanted) != null));
  }

  private List<@Nullable DataType> given(List<RelDataType> types) {
    List<@Nullable DataType> given = new ArrayList<>();
    for (RelDataType type : function.declaration().arranged(types)) {
      boolean untyped = SqlTypeUtil.isNull(type) || type.getSqlTypeName() == SqlTypeName.ANY;
      given.add(untyped ? null : Types.fromCalcite(type));
    }
    return given;
  }

  @Override
  public RelDataType inferReturnType(SqlOperatorBinding call) {
    AggregateDeclaration declaration = function.declaration();
    RelDataTypeFactory types = call.getTypeFactory();
    DataType result = declaration.resultOf(given(call.collectOperandTypes()));
    return types.createTypeWithNullability(Types.toCalcite(result, types), !declaration.counts());
  }
}
