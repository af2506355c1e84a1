package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.NumberTypes.ANY_DECIMAL;
import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.TEN;
import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Functions of exact numbers, whose results are decimals too, as in PostgreSQL. */
final class DecimalFunctions {
  private static final MathContext WORKING = new MathContext(44, RoundingMode.HALF_EVEN);
  private static final DataType WHOLE = DataType.decimal(DataType.MAX_PRECISION, 0);
  private static final BigDecimal LN_10 = ln(TEN);
  private static final List<String> SIZE_UNITS = List.of("bytes", "kB", "MB", "GB", "TB", "PB");

  private static final Pattern SIZE =
      Pattern.compile("(?i) *+([+-]?[0-9]{1,38}(?:\\.[0-9]{0,38})?) *+(?:([kmgtp])b|bytes)? *+");

  /** No DECIMAL holds e to a higher power, or any digit of e to a lower one. */
  private static final int MAX_EXPONENT = 100;

  static final List<Declaration> DECLARED =
      List.of(
          unary("sqrt", x -> x.signum() < 0 ? power(x, new BigDecimal("0.5")) : x.sqrt(WORKING)),
          unary("exp", DecimalFunctions::exp),
          unary("ln", DecimalFunctions::ln),
          unary("log", x -> divide(ln(x), LN_10)),
          unary("log10", x -> divide(ln(x), LN_10)),
          function("sign")
              .sentAs("sign_decimal")
              .takes(decimals(1, true))
              .gives(DataType.decimal(1, 0))
              .by(in -> at(in, 0).signum()),
          function("power", "pow")
              .sentAs("power_decimal")
              .takes(decimals(2, true))
              .gives(ANY_DECIMAL)
              .by(in -> power(at(in, 0), at(in, 1))),
          function("log")
              .sentAs("log_to_base_decimal")
              .takes(decimals(2, false))
              .gives(ANY_DECIMAL)
              .described("The logarithm to base 10, or to the base before it", "log(2, 8)")
              .by(in -> divide(ln(at(in, 1)), ln(at(in, 0)))),
          function("div")
              .takes(decimals(2, false))
              .gives(WHOLE)
              .described("The quotient without its fraction", "div(7, 2)")
              .by(in -> at(in, 0).divide(divisor(at(in, 1)), 0, RoundingMode.DOWN)),
          ofTwo("gcd", "The greatest common divisor", DecimalFunctions::gcd),
          ofTwo(
              "lcm",
              "The least common multiple",
              (a, b) -> a.signum() == 0 ? a : a.multiply(b).abs().divide(gcd(a, b), WORKING)),
          function("width_bucket")
              .sentAs("width_bucket_decimal")
              .takes(
                  given ->
                      given.size() == 4
                          ? bucketTypes(decimals(3, true).accept(given.subList(0, 3)))
                          : null)
              .gives(DataType.INTEGER)
              .by(in -> bucket(at(in, 0), at(in, 1), at(in, 2), in.integer(3))),
          function("factorial")
              .takes(DataType.BIGINT)
              .gives(WHOLE)
              .described("The product of the numbers from 1 up to it", "factorial(5)")
              .by(in -> factorial(in.integer(0))),
          function("pg_size_bytes")
              .takes(DataType.VARCHAR)
              .gives(DataType.BIGINT)
              .described("The bytes in a size with a unit", "pg_size_bytes('1.5 GB')")
              .compiledBy(
                  call ->
                      call.perRow(
                          (in, row, out) ->
                              Casts.setNumber(out, row, bytesIn(Kernel.text(in[0], row))))),
          function("pg_size_pretty")
              .takes(
                  given -> given.size() == 1 ? List.of(NumberTypes.asDecimal(given.get(0))) : null)
              .gives(DataType.VARCHAR)
              .described("A number of bytes in kB, MB, GB, TB or PB", "pg_size_pretty(123456789)")
              .by(in -> size(at(in, 0))));

  private DecimalFunctions() {}

  /** Integers alone are taken as DOUBLE by a function that also has that form. */
  private static Signature decimals(int count, boolean needsDecimal) {
    return given ->
        given.size() == count
                && given.stream().allMatch(type -> type == null || NumberTypes.isExact(type))
                && (!needsDecimal
                    || given.stream().anyMatch(type -> type != null && type.kind() == Kind.DECIMAL))
            ? given.stream().map(NumberTypes::asDecimal).toList()
            : null;
  }

  private static @Nullable List<DataType> bucketTypes(@Nullable List<DataType> numbers) {
    return numbers == null
        ? null
        : List.of(numbers.get(0), numbers.get(1), numbers.get(2), DataType.INTEGER);
  }

  private static Declaration unary(String name, UnaryOperator<BigDecimal> body) {
    return function(name)
        .sentAs(name + "_decimal")
        .takes(decimals(1, true))
        .gives(ANY_DECIMAL)
        .by(in -> body.apply(at(in, 0)));
  }

  /** Both arguments and the result are of the wider type. */
  private static Declaration ofTwo(String name, String text, BinaryOperator<BigDecimal> body) {
    return function(name)
        .takes(
            given -> {
              DataType common =
                  given.stream()
                      .filter(NumberTypes::isExact)
                      .reduce(DataType.INTEGER, DataType::widen);
              return given.size() == 2 ? List.of(common, common) : null;
            })
        .gives(
            (types, literals) ->
                types.get(0).kind() == Kind.DECIMAL
                    ? DataType.decimal(DataType.MAX_PRECISION, types.get(0).scale())
                    : types.get(0))
        .described(text, name + "(12, 18)")
        .compiledBy(
            call ->
                call.perRow(
                    (in, row, out) ->
                        Casts.setNumber(
                            out,
                            row,
                            body.apply(Casts.number(in[0], row), Casts.number(in[1], row)))));
  }

  private static BigDecimal at(Row in, int argument) {
    return (BigDecimal) requireNonNull(in.value(argument));
  }

  private static BigDecimal divisor(BigDecimal number) {
    if (number.signum() == 0) {
      throw Arithmetic.divisionByZero();
    }
    return number;
  }

  private static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
    return dividend.divide(divisor(divisor), WORKING);
  }

  private static BigDecimal gcd(BigDecimal a, BigDecimal b) {
    return new BigDecimal(a.unscaledValue().gcd(b.unscaledValue()), a.scale());
  }

  /** Taylor's series for a 1024th of x, squared ten times. */
  private static BigDecimal exp(BigDecimal x) {
    if (x.doubleValue() > MAX_EXPONENT) {
      throw Arithmetic.overflow(Kind.DECIMAL);
    } else if (x.doubleValue() < -MAX_EXPONENT) {
      return BigDecimal.ZERO;
    }
    BigDecimal small = divide(x, BigDecimal.valueOf(1024));
    BigDecimal sum = ONE;
    for (int term = 24; term > 0; term--) {
      sum = ONE.add(divide(sum.multiply(small), BigDecimal.valueOf(term)));
    }
    return sum.pow(1024, WORKING);
  }

  /** One step of Halley's method triples the digits of a double's logarithm. */
  private static BigDecimal ln(BigDecimal x) {
    BigDecimal near =
        new BigDecimal(
            StrictMath.log(MathFunctions.positive(Double.parseDouble(x.toString()))), WORKING);
    BigDecimal power = exp(near);
    return near.add(
        divide(x.subtract(power), x.add(power)).multiply(BigDecimal.valueOf(2)), WORKING);
  }

  private static BigDecimal power(BigDecimal base, BigDecimal exponent) {
    // The double finds what is undefined, and what is too large to be worth computing.
    double near = Math.abs(MathFunctions.power(base.doubleValue(), exponent.doubleValue()));
    if (near > 1e40) {
      throw Arithmetic.overflow(Kind.DECIMAL);
    } else if (near < 1e-40) {
      return BigDecimal.ZERO;
    }
    BigInteger whole = exponent.toBigInteger();
    if (exponent.compareTo(new BigDecimal(whole)) == 0 && whole.bitLength() < Short.SIZE) {
      return base.pow(whole.intValue(), WORKING);
    }
    BigDecimal size = exp(ln(base.abs()).multiply(exponent, WORKING));
    return base.signum() < 0 && whole.testBit(0) ? size.negate() : size;
  }

  private static long bucket(BigDecimal x, BigDecimal start, BigDecimal end, long count) {
    if (count <= 0 || start.compareTo(end) == 0) {
      throw MathFunctions.noBuckets();
    }
    BigDecimal buckets = BigDecimal.valueOf(count);
    BigDecimal before =
        x.subtract(start).multiply(buckets).divide(end.subtract(start), 0, RoundingMode.FLOOR);
    return Arithmetic.inRange(before.max(ONE.negate()).min(buckets).longValue() + 1, Kind.INTEGER);
  }

  private static BigDecimal factorial(long n) {
    if (n < 0 || n > DataType.MAX_PRECISION) {
      throw Arithmetic.overflow(Kind.DECIMAL);
    }
    return LongStream.rangeClosed(1, n)
        .mapToObj(BigDecimal::valueOf)
        .reduce(ONE, BigDecimal::multiply);
  }

  private static BigDecimal bytesIn(String size) {
    Matcher parts = SIZE.matcher(size);
    if (!parts.matches()) {
      throw ErrorCode.INVALID_ARGUMENT.error("'%.60s' is not a size such as '512 MB'.", size);
    }
    int unit =
        parts.group(2) == null ? 0 : "KMGTP".indexOf(parts.group(2).toUpperCase(Locale.ROOT)) + 1;
    return new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(1024).pow(unit));
  }

  /** In the first unit that needs fewer than 10,240 of itself. */
  private static String size(BigDecimal bytes) {
    BigDecimal limit = BigDecimal.valueOf(10_240);
    BigDecimal size = bytes;
    int unit = 0;
    while (size.abs().compareTo(limit) >= 0 && unit < SIZE_UNITS.size() - 1) {
      size = bytes.divide(BigDecimal.valueOf(1024).pow(++unit), 0, RoundingMode.HALF_UP);
    }
    return (size.signum() == 0 ? size : size.stripTrailingZeros()).toPlainString()
        + " "
        + SIZE_UNITS.get(unit);
  }
}
