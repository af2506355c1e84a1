package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.text;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.TIMESTAMP;
import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.expression.TimeFunctions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.Expression;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** One call on points in time or intervals. Dates and times are computed as timestamps. */
public final class TimeCalls {
  private static final Map<String, Long> MILLIS =
      Map.of(
          "MILLISECOND",
          1L,
          "SECOND",
          1000L,
          "MINUTE",
          60_000L,
          "HOUR",
          3_600_000L,
          "DAY",
          86_400_000L,
          "WEEK",
          604_800_000L);
  private static final Map<String, Long> MONTHS = Map.of("MONTH", 1L, "QUARTER", 3L, "YEAR", 12L);

  private static final Expression EPOCH = Expressions.literal(Instant.EPOCH, TIMESTAMP);

  private final RexCall rex;
  private final Translator translator;

  private TimeCalls(RexCall rex, Translator translator) {
    this.rex = rex;
    this.translator = translator;
  }

  static Optional<Expression> translate(RexCall rex, Translator translator) {
    return Optional.ofNullable(new TimeCalls(rex, translator).translate());
  }

  /** What a cast starts from: between numbers and intervals, it counts the interval's last unit. */
  static Expression castOperand(RexCall cast, Expression operand) {
    RelDataType from = cast.operands.get(0).getType();
    RelDataType to = cast.getType();
    if (SqlTypeUtil.isInterval(from) == SqlTypeUtil.isInterval(to) || Expressions.isNull(operand)) {
      return operand;
    }
    boolean toInterval = SqlTypeUtil.isInterval(to);
    if (!SqlTypeUtil.isNumeric(toInterval ? from : to)) {
      throw ErrorCode.UNSUPPORTED.error("An interval can be cast to and from numbers only.");
    }
    Expression unit =
        bigint((toInterval ? to : from).getSqlTypeName().getEndUnit().multiplier.longValue());
    return Operands.arithmetic(
        toInterval ? "multiply" : "divide",
        toInterval || SqlTypeUtil.isIntType(to) ? BIGINT : DataType.DOUBLE,
        operand,
        unit);
  }

  /** A point in time plus an interval of the given type, as a timestamp. */
  public static Expression shift(Expression moment, Expression interval, RelDataType intervalType) {
    return call(
        Types.isDayTime(intervalType) ? "add_millis" : "add_months",
        TIMESTAMP,
        Operands.cast(moment, TIMESTAMP),
        interval);
  }

  /** Where a window's RANGE ends, at a distance from a date or a time, in the type of that key. */
  public static Expression frameEdge(
      Expression key, RexNode distance, boolean backwards, Translator translator) {
    DataType type = Expressions.typeOf(key);
    boolean wholeDays =
        type.equals(DataType.DATE)
            && distance.getType().getSqlTypeName().getEndUnit().compareTo(TimeUnit.DAY) <= 0;
    if (!type.isMoment() && !wholeDays) {
      throw ErrorCode.UNSUPPORTED.error(
          "The offset of RANGE must be no finer than its %s order key.", type);
    }
    Expression offset = translator.translate(distance);
    Expression step = backwards ? call("negate", BIGINT, offset) : offset;
    return Operands.cast(shift(key, step, distance.getType()), type);
  }

  private @Nullable Expression translate() {
    return switch (rex.getOperator().getName()) {
      case "NOW",
          "CURRENT_TIMESTAMP",
          "LOCALTIMESTAMP",
          "CURRENT_DATE",
          "CURRENT_TIME",
          "LOCALTIME" ->
          Expressions.parameter(RootScope.NOW, TIMESTAMP);
      case "+" -> isMoment(0) ? shift(at(0), at(1), typeAt(1)) : null;
      case "-" -> rex.operands.size() == 2 && isMoment(0) ? minus() : null;
      case "FLOOR" -> rex.operands.size() == 2 ? floor("floor_time", 0, 1) : null;
      case "CEIL" -> rex.operands.size() == 2 ? floor("ceil_time", 0, 1) : null;
      case "DATE_TRUNC" -> floor("floor_time", 1, 0);
      case "DATE_BIN" -> binned();
      case "EXTRACT", "DATE_PART" -> extract();
      case "$ELAPSED" -> minus();
      case "$AT_TIME" ->
          call("add_millis", TIMESTAMP, momentAt(0), elapsed(momentAt(1), EPOCH, "MILLISECOND"));
      case "*", "/" -> refuseFractionOfMonth();
      case "$DAYS_LATER" -> daysLater(1);
      case "$DAYS_EARLIER" -> daysLater(-1);
      case "TIMESTAMPDIFF" -> elapsed(momentAt(2), momentAt(1), unitAt(0));
      case "TIMESTAMPADD" ->
          call(
              MONTHS.containsKey(unitAt(0)) ? "add_months" : "add_millis",
              TIMESTAMP,
              momentAt(2),
              Operands.arithmetic("multiply", BIGINT, at(1), sizeOf(unitAt(0))));
      default -> null;
    };
  }

  /** Other products and quotients are those of numbers. */
  private @Nullable Expression refuseFractionOfMonth() {
    if (SqlTypeName.YEAR_INTERVAL_TYPES.contains(rex.getType().getSqlTypeName())
        && (rex.isA(SqlKind.DIVIDE)
            || !(SqlTypeUtil.isIntType(typeAt(0)) || SqlTypeUtil.isIntType(typeAt(1))))) {
      throw ErrorCode.UNSUPPORTED.error(
          "An interval holds no fraction of a month, so multiply it by an integer, or use days.");
    }
    return null;
  }

  private Expression daysLater(int sign) {
    Expression day = bigint(sign * requireNonNull(MILLIS.get("DAY")));
    return call(
        "add_millis", TIMESTAMP, momentAt(0), Operands.arithmetic("multiply", BIGINT, at(1), day));
  }

  private Expression minus() {
    if (!isMoment(1)) {
      return shift(at(0), call("negate", BIGINT, at(1)), typeAt(1));
    }
    String unit =
        !SqlTypeUtil.isInterval(rex.getType())
            ? "DAY"
            : Types.isDayTime(rex.getType()) ? "MILLISECOND" : "MONTH";
    return elapsed(momentAt(0), momentAt(1), unit);
  }

  private static Expression elapsed(Expression end, Expression start, String unit) {
    Expression span =
        call(MONTHS.containsKey(unit) ? "months_since" : "millis_since", BIGINT, end, start);
    return sizeOf(unit).equals(bigint(1)) ? span : call("divide", BIGINT, span, sizeOf(unit));
  }

  private Expression floor(String function, int moment, int unit) {
    if (!TimeFunctions.canFloorTo(unitAt(unit))) {
      throw unknownUnit(unitAt(unit));
    }
    return call(function, TIMESTAMP, momentAt(moment), text(unitAt(unit)));
  }

  private Expression binned() {
    if (!Types.isDayTime(typeAt(0))) {
      throw ErrorCode.UNSUPPORTED.error(
          "Months and years differ in length, so write date_trunc in place of date_bin.");
    }
    Expression origin = rex.operands.size() == 3 ? momentAt(2) : EPOCH;
    return call("bin_time", TIMESTAMP, momentAt(1), at(0), origin);
  }

  private Expression extract() {
    String field = unitAt(0);
    if (field.equals("EPOCH") && (isMoment(1) || Types.isDayTime(typeAt(1)))) {
      Expression millis = isMoment(1) ? elapsed(momentAt(1), EPOCH, "MILLISECOND") : at(1);
      Expression thousandth = Expressions.literal(BigDecimal.valueOf(1, 3), DataType.decimal(3, 3));
      return Operands.arithmetic("multiply", Types.fromCalcite(rex.getType()), millis, thousandth);
    }
    if (SqlTypeUtil.isInterval(typeAt(1))) {
      return partOfInterval(field);
    }
    if (!TimeFunctions.canExtract(field)) {
      throw unknownUnit(field);
    }
    Expression value = call("extract", BIGINT, momentAt(1), text(field));
    // PostgreSQL's date_part counts Sunday as 0, where EXTRACT and DAYOFWEEK count it as 1.
    boolean fromZero = field.equals("DOW") && rex.getOperator().getName().equals("DATE_PART");
    return fromZero ? call("subtract", BIGINT, value, bigint(1)) : value;
  }

  /** As it is printed: 36 hours have 1 day and 12 hours. */
  private Expression partOfInterval(String field) {
    boolean dayTime = Types.isDayTime(typeAt(1));
    if (!(dayTime ? MILLIS : MONTHS).containsKey(field) || field.matches("WEEK|QUARTER")) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "An interval of %s has no field %s.", dayTime ? "days and times" : "months", field);
    }
    Expression rest =
        switch (field) {
          case "MILLISECOND", "SECOND" -> call("modulo", BIGINT, at(1), sizeOf("MINUTE"));
          case "MINUTE" -> call("modulo", BIGINT, at(1), sizeOf("HOUR"));
          case "HOUR" -> call("modulo", BIGINT, at(1), sizeOf("DAY"));
          case "MONTH" -> call("modulo", BIGINT, at(1), sizeOf("YEAR"));
          default -> at(1);
        };
    return call("divide", BIGINT, rest, sizeOf(field));
  }

  private static Expression sizeOf(String unit) {
    Long size = MILLIS.getOrDefault(unit, MONTHS.get(unit));
    if (size == null) {
      throw unknownUnit(unit);
    }
    return bigint(size);
  }

  private static RollcallException unknownUnit(String unit) {
    return ErrorCode.INVALID_ARGUMENT.error(
        "'%s' is not a unit of time that this function takes.", unit);
  }

  private String unitAt(int index) {
    if (!(rex.operands.get(index) instanceof RexLiteral literal)) {
      throw ErrorCode.UNSUPPORTED.error("The unit of %s must be written out.", rex.getOperator());
    }
    Object unit =
        SqlTypeUtil.isCharacter(literal.getType())
            ? literal.getValueAs(String.class)
            : literal.getValue();
    return String.valueOf(unit).toUpperCase(Locale.ROOT).replaceFirst("^SQL_TSI_|S$", "");
  }

  private boolean isMoment(int index) {
    return SqlTypeUtil.isDatetime(typeAt(index));
  }

  private RelDataType typeAt(int index) {
    return rex.operands.get(index).getType();
  }

  private Expression at(int index) {
    return translator.translate(rex.operands.get(index));
  }

  private Expression momentAt(int index) {
    return Operands.cast(at(index), TIMESTAMP);
  }
}
