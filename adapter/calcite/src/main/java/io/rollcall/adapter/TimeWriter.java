package io.rollcall.adapter;

import java.math.BigDecimal;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;

/** Work on dates and timestamps. Both are digits on a clock by now, so no zone plays a part. */
final class TimeWriter {
  private final ExpressionWriter writer;

  TimeWriter(ExpressionWriter writer) {
    this.writer = writer;
  }

  String call(RexCall call) {
    NotAlike.unless(call.operands.size() == 2);
    RexNode first = call.operands.get(0);
    RexNode second = call.operands.get(1);
    return switch (call.getKind()) {
      case EXTRACT -> extract(unitOf(first), time(second));
      case FLOOR -> Literals.cast(floor(unitOf(second), time(first)), call.getType());
      case PLUS, MINUS -> {
        NotAlike.unless(
            first.getType().getSqlTypeName() == SqlTypeName.TIMESTAMP
                && SqlTypeName.DAY_INTERVAL_TYPES.contains(second.getType().getSqlTypeName()));
        BigDecimal millis = Literals.numberOf(second);
        yield "(%s + INTERVAL '%s milliseconds')"
            .formatted(
                time(first), (call.isA(SqlKind.PLUS) ? millis : millis.negate()).toBigInteger());
      }
      default -> throw new NotAlike();
    };
  }

  private String time(RexNode node) {
    return switch (node.getType().getSqlTypeName()) {
      case TIMESTAMP -> writer.write(node);
      case DATE -> "CAST(" + writer.write(node) + " AS TIMESTAMP)";
      default -> throw new NotAlike();
    };
  }

  private static TimeUnitRange unitOf(RexNode node) {
    if (node instanceof RexLiteral literal && literal.getValue() instanceof TimeUnitRange unit) {
      return unit;
    }
    throw new NotAlike();
  }

  private static String extract(TimeUnitRange unit, String time) {
    String field = "EXTRACT(" + unit + " FROM " + time + ")";
    return "CAST(%s AS BIGINT)"
        .formatted(
            switch (unit) {
              case YEAR, QUARTER, MONTH, DAY, DOY, HOUR, MINUTE -> field;
              case SECOND -> "floor(" + field + ")";
              // Calcite's Sunday is 1.
              case DOW -> "EXTRACT(ISODOW FROM " + time + ") % 7 + 1";
              default -> throw new NotAlike();
            });
  }

  private static String floor(TimeUnitRange unit, String time) {
    return switch (unit) {
      case YEAR, QUARTER, MONTH, DAY, HOUR, MINUTE, SECOND ->
          "date_trunc('" + unit + "', " + time + ")";
      // Calcite's weeks begin on Sunday.
      case WEEK -> "date_trunc('WEEK', " + time + " + INTERVAL '1 day') - INTERVAL '1 day'";
      default -> throw new NotAlike();
    };
  }
}
