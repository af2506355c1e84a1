package io.rollcall.internal.sql.translate;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.expression.Declaration;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.text.Positions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/**
 * The declared functions of one name, as Calcite sees them. Validation leaves in each call a copy
 * that knows its overload, since later steps no longer tell a quoted literal from other text.
 */
final class DeclaredOperator extends SqlFunction {
  private final List<Declaration> functions;
  private final @Nullable Overload chosen;
  private final SqlSyntax syntax;

  DeclaredOperator(String name, List<Declaration> functions, @Nullable Overload chosen) {
    super(
        name.toUpperCase(Locale.ROOT),
        SqlKind.OTHER_FUNCTION,
        null,
        (call, result, operands) -> inferParameters(call, operands),
        OperandTypes.VARIADIC,
        SqlFunctionCategory.SYSTEM);
    this.functions = functions;
    this.chosen = chosen;
    boolean symbol = !Character.isJavaIdentifierStart(name.charAt(0));
    syntax = symbol ? SqlSyntax.BINARY : SqlSyntax.FUNCTION;
  }

  @Nullable Overload chosen() {
    return chosen;
  }

  @Nullable Overload choose(List<RelDataType> operands) {
    return Overload.choose(functions, operands, unknown -> null);
  }

  @Override
  public SqlSyntax getSyntax() {
    return syntax;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    return validateOperands(validator, scope, call);
  }

  @Override
  public boolean checkOperandTypes(SqlCallBinding call, boolean throwOnFailure) {
    List<RelDataType> types =
        call.operands().stream().map(operand -> SqlTypeUtil.deriveType(call, operand)).toList();
    Overload overload = Overload.choose(functions, types, i -> literalAt(call, i));
    if (overload == null && throwOnFailure) {
      throw refusal(call, types);
    }
    if (overload != null && call.getCall() instanceof SqlBasicCall basic) {
      basic.setOperator(new DeclaredOperator(getName(), functions, overload));
    }
    return overload != null;
  }

  @Override
  public RelDataType inferReturnType(SqlOperatorBinding call) {
    SqlOperator operator =
        call instanceof SqlCallBinding validated ? validated.getCall().getOperator() : this;
    Overload overload = operator instanceof DeclaredOperator declared ? declared.chosen : null;
    DataType result =
        requireNonNull(overload == null ? choose(call.collectOperandTypes()) : overload).result();
    RelDataTypeFactory types = call.getTypeFactory();
    return types.createTypeWithNullability(Types.toCalcite(result, types), true);
  }

  private RollcallException refusal(SqlCallBinding call, List<RelDataType> types) {
    List<@Nullable DataType> unknown = Collections.nCopies(types.size(), null);
    boolean countFits = functions.stream().anyMatch(function -> function.accept(unknown) != null);
    String given =
        types.stream()
            .map(type -> Types.fromCalcite(type).toString())
            .collect(Collectors.joining(", "));
    return Positions.error(
        countFits ? ErrorCode.TYPE_MISMATCH : ErrorCode.UNKNOWN_FUNCTION,
        "There is no %s %s(%.200s)"
            .formatted(
                syntax == SqlSyntax.BINARY ? "operator" : "function",
                Names.fold(getName()).replace("$", ""),
                given),
        call.getCall().getParserPosition());
  }

  /** A BigDecimal, a String or a Boolean. */
  private static @Nullable Object literalAt(SqlCallBinding call, int index) {
    if (index >= call.getOperandCount() || !(call.operand(index) instanceof SqlLiteral literal)) {
      return null;
    }
    return literal instanceof SqlCharStringLiteral
        ? literal.getValueAs(String.class)
        : literal.getValue();
  }

  private static void inferParameters(SqlCallBinding call, RelDataType[] operands) {
    call.getValidator().deriveType(call.getScope(), call.getCall());
    if (call.getCall().getOperator() instanceof DeclaredOperator operator
        && operator.chosen != null) {
      List<DataType> types = operator.chosen.types();
      Arrays.setAll(operands, i -> Types.toCalcite(types.get(i), call.getTypeFactory()));
    }
  }
}
