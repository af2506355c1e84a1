package io.rollcall.internal.gateway.pgcatalog;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** PostgreSQL's types, as far as ours map to them or clients send them. */
public enum PgType {
  BOOL(16, 1000, 1, 'B', "boolean", DataType.BOOLEAN),
  BYTEA(17, 1001, -1, 'U', "bytea", DataType.VARBINARY),
  INT8(20, 1016, 8, 'N', "bigint", DataType.BIGINT),
  INT2(21, 1005, 2, 'N', "smallint", DataType.SMALLINT),
  INT4(23, 1007, 4, 'N', "integer", DataType.INTEGER),
  TEXT(25, 1009, -1, 'S', "text", DataType.VARCHAR),
  JSON(114, 199, -1, 'U', "json", DataType.JSON),
  FLOAT4(700, 1021, 4, 'N', "real", DataType.REAL),
  FLOAT8(701, 1022, 8, 'N', "double precision", DataType.DOUBLE),
  DATE(1082, 1182, 4, 'D', "date", DataType.DATE),
  TIME(1083, 1183, 8, 'D', "time without time zone", DataType.TIME),
  TIMESTAMP(1114, 1115, 8, 'D', "timestamp without time zone", DataType.LOCAL_TIMESTAMP),
  TIMESTAMPTZ(1184, 1185, 8, 'D', "timestamp with time zone", DataType.TIMESTAMPTZ),
  INTERVAL(1186, 1187, 16, 'T', "interval", DataType.INTERVAL),
  NUMERIC(1700, 1231, -1, 'N', "numeric", DataType.decimal(DataType.MAX_PRECISION, 9)),
  JSONB(3802, 3807, -1, 'U', "jsonb", DataType.JSONB),

  // No column has these.
  CHAR(18, 1002, 1, 'Z', "\"char\"", DataType.VARCHAR),
  NAME(19, 1003, 64, 'S', "name", DataType.VARCHAR),
  OID(26, 1028, 4, 'N', "oid", DataType.BIGINT),
  BPCHAR(1042, 1014, -1, 'S', "character", DataType.VARCHAR),
  VARCHAR(1043, 1015, -1, 'S', "character varying", DataType.VARCHAR),
  UUID(2950, 2951, 16, 'U', "uuid", DataType.VARCHAR);

  private static final PgType[] ALL = values();

  /** What PostgreSQL adds to every modifier of a length or a precision. */
  private static final int MODIFIER_OFFSET = 4;

  public final int oid;
  public final int arrayOid;
  final int length;
  final char category;
  final String sqlName;

  @SuppressWarnings("ImmutableEnumChecker") // It is a record of constants.
  public final DataType ours;

  PgType(int oid, int arrayOid, int length, char category, String sqlName, DataType ours) {
    this.oid = oid;
    this.arrayOid = arrayOid;
    this.length = length;
    this.category = category;
    this.sqlName = sqlName;
    this.ours = ours;
  }

  /** The type with that OID, or whose array has it. */
  public static Optional<PgType> find(long oid) {
    return Stream.of(ALL).filter(each -> each.oid == oid || each.arrayOid == oid).findFirst();
  }

  /** For an array, that of its elements. */
  public static PgType of(DataType type) {
    DataType single = type.isArray() ? type.elementType() : type;
    return switch (single.kind()) {
      case TINYINT -> INT2;
      case DECIMAL -> NUMERIC;
      default -> Stream.of(ALL).filter(each -> each.ours.equals(single)).findFirst().orElse(TEXT);
    };
  }

  public static int oidOf(DataType type) {
    return type.isArray() ? of(type).arrayOid : of(type).oid;
  }

  public static int lengthOf(DataType type) {
    return type.isArray() ? -1 : of(type).length;
  }

  /** The precision and the scale of a decimal, as PostgreSQL packs them; else -1. */
  public static int modifierOf(DataType type) {
    return type.kind() == Kind.DECIMAL
        ? (type.precision() << 16 | type.scale()) + MODIFIER_OFFSET
        : -1;
  }

  /** As PostgreSQL's format_type. */
  static String format(long oid, long modifier) {
    return find(oid)
        .map(
            type -> {
              long packed = modifier - MODIFIER_OFFSET;
              String size =
                  type == NUMERIC && packed >= 0
                      ? "(" + (packed >> 16) + "," + (packed & 0xFFFF) + ")"
                      : "";
              return type.sqlName + size + (oid == type.arrayOid ? "[]" : "");
            })
        .orElse(oid == 0 ? "-" : "???");
  }

  /** As information_schema's udt_name. */
  static String shortNameOf(DataType type) {
    return (type.isArray() ? "_" : "") + of(type).shortName();
  }

  /** The OID for either name of a type, or of its array. */
  static Optional<Integer> oidNamed(String written) {
    String name =
        written.strip().toLowerCase(Locale.ROOT).replace("pg_catalog.", "").replace("\"", "");
    String single = name.replaceFirst("^_|\\[]$", "");
    return Stream.of(ALL)
        .filter(each -> each.shortName().equals(single) || each.sqlName.equals(single))
        .findFirst()
        .map(type -> single.equals(name) ? type.oid : type.arrayOid);
  }

  /** As in int4 for integer; a name that is not known stays as it is. */
  public static String shortName(String written) {
    return oidNamed(written).flatMap(PgType::find).map(type -> type.shortName()).orElse(written);
  }

  String shortName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
