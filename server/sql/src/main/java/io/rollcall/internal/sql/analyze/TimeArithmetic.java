package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.grammar.IntervalWords;
import io.rollcall.internal.sql.translate.Types;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** Gives a call on times or intervals the operator or the cast that its operands' types need. */
final class TimeArithmetic {
  private final Validator validator;
  private final SqlValidatorScope scope;

  TimeArithmetic(Validator validator, SqlValidatorScope scope) {
    this.validator = validator;
    this.scope = scope;
  }

  void choose(SqlBasicCall call) {
    if (call.isA(SqlKind.BINARY_ARITHMETIC) && call.operandCount() == 2) {
      typeParameter(call, 0);
      typeParameter(call, 1);
      if (call.getKind() == SqlKind.PLUS || call.getKind() == SqlKind.MINUS) {
        chooseSum(call);
      }
    } else if (call.getKind() == SqlKind.INTERVAL && validator.isUnbound(call.operand(0))) {
      validator.assume(call.operand(0), DataType.BIGINT);
    } else if (call.getKind() == SqlKind.TIMESTAMP_ADD
        && call.operand(0) instanceof SqlIntervalQualifier unit
        && Names.fold(unit.toString()).endsWith("second")) {
      keepTimeOfDay(call, 2);
    } else if (call.getKind() == SqlKind.EXTRACT
        && call.operand(0) instanceof SqlIntervalQualifier unit) {
      chooseExtraction(
          call, Objects.requireNonNullElse(unit.timeFrameName, unit.getStartUnit().name()));
    } else if (call.isA(SqlKind.BINARY_COMPARISON)) {
      readIntervalBeside(call, SqlTypeUtil::isInterval);
    } else if (call.operandCount() == 1) {
      chooseAggregate(call);
    }
  }

  /** Calcite would give it the type of the other operand, and no sum of two dates exists. */
  private void typeParameter(SqlCall call, int index) {
    if (!validator.isUnbound(call.operand(index))) {
      return;
    }
    RelDataType other = typeAt(call, 1 - index);
    boolean sum = call.getKind() == SqlKind.PLUS || call.getKind() == SqlKind.MINUS;
    if (SqlTypeUtil.isInterval(other)) {
      validator.assume(call.operand(index), sum ? DataType.TIMESTAMP : DataType.BIGINT);
    } else if (SqlTypeUtil.isDate(other) && (index == 1 || call.getKind() == SqlKind.PLUS)) {
      validator.assume(call.operand(index), DataType.BIGINT);
    } else if (SqlTypeUtil.isDatetime(other)) {
      validator.assume(call.operand(index), Types.fromCalcite(other));
    }
  }

  private void chooseSum(SqlBasicCall call) {
    boolean minus = call.getKind() == SqlKind.MINUS;
    readIntervalBeside(call, type -> SqlTypeUtil.isDatetime(type) || SqlTypeUtil.isInterval(type));
    if (!minus && SqlTypeUtil.isDate(typeAt(call, 1))) {
      SqlNode date = call.operand(1);
      call.setOperand(1, call.operand(0));
      call.setOperand(0, date);
    }
    for (int side = 0; minus && side < 2; side++) {
      if (SqlTypeUtil.isCharacter(typeAt(call, side))
          && SqlTypeUtil.isDatetime(typeAt(call, 1 - side))) {
        call.setOperand(side, Validator.cast(call.operand(side), typeAt(call, 1 - side)));
      }
    }
    RelDataType left = typeAt(call, 0);
    RelDataType right = typeAt(call, 1);
    if (minus && SqlTypeUtil.isDatetime(left) && SqlTypeUtil.isDatetime(right)) {
      call.setOperator(TimeOperators.ELAPSED);
    } else if (SqlTypeUtil.isDate(left) && SqlTypeUtil.isIntType(right)) {
      call.setOperator(minus ? TimeOperators.DAYS_EARLIER : TimeOperators.DAYS_LATER);
    } else if (SqlTypeUtil.isDate(left) && right.getSqlTypeName() == SqlTypeName.TIME) {
      call.setOperator(TimeOperators.AT_TIME);
    } else if (SqlTypeName.DAY_INTERVAL_TYPES.contains(right.getSqlTypeName())
        && !isWhole(call.operand(1))) {
      keepTimeOfDay(call, 0);
    }
  }

  /**
   * Whether a count, or an interval, is sure to be of whole days. Half of INTERVAL DAY is one too.
   */
  private boolean isWhole(SqlNode amount) {
    RelDataType type = validator.deriveType(scope, amount);
    if (type.getSqlTypeName() != SqlTypeName.INTERVAL_DAY) {
      return SqlTypeUtil.isIntType(type);
    }
    return switch (amount.getKind()) {
      case LITERAL -> true;
      case INTERVAL -> isWhole(((SqlCall) amount).operand(0));
      case PLUS, MINUS, TIMES, MINUS_PREFIX ->
          ((SqlCall) amount).getOperandList().stream().allMatch(this::isWhole);
      default -> false;
    };
  }

  /** Calcite holds that a date plus hours is a date. */
  private void keepTimeOfDay(SqlCall call, int index) {
    if (SqlTypeUtil.isDate(typeAt(call, index))) {
      RelDataType timestamp = validator.getTypeFactory().createSqlType(SqlTypeName.TIMESTAMP);
      call.setOperand(index, Validator.cast(call.operand(index), timestamp));
    }
  }

  /** A literal such as '1 hour' is an interval, if the other operand suggests one. */
  private void readIntervalBeside(SqlCall call, Predicate<RelDataType> suggests) {
    for (int side = 0; side < 2; side++) {
      if (call.operand(side) instanceof SqlCharStringLiteral text
          && suggests.test(typeAt(call, 1 - side))) {
        IntervalWords words = IntervalWords.read(text.getValueAs(String.class)).orElse(null);
        if (words != null) {
          SqlParserPos position = text.getParserPosition();
          call.setOperand(
              side,
              SqlLiteral.createInterval(
                  1,
                  words.amount().toPlainString(),
                  new SqlIntervalQualifier(TimeUnit.valueOf(words.unit()), null, position),
                  position));
        }
      }
    }
  }

  /** Calcite's EXTRACT gives whole numbers, and finds no days in an interval of hours. */
  private void chooseExtraction(SqlBasicCall call, String unit) {
    if (unit.equalsIgnoreCase("epoch") || SqlTypeUtil.isInterval(typeAt(call, 1))) {
      call.setOperator(TimeOperators.DATE_PART);
      call.setOperand(0, SqlLiteral.createCharString(unit, call.getParserPosition()));
    }
  }

  private void chooseAggregate(SqlBasicCall call) {
    String name = Names.fold(call.getOperator().getName());
    if ((name.equals("sum") || name.equals("avg"))
        && !(call.operand(0) instanceof SqlIdentifier column && column.isStar())
        && SqlTypeName.DAY_INTERVAL_TYPES.contains(typeAt(call, 0).getSqlTypeName())) {
      call.setOperator(name.equals("sum") ? TimeOperators.TOTAL_TIME : TimeOperators.MEAN_TIME);
    }
  }

  private RelDataType typeAt(SqlCall call, int index) {
    return validator.deriveType(scope, call.operand(index));
  }
}
