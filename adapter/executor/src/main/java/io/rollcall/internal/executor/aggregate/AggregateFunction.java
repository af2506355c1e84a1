package io.rollcall.internal.executor.aggregate;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Every aggregate function, with the types that it takes and gives. */
public enum AggregateFunction {
  COUNT,
  SUM,
  AVG,
  MIN,
  MAX,
  VAR_POP,
  VAR_SAMP,
  STDDEV_POP,
  STDDEV_SAMP,
  APPROX_COUNT_DISTINCT,
  /** Arguments: the value and the fraction. */
  APPROX_PERCENTILE,
  /** Arguments: what is compared, then what is given. */
  ARG_MIN,
  ARG_MAX,
  STRING_AGG,
  SINGLE_VALUE,
  PERCENTILE_CONT,
  PERCENTILE_DISC,
  MODE,
  BIT_AND,
  BIT_OR,
  BIT_XOR;

  public static AggregateFunction named(String name) {
    for (AggregateFunction function : values()) {
      if (function.wireName().equals(name)) {
        return function;
      }
    }
    throw ErrorCode.UNSUPPORTED.error("The aggregate '%s' is unknown here.", name);
  }

  public String wireName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether the function has partial and merge steps, and so can run on the nodes. */
  public boolean isSplittable() {
    return compareTo(ARG_MAX) <= 0;
  }

  public List<DataType> stateTypes(List<DataType> arguments, DataType result) {
    return Arrays.stream(create(arguments, result).state()).map(Vector::type).toList();
  }

  /** A fresh accumulator. Refuses types that the function does not have. */
  public Accumulator create(List<DataType> arguments, DataType result) {
    if (!accepts(arguments, result)) {
      throw ErrorCode.UNSUPPORTED.error(
          "There is no aggregate %s%s that gives %s.", wireName(), arguments, result);
    }
    return switch (this) {
      case COUNT -> new Count();
      case SUM, AVG ->
          arguments.get(0).kind().isFloating()
              ? new FloatingSum(this == AVG)
              : new ExactSum(arguments.get(0), this == AVG);
      case MIN, ARG_MIN -> new Extreme(arguments, false);
      case MAX, ARG_MAX -> new Extreme(arguments, true);
      case VAR_POP, STDDEV_POP -> new Variance(false, this == STDDEV_POP);
      case VAR_SAMP, STDDEV_SAMP -> new Variance(true, this == STDDEV_SAMP);
      case APPROX_COUNT_DISTINCT -> new Sketches(DistinctSketch::new);
      case APPROX_PERCENTILE -> new Sketches(PercentileSketch::new);
      case STRING_AGG -> new Holistic(arguments, 1, HolisticFunctions::stringAgg);
      case SINGLE_VALUE -> new Holistic(arguments, 0, HolisticFunctions::singleValue);
      case PERCENTILE_CONT -> new Holistic(arguments, 2, HolisticFunctions::percentileCont);
      case PERCENTILE_DISC -> new Holistic(arguments, 2, HolisticFunctions::percentileDisc);
      case MODE -> new Holistic(arguments, 1, HolisticFunctions::mode);
      case BIT_AND -> new Holistic(arguments, 1, HolisticFunctions.bitwise((a, b) -> a & b));
      case BIT_OR -> new Holistic(arguments, 1, HolisticFunctions.bitwise((a, b) -> a | b));
      case BIT_XOR -> new Holistic(arguments, 1, HolisticFunctions.bitwise((a, b) -> a ^ b));
    };
  }

  private boolean accepts(List<DataType> arguments, DataType result) {
    return switch (this) {
      case COUNT -> result.equals(DataType.BIGINT);
      case SUM, AVG -> arguments.size() == 1 && adds(arguments.get(0).kind(), result.kind());
      case MIN, MAX, SINGLE_VALUE, MODE -> arguments.equals(List.of(result));
      case VAR_POP, VAR_SAMP, STDDEV_POP, STDDEV_SAMP ->
          result.equals(DataType.DOUBLE) && arguments.equals(List.of(result));
      case APPROX_COUNT_DISTINCT -> arguments.size() == 1 && result.equals(DataType.BIGINT);
      case APPROX_PERCENTILE ->
          result.equals(DataType.DOUBLE) && arguments.equals(List.of(result, result));
      case ARG_MIN, ARG_MAX -> arguments.size() == 2 && arguments.get(1).equals(result);
      case STRING_AGG ->
          result.equals(DataType.VARCHAR) && arguments.equals(List.of(result, result));
      case PERCENTILE_CONT ->
          result.equals(DataType.DOUBLE)
              && arguments.equals(List.of(result, result, DataType.BOOLEAN));
      case PERCENTILE_DISC -> arguments.equals(List.of(result, DataType.DOUBLE, DataType.BOOLEAN));
      case BIT_AND, BIT_OR, BIT_XOR ->
          result.kind().isInteger() && arguments.equals(List.of(result));
    };
  }

  private boolean adds(Kind argument, Kind result) {
    if (argument.isInteger()) {
      return result == (this == SUM ? Kind.BIGINT : Kind.DOUBLE);
    }
    return argument.isNumeric() && result == (argument.isFloating() ? Kind.DOUBLE : Kind.DECIMAL);
  }
}
