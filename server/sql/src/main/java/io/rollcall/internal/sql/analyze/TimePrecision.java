package io.rollcall.internal.sql.analyze;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.Names;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;

/** Our times always hold milliseconds, so a request for fewer digits becomes a rounding. */
final class TimePrecision {
  /** Macros, by the digits that they keep. */
  private static final List<String> ROUNDINGS =
      List.of("$nearest_second", "$nearest_tenth", "$nearest_hundredth");

  private static final Map<String, SqlTypeName> CLOCKS =
      Map.of(
          "current_timestamp", SqlTypeName.TIMESTAMP,
          "localtimestamp", SqlTypeName.TIMESTAMP,
          "current_time", SqlTypeName.TIME,
          "localtime", SqlTypeName.TIME);

  private TimePrecision() {}

  /** The time, which has that type, with so many digits in its fraction. */
  static SqlNode round(SqlNode time, SqlTypeName type, int digits) {
    if (digits < 0 || digits >= ROUNDINGS.size()) {
      return time;
    }
    SqlNode timestamp = Rewrites.cast(time, SqlTypeName.TIMESTAMP);
    SqlCall rounding =
        Rewrites.function(ROUNDINGS.get(digits), time.getParserPosition(), List.of(timestamp));
    return Rewrites.cast(requireNonNull(Macros.expand(rounding)), type);
  }

  /** Whether it is like {@code current_timestamp(0)}. */
  static boolean isClockWithDigits(SqlCall call) {
    return call.operandCount() == 1
        && call.operand(0) instanceof SqlNumericLiteral digits
        && digits.isInteger()
        && CLOCKS.containsKey(Names.fold(call.getOperator().getName()));
  }

  static SqlNode roundClock(SqlCall clock) {
    SqlParserPos position = clock.getParserPosition();
    SqlTypeName type = requireNonNull(CLOCKS.get(Names.fold(clock.getOperator().getName())));
    SqlNode now = Rewrites.cast(Rewrites.function("now", position, List.of()), type);
    return round(now, type, clock.<SqlNumericLiteral>operand(0).intValue(true));
  }
}
