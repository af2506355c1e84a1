package io.rollcall.internal.protocol;

import io.rollcall.internal.protocol.wire.TypeSpec;

/** A SQL type. Every type admits NULL, and only DECIMAL has a precision and a scale. */
public record DataType(Kind kind, int precision, int scale) {
  public static final int MAX_PRECISION = 38;

  public static final DataType BOOLEAN = of(Kind.BOOLEAN);
  public static final DataType TINYINT = of(Kind.TINYINT);
  public static final DataType SMALLINT = of(Kind.SMALLINT);
  public static final DataType INTEGER = of(Kind.INTEGER);
  public static final DataType BIGINT = of(Kind.BIGINT);
  public static final DataType REAL = of(Kind.REAL);
  public static final DataType DOUBLE = of(Kind.DOUBLE);
  public static final DataType VARCHAR = of(Kind.VARCHAR);
  public static final DataType VARBINARY = of(Kind.VARBINARY);
  public static final DataType DATE = of(Kind.DATE);
  public static final DataType TIME = of(Kind.TIME);
  public static final DataType TIMESTAMP = of(Kind.TIMESTAMP);

  public DataType {
    boolean valid =
        kind == Kind.DECIMAL
            ? precision >= 1 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision
            : precision == 0 && scale == 0;
    if (!valid) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "There is no type %s(%d, %d).", kind, precision, scale);
    }
  }

  public static DataType of(Kind kind) {
    return new DataType(kind, 0, 0);
  }

  public static DataType decimal(int precision, int scale) {
    return new DataType(Kind.DECIMAL, precision, scale);
  }

  public static DataType fromWire(TypeSpec spec) {
    return new DataType(Kind.fromWire(spec.getKind()), spec.getPrecision(), spec.getScale());
  }

  public TypeSpec toWire() {
    return TypeSpec.newBuilder()
        .setKind(kind.toWire())
        .setPrecision(precision)
        .setScale(scale)
        .build();
  }

  /** The digits before the point that an integer or DECIMAL type can need. */
  public int integerDigits() {
    return switch (kind) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INTEGER -> 10;
      case BIGINT -> 19;
      default -> precision - scale;
    };
  }

  /** The numeric type for the values of both. A DECIMAL keeps its fraction before its range. */
  public DataType widen(DataType other) {
    if (equals(other)) {
      return this;
    }
    if (kind.isFloating() || other.kind.isFloating()) {
      return DOUBLE;
    }
    if (kind.isInteger() && other.kind.isInteger()) {
      return integerDigits() > other.integerDigits() ? this : other;
    }
    int fraction = Math.max(scale, other.scale);
    int whole = Math.max(integerDigits(), other.integerDigits());
    return decimal(Math.min(MAX_PRECISION, whole + fraction), fraction);
  }

  @Override
  public String toString() {
    return kind == Kind.DECIMAL ? "DECIMAL(" + precision + ", " + scale + ")" : kind.name();
  }
}
