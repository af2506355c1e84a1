package io.rollcall.adapter;

import java.math.BigInteger;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Arithmetic and comparisons as Java does them, which is how Calcite does. */
final class NumberWriter {
  private static final String NAN = "CAST('NaN' AS DOUBLE)";

  private final ExpressionWriter writer;

  NumberWriter(ExpressionWriter writer) {
    this.writer = writer;
  }

  static boolean isDouble(RexNode node) {
    return node.getType().getSqlTypeName() == SqlTypeName.DOUBLE;
  }

  /** A further key, since to Calcite -0 sorts below 0 and groups apart from it. */
  static String ifZero(String sql) {
    return "CASE WHEN %1$s = 0 THEN CAST(%1$s AS VARCHAR) END".formatted(sql);
  }

  /**
   * To Calcite NaN is neither equal to, less nor greater than anything. To the server it is the
   * greatest.
   */
  String comparison(SqlKind kind, RexNode left, RexNode right) {
    String a = asDouble(left);
    String b = asDouble(right);
    String plain = a + " " + kind.sql + " " + b;
    if (!(right instanceof RexLiteral) || b.contains("NaN") || b.contains("NULL")) {
      return "CASE WHEN %1$s IS NULL OR %2$s IS NULL THEN NULL WHEN %1$s = %3$s OR %2$s = %3$s THEN %4$s ELSE %5$s END"
          .formatted(a, b, NAN, kind == SqlKind.NOT_EQUALS, plain);
    }
    boolean above = kind == SqlKind.GREATER_THAN || kind == SqlKind.GREATER_THAN_OR_EQUAL;
    return "(" + plain + (above ? " AND " + a + " <> " + NAN : "") + ")";
  }

  private String asDouble(RexNode node) {
    NotAlike.unless(isDouble(node) || SqlTypeUtil.isIntType(node.getType()));
    return isDouble(node) ? writer.write(node) : "CAST(" + writer.write(node) + " AS DOUBLE)";
  }

  String call(RexCall call) {
    NotAlike.unless(call.operands.stream().allMatch(each -> SqlTypeUtil.isNumeric(each.getType())));
    return switch (call.getKind()) {
      case PLUS, MINUS, TIMES -> arithmetic(call, call.operands.get(0), call.operands.get(1));
      case MINUS_PREFIX -> {
        NotAlike.unless(isDouble(call) || SqlTypeUtil.isDecimal(call.getType()));
        yield "(- " + writer.operand(call, 0) + ")";
      }
      case DIVIDE, MOD -> division(call, call.operands.get(0), call.operands.get(1));
      case FLOOR, CEIL -> {
        NotAlike.unless(isDouble(call) && call.operands.size() == 1);
        yield call.getKind().lowerName + "(" + writer.operand(call, 0) + ")";
      }
      default -> {
        NotAlike.unless(call.getOperator().equals(SqlStdOperatorTable.ABS));
        String abs = "abs(" + widened(call.operands.get(0), call.getType()) + ")";
        yield SqlTypeUtil.isIntType(call.getType()) ? wrapped(abs, call.getType()) : abs;
      }
    };
  }

  private String arithmetic(RexCall call, RexNode left, RexNode right) {
    RelDataType type = call.getType();
    String sql =
        "("
            + widened(left, type)
            + " "
            + call.getOperator().getName()
            + " "
            + widened(right, type)
            + ")";
    return SqlTypeUtil.isIntType(type) ? wrapped(sql, type) : sql;
  }

  /**
   * By a number that is known, since the two would not test a guard such as {@code n <> 0} alike.
   */
  private String division(RexCall call, RexNode left, RexNode right) {
    NotAlike.unless(Literals.numberOf(right).signum() > 0);
    if (isDouble(call) && call.isA(SqlKind.DIVIDE)) {
      return "(" + widened(left, call.getType()) + " / " + widened(right, call.getType()) + ")";
    }
    NotAlike.unless(
        SqlTypeUtil.isIntType(left.getType()) && SqlTypeUtil.isIntType(right.getType()));
    return "("
        + writer.write(left)
        + (call.isA(SqlKind.MOD) ? " % " : " / ")
        + writer.write(right)
        + ")";
  }

  /** An operand in a type in which the result cannot overflow. */
  private String widened(RexNode operand, RelDataType result) {
    RelDataType type = operand.getType();
    NotAlike.unless(SqlTypeUtil.isExactNumeric(type) || isDouble(operand));
    String wide =
        switch (result.getSqlTypeName()) {
          case INTEGER -> "BIGINT";
          case BIGINT -> "DECIMAL(19, 0)";
          case DECIMAL -> SqlTypeUtil.isIntType(type) ? "DECIMAL(19, 0)" : null;
          case DOUBLE -> isDouble(operand) ? null : "DOUBLE";
          default -> throw new NotAlike();
        };
    return wide == null
        ? writer.write(operand)
        : "CAST(" + writer.write(operand) + " AS " + wide + ")";
  }

  /** Calcite's integers wrap round where the server's fail. */
  private static String wrapped(String wide, RelDataType type) {
    BigInteger half =
        BigInteger.ONE.shiftLeft(type.getSqlTypeName() == SqlTypeName.BIGINT ? 63 : 31);
    BigInteger range = half.shiftLeft(1);
    return Literals.cast(
        "(%s %% %s + %s) %% %2$s - %s".formatted(wide, range, range.add(half), half), type);
  }
}
