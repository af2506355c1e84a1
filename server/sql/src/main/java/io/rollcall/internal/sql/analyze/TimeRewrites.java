package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.grammar.IntervalWords;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlJdbcDataTypeName;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Turns what SQL writes for times and numbers in a syntax of its own into declared functions. */
final class TimeRewrites {
  private static final Map<String, DataType> CLOCKS =
      Map.of(
          "current_timestamp", DataType.TIMESTAMPTZ,
          "localtimestamp", DataType.LOCAL_TIMESTAMP,
          "current_time", DataType.TIME,
          "localtime", DataType.TIME);
  private static final Pattern SAME_IN_JDBC =
      Pattern.compile(
          "abs|a?(sin|cos|tan)|atan2|cot|cbrt|ceiling|degrees|exp|floor|log10|mod|pi|power|radians|sign|sqrt"
              + "|now|year|quarter|month(name)?|week|day(name|ofyear|ofmonth|ofweek)|hour|minute|second");
  private static final List<String> PARTS_OF_INTERVAL =
      List.of("years", "months", "weeks", "days", "hours", "mins", "secs");

  /** The milliseconds that are rounded to, by the digits of a fraction. */
  private static final List<String> ROUNDINGS = List.of("1000", "100", "10");

  private TimeRewrites() {}

  /** The call itself, or what stands for it. */
  static SqlNode apply(SqlCall call) {
    String name = Names.fold(call.getOperator().getName());
    if (call.getKind() == SqlKind.JDBC_FN) {
      return jdbcFunction(name.substring("{fn ".length(), name.length() - 1), call);
    }
    if (call.getOperator().equals(SqlStdOperatorTable.MINUS_DATE)) {
      return difference(call);
    }
    return switch (call.getKind()) {
      case EXTRACT -> function("$extract", call);
      case TIMESTAMP_ADD, TIMESTAMP_DIFF -> function("$" + name, call);
      case FLOOR, CEIL -> function(call.operandCount() == 1 ? name : "$" + name + "_time", call);
      case INTERVAL, CAST ->
          call.operand(1) instanceof SqlIntervalQualifier unit
              ? multiple(call.operand(0), unit)
              : call;
      case OVERLAPS,
          CONTAINS,
          PRECEDES,
          IMMEDIATELY_PRECEDES,
          SUCCEEDS,
          IMMEDIATELY_SUCCEEDS,
          PERIOD_EQUALS ->
          throw Positions.error(
              ErrorCode.UNSUPPORTED,
              "In place of " + call.getOperator().getName() + ", compare the starts and the ends",
              call.getParserPosition());
      case PRECEDING, FOLLOWING -> {
        if (call.operand(0) instanceof SqlCharStringLiteral distance) {
          call.setOperand(0, KnownType.cast(distance, DataType.INTERVAL));
        }
        yield call;
      }
      default -> byName(name, call);
    };
  }

  private static SqlNode byName(String name, SqlCall call) {
    DataType clock = CLOCKS.get(name);
    if (clock != null
        && call.operandCount() == 1
        && call.operand(0) instanceof SqlNumericLiteral digits) {
      SqlNode now = Rewrites.function("now", call.getParserPosition(), List.of());
      return withDigits(KnownType.cast(now, clock), digits.intValue(true));
    }
    if (name.equals("make_interval")
        && call.getOperandList().stream()
            .anyMatch(each -> each.getKind() == SqlKind.ARGUMENT_ASSIGNMENT)) {
      return withoutNames(call);
    }
    return name.equals("timezone") && call.operandCount() == 2 && isWritten(call.operand(0))
        ? function("$written_timezone", call)
        : call;
  }

  private static boolean isWritten(SqlNode zone) {
    return zone.getKind() == SqlKind.CAST
        ? isWritten(((SqlCall) zone).operand(0))
        : zone instanceof SqlLiteral literal && literal.getValue() != null;
  }

  /** The time, with so many digits in its fraction. */
  static SqlNode withDigits(SqlNode time, int digits) {
    SqlParserPos position = time.getParserPosition();
    return digits < 0 || digits >= ROUNDINGS.size()
        ? time
        : Rewrites.function(
            "$nearest",
            position,
            List.of(time, SqlLiteral.createExactNumeric(ROUNDINGS.get(digits), position)));
  }

  /** The same operands, with each unit as text. */
  private static SqlCall function(String name, SqlCall call) {
    List<SqlNode> operands = new ArrayList<>(call.getOperandList());
    operands.replaceAll(
        operand ->
            operand instanceof SqlIntervalQualifier unit
                ? SqlLiteral.createCharString(
                    IntervalWords.lastUnit(unit), call.getParserPosition())
                : operand);
    return Rewrites.function(name, call.getParserPosition(), operands);
  }

  private static SqlNode jdbcFunction(String name, SqlCall call) {
    if (name.equals("convert")
        && call.<SqlLiteral>operand(1).getValue() == SqlJdbcDataTypeName.SQL_CHAR) {
      return KnownType.cast(call.operand(0), DataType.VARCHAR);
    }
    if (name.matches("timestamp(add|diff)|extract")) {
      return function("$" + name, call);
    }
    return name.equals("log")
        ? function("ln", call)
        : SAME_IN_JDBC.matcher(name).matches() ? function(name, call) : call;
  }

  /** For INTERVAL n DAY, and for a cast to such a type. */
  private static SqlNode multiple(SqlNode count, SqlIntervalQualifier units) {
    SqlParserPos position = count.getParserPosition();
    String unit = IntervalWords.lastUnit(units);
    return count instanceof SqlCharStringLiteral text
        ? TypeRewrites.interval(Interval.parse(text.getValueAs(String.class), unit), position)
        : SqlStdOperatorTable.MULTIPLY.createCall(
            position, TypeRewrites.interval(Interval.parse("1", unit), position), count);
  }

  /** For (end - start) DAY TO SECOND. */
  private static SqlNode difference(SqlCall call) {
    SqlParserPos position = call.getParserPosition();
    if (!call.<SqlIntervalQualifier>operand(2).isYearMonth()) {
      return SqlStdOperatorTable.MINUS.createCall(
          position, call.operand(0), call.<SqlNode>operand(1));
    }
    SqlNode months =
        Rewrites.function(
            "$timestampdiff",
            position,
            List.of(
                SqlLiteral.createCharString("MONTH", position), call.operand(1), call.operand(0)));
    return SqlStdOperatorTable.MULTIPLY.createCall(
        position, TypeRewrites.interval(new Interval(1, 0, 0), position), months);
  }

  private static SqlNode withoutNames(SqlCall call) {
    SqlParserPos position = call.getParserPosition();
    SqlNode[] parts = new SqlNode[PARTS_OF_INTERVAL.size()];
    for (int i = 0; i < call.operandCount(); i++) {
      SqlNode given = call.operand(i);
      boolean named = given.getKind() == SqlKind.ARGUMENT_ASSIGNMENT;
      int place =
          named
              ? PARTS_OF_INTERVAL.indexOf(Names.fold(((SqlCall) given).operand(1).toString()))
              : i;
      if (place < 0 || place >= parts.length || parts[place] != null) {
        throw Positions.error(
            ErrorCode.UNKNOWN_FUNCTION,
            "make_interval takes " + String.join(", ", PARTS_OF_INTERVAL) + ", each at most once,",
            given.getParserPosition());
      }
      parts[place] = named ? ((SqlCall) given).operand(0) : given;
    }
    List<SqlNode> operands = new ArrayList<>();
    for (SqlNode part : parts) {
      operands.add(part == null ? SqlLiteral.createExactNumeric("0", position) : part);
    }
    return Rewrites.function("make_interval", position, operands);
  }
}
