package io.rollcall.internal.sql.translate;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Calcite's types and ours. An interval is held as a BIGINT of milliseconds or of months. */
public final class Types {
  private Types() {}

  public static RelDataType toCalcite(DataType type, RelDataTypeFactory factory) {
    if (type.isArray()) {
      RelDataType element = toCalcite(type.elementType(), factory);
      return factory.createArrayType(factory.createTypeWithNullability(element, true), -1);
    }
    if (type.isJson()) {
      return type.equals(DataType.JSON) ? JsonType.JSON : JsonType.JSONB;
    }
    return type.kind() == Kind.DECIMAL
        ? factory.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale())
        : factory.createSqlType(SqlTypeName.valueOf(type.kind().name()));
  }

  public static DataType fromCalcite(RelDataType type) {
    if (SqlTypeUtil.isInterval(type)) {
      return DataType.BIGINT;
    }
    if (type instanceof JsonType json) {
      return json.dataType();
    }
    return switch (type.getSqlTypeName()) {
      case ARRAY -> DataType.arrayOf(fromCalcite(requireNonNull(type.getComponentType())));
      case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DATE, TIME, TIMESTAMP ->
          DataType.of(Kind.valueOf(type.getSqlTypeName().name()));
      case FLOAT -> DataType.DOUBLE;
      case DECIMAL ->
          DataType.decimal(
              Math.min(DataType.MAX_PRECISION, Math.max(type.getPrecision(), type.getScale())),
              Math.max(0, type.getScale()));
      case CHAR, VARCHAR, NULL, UNKNOWN, ANY -> DataType.VARCHAR;
      case BINARY, VARBINARY -> DataType.VARBINARY;
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE, TIMESTAMP_TZ -> DataType.TIMESTAMP;
      default ->
          throw ErrorCode.UNSUPPORTED.error("Rollcall has no type %s.", type.getSqlTypeName());
    };
  }

  public static List<DataType> ofRow(RelDataType row) {
    return row.getFieldList().stream().map(field -> fromCalcite(field.getType())).toList();
  }

  /** JDBC has no type for an interval, so it reaches the user as text. */
  public static DataType ofResult(RelDataType type) {
    return SqlTypeUtil.isInterval(type) ? DataType.VARCHAR : fromCalcite(type);
  }

  static boolean isDayTime(RelDataType type) {
    return SqlTypeName.DAY_INTERVAL_TYPES.contains(type.getSqlTypeName());
  }
}
