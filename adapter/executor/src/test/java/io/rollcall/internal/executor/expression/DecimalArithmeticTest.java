package io.rollcall.internal.executor.expression;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.Expression;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The paths that work in longs give what BigDecimal gives, at the edges of 64 and 128 bits. */
class DecimalArithmeticTest {
  private static final List<BigInteger> EDGES =
      Stream.of(
              "0",
              "1",
              "7",
              "999999999999999999",
              "1000000000000000000",
              "9223372036854775807",
              "9223372036854775808",
              "18446744073709551616",
              "3037000500",
              "9".repeat(38))
          .map(BigInteger::new)
          .flatMap(number -> Stream.of(number, number.negate()))
          .toList();

  @ParameterizedTest
  @CsvSource({
    "add, 2, 5, 5",
    "subtract, 0, 0, 0",
    "subtract, 19, 0, 19",
    "multiply, 2, 3, 5",
    "multiply, 9, 9, 12",
    "divide, 2, 3, 6",
    "modulo, 2, 3, 3"
  })
  void agreesWithBigDecimal(String operation, int leftScale, int rightScale, int scale) {
    for (int precision : List.of(Math.max(18, scale), 38)) {
      for (BigInteger left : EDGES) {
        for (BigInteger right : EDGES) {
          check(
              operation,
              new BigDecimal(left, leftScale),
              new BigDecimal(right, rightScale),
              DataType.decimal(precision, scale));
        }
      }
    }
  }

  private static void check(String operation, BigDecimal left, BigDecimal right, DataType type) {
    Expression call = Expressions.call(operation, type, literal(left), literal(right));
    Object expected;
    try {
      BigDecimal exact =
          switch (operation) {
            case "add" -> left.add(right);
            case "subtract" -> left.subtract(right);
            case "multiply" -> left.multiply(right);
            case "divide" -> left.divide(right, type.scale(), RoundingMode.HALF_UP);
            default -> left.remainder(right);
          };
      BigDecimal rounded = exact.setScale(type.scale(), RoundingMode.HALF_UP);
      expected = rounded.precision() > type.precision() ? ErrorCode.OUT_OF_RANGE : rounded;
    } catch (ArithmeticException e) {
      expected = ErrorCode.DIVISION_BY_ZERO;
    }
    assertThat(outcome(call))
        .as("%s of %s and %s as %s", operation, left, right, type)
        .isEqualTo(expected);
  }

  private static Object outcome(Expression call) {
    try {
      return ExpressionCompiler.STANDARD.constant(call);
    } catch (RollcallException e) {
      return e.code();
    }
  }

  private static Expression literal(BigDecimal value) {
    return Expressions.literal(value, DataType.decimal(38, value.scale()));
  }
}
