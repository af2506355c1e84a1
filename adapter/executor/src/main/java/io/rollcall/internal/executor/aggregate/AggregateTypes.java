package io.rollcall.internal.executor.aggregate;

import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.DOUBLE;
import static io.rollcall.internal.protocol.DataType.INTERVAL;
import static io.rollcall.internal.protocol.DataType.MAX_PRECISION;

import io.rollcall.internal.executor.expression.NumberTypes;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types of PostgreSQL's aggregates. A given type is null where it is not yet known. */
final class AggregateTypes {
  /** Enough for the spread of times in milliseconds, or of sizes in bytes. */
  private static final int VARIANCE_WHOLE_DIGITS = 26;

  private AggregateTypes() {}

  static List<DataType> asGiven(List<@Nullable DataType> given) {
    return given.stream().map(AggregateTypes::known).toList();
  }

  private static DataType known(@Nullable DataType type) {
    return type == null ? DataType.VARCHAR : type;
  }

  private static boolean isLengthOfTime(@Nullable DataType type) {
    return INTERVAL.equals(type) || DataType.TIME.equals(type);
  }

  static @Nullable List<DataType> addable(List<@Nullable DataType> given) {
    return given.size() != 1
        ? null
        : List.of(isLengthOfTime(given.get(0)) ? INTERVAL : NumberTypes.numberFor(given.get(0)));
  }

  static @Nullable List<DataType> integer(List<@Nullable DataType> given) {
    if (given.size() != 1) {
      return null;
    }
    DataType type = given.get(0);
    return type == null ? List.of(BIGINT) : type.kind().isInteger() ? List.of(type) : null;
  }

  static @Nullable List<DataType> valueAndDirection(List<@Nullable DataType> given) {
    boolean fits = given.size() == 1 || (given.size() == 2 && BOOLEAN.equals(given.get(1)));
    return fits ? asGiven(given) : null;
  }

  static @Nullable List<DataType> percentile(List<@Nullable DataType> given, boolean interpolates) {
    if (given.size() != 3) {
      return null;
    }
    DataType value = known(given.get(0));
    return List.of(
        !interpolates ? value : isLengthOfTime(value) ? INTERVAL : DOUBLE,
        known(given.get(1)).isArray() ? DataType.arrayOf(DOUBLE) : DOUBLE,
        BOOLEAN);
  }

  static DataType percentiles(List<DataType> types) {
    return types.get(1).isArray() ? DataType.arrayOf(types.get(0)) : types.get(0);
  }

  static DataType sum(DataType value) {
    return switch (value.kind()) {
      case TINYINT, SMALLINT, INTEGER -> BIGINT;
      case BIGINT, DECIMAL -> DataType.decimal(MAX_PRECISION, value.scale());
      case REAL -> DOUBLE;
      default -> value;
    };
  }

  static DataType realIfGiven(@Nullable DataType given, DataType computed) {
    return DataType.REAL.equals(given) ? DataType.REAL : computed;
  }

  static DataType mean(DataType value) {
    if (!NumberTypes.isExact(value)) {
      return value.kind() == Kind.REAL ? DOUBLE : value;
    }
    return DataType.decimal(
        MAX_PRECISION, Math.max(value.scale(), MAX_PRECISION - NumberTypes.WHOLE_DIGITS));
  }

  static DataType spread(@Nullable DataType value, boolean root) {
    if (value == null || !NumberTypes.isExact(value)) {
      return DOUBLE;
    }
    int whole =
        root
            ? NumberTypes.WHOLE_DIGITS
            : Math.min(
                Math.max(2 * value.integerDigits(), NumberTypes.WHOLE_DIGITS),
                VARIANCE_WHOLE_DIGITS);
    return DataType.decimal(MAX_PRECISION, MAX_PRECISION - whole);
  }
}
