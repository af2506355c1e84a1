package io.rollcall.internal.sql.translate;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import java.util.List;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Calcite's types and ours. All its intervals are our one INTERVAL. */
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
    if (type.equals(DataType.INTERVAL)) {
      return factory.createSqlIntervalType(
          new SqlIntervalQualifier(TimeUnit.DAY, TimeUnit.SECOND, SqlParserPos.ZERO));
    }
    if (type.isMoment()) {
      return factory.createSqlType(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
    }
    return type.kind() == Kind.DECIMAL
        ? factory.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale())
        : factory.createSqlType(SqlTypeName.valueOf(type.kind().name()));
  }

  public static DataType fromCalcite(RelDataType type) {
    if (SqlTypeUtil.isInterval(type)) {
      return DataType.INTERVAL;
    }
    if (type instanceof JsonType json) {
      return json.dataType();
    }
    return switch (type.getSqlTypeName()) {
      case ARRAY -> DataType.arrayOf(fromCalcite(requireNonNull(type.getComponentType())));
      case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DATE, TIME ->
          DataType.of(Kind.valueOf(type.getSqlTypeName().name()));
      case FLOAT -> DataType.DOUBLE;
      case DECIMAL ->
          DataType.decimal(
              Math.min(DataType.MAX_PRECISION, Math.max(type.getPrecision(), type.getScale())),
              Math.max(0, type.getScale()));
      case CHAR, VARCHAR, NULL, UNKNOWN, ANY -> DataType.VARCHAR;
      case BINARY, VARBINARY -> DataType.VARBINARY;
      case TIMESTAMP -> DataType.LOCAL_TIMESTAMP;
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE, TIMESTAMP_TZ -> DataType.TIMESTAMPTZ;
      default ->
          throw ErrorCode.UNSUPPORTED.error("Rollcall has no type %s.", type.getSqlTypeName());
    };
  }

  public static List<DataType> ofRow(RelDataType row) {
    return row.getFieldList().stream().map(field -> fromCalcite(field.getType())).toList();
  }

  /** Whether it is a date, a timestamp or structured: a type that Calcite mixes by other rules. */
  public static boolean mixesByOurRules(RelDataType type) {
    return SqlTypeUtil.isDatetime(type)
        || SqlTypeUtil.isInterval(type)
        || SqlTypeUtil.isArray(type)
        || type instanceof JsonType;
  }
}
