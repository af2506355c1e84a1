package io.rollcall.internal.protocol;

import io.rollcall.internal.protocol.wire.TypeKind;

/** A SQL type without its precision and scale. */
public enum Kind {
  BOOLEAN,
  TINYINT,
  SMALLINT,
  INTEGER,
  BIGINT,
  REAL,
  DOUBLE,
  DECIMAL,
  VARCHAR,
  VARBINARY,
  DATE,
  TIME,
  TIMESTAMP;

  private final TypeKind wire = TypeKind.valueOf(name());

  public static Kind fromWire(TypeKind kind) {
    if (kind == TypeKind.UNRECOGNIZED || kind == TypeKind.TYPE_KIND_UNSPECIFIED) {
      throw ErrorCode.MALFORMED_MESSAGE.error("A message names a type that is unknown here.");
    }
    return valueOf(kind.name());
  }

  public TypeKind toWire() {
    return wire;
  }

  /** The least value of a kind that a {@link LongVector} holds. */
  public long minimum() {
    return this == BOOLEAN || this == TIME ? 0 : -maximum() - 1;
  }

  /** The greatest value of a kind that a {@link LongVector} holds. */
  public long maximum() {
    return switch (this) {
      case BOOLEAN -> 1;
      case TINYINT -> Byte.MAX_VALUE;
      case SMALLINT -> Short.MAX_VALUE;
      case INTEGER, DATE -> Integer.MAX_VALUE;
      case TIME -> 86_399_999;
      default -> Long.MAX_VALUE;
    };
  }

  public boolean isInteger() {
    return this == TINYINT || this == SMALLINT || this == INTEGER || this == BIGINT;
  }

  public boolean isFloating() {
    return this == REAL || this == DOUBLE;
  }

  public boolean isNumeric() {
    return isInteger() || isFloating() || this == DECIMAL;
  }

  public boolean isTemporal() {
    return this == DATE || this == TIME || this == TIMESTAMP;
  }
}
