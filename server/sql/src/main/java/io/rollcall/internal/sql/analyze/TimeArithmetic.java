package io.rollcall.internal.sql.analyze;

import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.DATE;
import static io.rollcall.internal.protocol.DataType.INTERVAL;
import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.expression.NumberTypes;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.sql.translate.Conversions;
import io.rollcall.internal.sql.translate.DeclaredFunctions;
import io.rollcall.internal.sql.translate.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/**
 * Gives arithmetic, comparisons and casts the operator, or the casts, that their operands' types
 * need.
 */
final class TimeArithmetic {
  private final Validator validator;
  private final SqlValidatorScope scope;

  TimeArithmetic(Validator validator, SqlValidatorScope scope) {
    this.validator = validator;
    this.scope = scope;
  }

  void choose(SqlBasicCall call) {
    KnownType target = KnownType.targetOf(call);
    if (target != null) {
      chooseCast(call, target);
    } else if (call.isA(SqlKind.BINARY_ARITHMETIC) && call.operandCount() == 2) {
      chooseArithmetic(call);
    } else if (call.getKind() == SqlKind.MINUS_PREFIX && INTERVAL.equals(typeAt(call, 0))) {
      use("$negative", call);
    } else if (call.isA(SqlKind.BINARY_COMPARISON) || call.getKind() == SqlKind.BETWEEN) {
      widenReals(call);
    } else if (call.isA(Set.of(SqlKind.IN, SqlKind.NOT_IN))
        && call.operand(1) instanceof SqlNodeList values
        && values.size() > 1
        && DataType.REAL.equals(typeAt(call, 0))) {
      // The values of a list meet as those of a column do.
      values.replaceAll(
          value ->
              NumberTypes.isExact(typeOf(value)) ? KnownType.cast(value, DataType.REAL) : value);
    }
  }

  private void chooseCast(SqlBasicCall call, KnownType target) {
    if (validator.isUnbound(call.operand(0))) {
      validator.assume(call.operand(0), target.type());
    }
    DataType from = typeAt(call, 0);
    if (target.keepsDigits()) {
      DataType exact =
          call.operand(0) instanceof SqlCharStringLiteral text
              ? digitsOf(text.getValueAs(String.class))
              : from;
      DataType type =
          target.type().isArray()
              ? DataType.arrayOf(
                  NumberTypes.asDecimal(from != null && from.isArray() ? from.elementType() : null))
              : NumberTypes.asDecimal(exact);
      call.setOperand(1, KnownType.spec(type, false, target.getParserPos()));
    }
    if (target.type().isStructured() || (from != null && from.isStructured())) {
      call.setOperator(
          call.getKind() == SqlKind.CAST ? StructuredCast.CAST : StructuredCast.TRY_CAST);
    }
  }

  /** The DECIMAL that holds a written number with just its digits, if there is one. */
  static @Nullable DataType digitsOf(String text) {
    if (!text.matches(" *[+-]?(\\d{1,38}\\.?\\d{0,38}|\\.\\d{1,38})([eE][+-]?\\d\\d?)? *")) {
      return null;
    }
    BigDecimal number = new BigDecimal(text.strip());
    int scale = Math.max(0, number.scale());
    int precision = Math.max(1, Math.max(0, number.precision() - number.scale()) + scale);
    return precision <= DataType.MAX_PRECISION ? DataType.decimal(precision, scale) : null;
  }

  private void chooseArithmetic(SqlBasicCall call) {
    for (int side = 0; side < 2; side++) {
      DataType other = typeAt(call, 1 - side);
      if (other != null) {
        settle(call, side, other);
      }
    }
    DataType left = typeAt(call, 0);
    DataType right = typeAt(call, 1);
    if (!isTime(left) && !isTime(right)) {
      widenReals(call);
      if (call.getKind() == SqlKind.MOD) {
        use("mod", call);
      }
      return;
    }
    boolean commutes = call.isA(Set.of(SqlKind.PLUS, SqlKind.TIMES));
    if (commutes
        && isTime(right)
        && (!isTime(left) || INTERVAL.equals(left) || DATE.equals(right))) {
      SqlNode first = call.operand(0);
      call.setOperand(0, call.operand(1));
      call.setOperand(1, first);
    }
    switch (call.getKind()) {
      case PLUS -> use("$plus", call);
      case MINUS -> use("$minus", call);
      case TIMES -> use("$times", call);
      case DIVIDE -> use("$divided", call);
      default -> {}
    }
  }

  /** Gives an operand the type that the other one suggests, where it needs one. */
  private void settle(SqlCall call, int side, DataType other) {
    SqlNode operand = call.operand(side);
    boolean sum = call.isA(Set.of(SqlKind.PLUS, SqlKind.MINUS));
    if (validator.isUnbound(operand)) {
      // Calcite would give it the type of the other operand, and no sum of two dates exists.
      if (other.equals(INTERVAL)) {
        validator.assume(operand, sum ? DataType.TIMESTAMPTZ : BIGINT);
      } else if (other.equals(DATE) && (side == 1 || call.getKind() == SqlKind.PLUS)) {
        validator.assume(operand, BIGINT);
      } else if (other.kind().isTemporal()) {
        validator.assume(operand, call.getKind() == SqlKind.PLUS ? INTERVAL : other);
      }
      return;
    }
    DataType own = typeAt(call, side);
    if (own != null && own.isText() && isTime(other) && sum) {
      call.setOperand(
          side,
          KnownType.cast(operand, textBeside(other, operand, call.getKind() == SqlKind.MINUS)));
    } else if (operand instanceof SqlCharStringLiteral text && other.kind().isNumeric()) {
      DataType exact = digitsOf(text.getValueAs(String.class));
      boolean keepsOwn =
          exact != null
              && (other.kind() == Kind.DECIMAL || (other.kind().isInteger() && exact.scale() > 0));
      call.setOperand(side, KnownType.cast(operand, keepsOwn ? requireNonNull(exact) : other));
    }
  }

  /** An operator takes a REAL and an exact number as two DOUBLEs. */
  private void widenReals(SqlCall call) {
    List<@Nullable DataType> types = new ArrayList<>();
    call.getOperandList().forEach(operand -> types.add(typeOf(operand)));
    for (int i = 0; i < types.size() && types.stream().anyMatch(NumberTypes::isExact); i++) {
      if (DataType.REAL.equals(types.get(i))) {
        call.setOperand(i, KnownType.cast(call.operand(i), DataType.DOUBLE));
      }
    }
  }

  /** What is added is an interval. So is what is subtracted, if it reads as one and as no time. */
  private static DataType textBeside(DataType other, SqlNode text, boolean subtracts) {
    if (other.equals(INTERVAL)) {
      return readsAs(text, DataType.TIMESTAMPTZ) && !readsAs(text, INTERVAL)
          ? DataType.TIMESTAMPTZ
          : INTERVAL;
    }
    return !subtracts || (!readsAs(text, other) && readsAs(text, INTERVAL)) ? INTERVAL : other;
  }

  private static boolean readsAs(SqlNode operand, DataType type) {
    return operand instanceof SqlCharStringLiteral text
        && Conversions.cast(Expressions.text(text.getValueAs(String.class)), type).hasLiteral();
  }

  private static boolean isTime(@Nullable DataType type) {
    return type != null && (type.kind().isTemporal() || type.equals(INTERVAL));
  }

  private static void use(String function, SqlBasicCall call) {
    call.setOperator(requireNonNull(DeclaredFunctions.named(function)));
  }

  /** Null for NULL, for a parameter without a value, and for a row. */
  private @Nullable DataType typeAt(SqlCall call, int index) {
    return typeOf(call.operand(index));
  }

  private @Nullable DataType typeOf(SqlNode operand) {
    if (validator.isUnbound(operand)) {
      return null;
    }
    RelDataType type = validator.deriveType(scope, operand);
    boolean untyped =
        SqlTypeUtil.isNull(type) || type.isStruct() || type.getSqlTypeName() == SqlTypeName.ANY;
    return untyped ? null : Types.fromCalcite(type);
  }
}
