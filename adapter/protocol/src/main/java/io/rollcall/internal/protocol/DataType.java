package io.rollcall.internal.protocol;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.wire.TypeForm;
import io.rollcall.internal.protocol.wire.TypeSpec;
import org.jspecify.annotations.Nullable;

/**
 * A SQL type. The kind says how values are held, and the form tells apart the types that are held
 * alike. Every type admits NULL. Only DECIMAL has a precision and a scale, and only an array an
 * element.
 */
public record DataType(Kind kind, int precision, int scale, Form form, @Nullable DataType element) {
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

  /** A moment. */
  public static final DataType TIMESTAMPTZ = of(Kind.TIMESTAMP);

  /** SQL's plain TIMESTAMP: the digits on a clock, counted as if that clock showed UTC. */
  public static final DataType LOCAL_TIMESTAMP = refined(Kind.TIMESTAMP, Form.LOCAL);

  /** Held as {@link Interval} prints it. */
  public static final DataType INTERVAL = refined(Kind.VARCHAR, Form.INTERVAL);

  /** Held as it was written. */
  public static final DataType JSON = refined(Kind.VARCHAR, Form.JSON);

  /** Held in the one spelling that PostgreSQL gives it. */
  public static final DataType JSONB = refined(Kind.VARCHAR, Form.JSONB);

  /** What refines a kind. */
  public enum Form {
    PLAIN,
    LOCAL,
    INTERVAL,
    JSON,
    JSONB,
    ARRAY;

    private final TypeForm wire = TypeForm.valueOf(name());
  }

  public DataType {
    boolean valid =
        kind == Kind.DECIMAL
            ? precision >= 1 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision
            : precision == 0 && scale == 0;
    if (!valid) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "There is no type %s(%d, %d).", kind, precision, scale);
    }
    Kind refinable = form == Form.LOCAL ? Kind.TIMESTAMP : Kind.VARCHAR;
    if ((form != Form.PLAIN && kind != refinable) || (form == Form.ARRAY) != (element != null)) {
      throw ErrorCode.INVALID_ARGUMENT.error("There is no type %s of the form %s.", kind, form);
    }
    if (element != null && element.isArray()) {
      throw ErrorCode.UNSUPPORTED.error("Rollcall has no arrays of more than one dimension.");
    }
  }

  public DataType(Kind kind, int precision, int scale) {
    this(kind, precision, scale, Form.PLAIN, null);
  }

  public static DataType of(Kind kind) {
    return new DataType(kind, 0, 0);
  }

  private static DataType refined(Kind kind, Form form) {
    return new DataType(kind, 0, 0, form, null);
  }

  public static DataType decimal(int precision, int scale) {
    return new DataType(Kind.DECIMAL, precision, scale);
  }

  /** Held as {@link ArrayText} writes it. */
  public static DataType arrayOf(DataType element) {
    return new DataType(Kind.VARCHAR, 0, 0, Form.ARRAY, element);
  }

  public static DataType fromWire(TypeSpec spec) {
    if (spec.getForm() == TypeForm.UNRECOGNIZED) {
      throw ErrorCode.MALFORMED_MESSAGE.error("A message names a type that is unknown here.");
    }
    return new DataType(
        Kind.fromWire(spec.getKind()),
        spec.getPrecision(),
        spec.getScale(),
        spec.getForm() == TypeForm.PLAIN ? Form.PLAIN : Form.valueOf(spec.getForm().name()),
        spec.hasElement() ? fromWire(spec.getElement()) : null);
  }

  public TypeSpec toWire() {
    TypeSpec.Builder spec =
        TypeSpec.newBuilder()
            .setKind(kind.toWire())
            .setPrecision(precision)
            .setScale(scale)
            .setForm(form.wire);
    return (element == null ? spec : spec.setElement(element.toWire())).build();
  }

  public boolean isMoment() {
    return kind == Kind.TIMESTAMP && form == Form.PLAIN;
  }

  /** Whether it is VARCHAR itself, and not only held as text. */
  public boolean isText() {
    return kind == Kind.VARCHAR && form == Form.PLAIN;
  }

  /** An interval, JSON or an array: held as text, but neither compared nor cast as text is. */
  public boolean isStructured() {
    return kind == Kind.VARCHAR && form != Form.PLAIN;
  }

  public boolean isJson() {
    return form == Form.JSON || form == Form.JSONB;
  }

  public boolean isArray() {
    return form == Form.ARRAY;
  }

  /** The element of what is known to be an array. */
  public DataType elementType() {
    return requireNonNull(element);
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

  /** The name that declares this type, in a cast or a table. */
  public String sqlName() {
    return switch (form) {
      case PLAIN ->
          switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + ", " + scale + ")";
            case TIMESTAMP -> "TIMESTAMP WITH TIME ZONE";
            default -> kind.name();
          };
      case LOCAL -> kind.name();
      case INTERVAL, JSON, JSONB -> form.name();
      case ARRAY -> elementType().sqlName() + "[]";
    };
  }

  /** The name without a DECIMAL's digits, as listings of types have it. */
  public String baseName() {
    return isArray()
        ? elementType().baseName() + "[]"
        : kind == Kind.DECIMAL ? kind.name() : sqlName();
  }

  @Override
  public String toString() {
    return sqlName();
  }
}
