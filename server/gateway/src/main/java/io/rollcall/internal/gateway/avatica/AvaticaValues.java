package io.rollcall.internal.gateway.avatica;

import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.gateway.connections.ParameterValues;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.JdbcType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.sql.Description;
import io.rollcall.internal.sql.ResultColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSetMetaData;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.Rep;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** Our columns, rows and parameters in Avatica's forms. Arrays are text there. */
final class AvaticaValues {
  private AvaticaValues() {}

  static Meta.Signature signature(String sql, Description description) {
    List<ColumnMetaData> columns = new ArrayList<>();
    description.columns().forEach(column -> columns.add(column(columns.size(), column)));
    List<AvaticaParameter> parameters = new ArrayList<>();
    description.parameters().forEach(type -> parameters.add(parameter(parameters.size(), type)));
    return Meta.Signature.create(
        columns,
        sql,
        parameters,
        Meta.CursorFactory.LIST,
        description.returnsRows() ? Meta.StatementType.SELECT : Meta.StatementType.OTHER_DDL);
  }

  static List<@Nullable Object> parameters(@Nullable List<TypedValue> sent) {
    List<@Nullable Object> values = new ArrayList<>();
    for (TypedValue value : requireNonNullElse(sent, List.<TypedValue>of())) {
      if (value == null) {
        throw ErrorCode.UNBOUND_PARAMETER.error("Parameter %d has no value.", values.size() + 1);
      }
      values.add(value.value == null ? null : parameterValue(value.type, value.value));
    }
    return values;
  }

  private static Object parameterValue(Rep rep, Object value) {
    if (value instanceof Number number) {
      return switch (rep) {
        case JAVA_SQL_DATE -> ParameterValues.date(number.longValue());
        case JAVA_SQL_TIME -> ParameterValues.time(number.longValue());
        case JAVA_SQL_TIMESTAMP, JAVA_UTIL_DATE -> ParameterValues.timestamp(number.longValue());
        default -> numberValue(number);
      };
    } else if (value instanceof String text) {
      return rep == Rep.BYTE_STRING ? Base64.getDecoder().decode(text) : text;
    } else if (value instanceof Boolean || value instanceof byte[]) {
      return value;
    } else if (value instanceof Character) {
      return value.toString();
    }
    throw ErrorCode.UNSUPPORTED.error("Rollcall does not support parameters of type %s.", rep);
  }

  private static Object numberValue(Number number) {
    if (number instanceof Double || number instanceof Float) {
      return number.doubleValue();
    } else if (number instanceof BigDecimal || number instanceof BigInteger) {
      return ParameterValues.decimal(number.toString());
    }
    return number.longValue();
  }

  private static JdbcType jdbcType(DataType type) {
    return JdbcType.of(type.isArray() ? DataType.VARCHAR : type);
  }

  private static Rep rep(Kind kind) {
    return switch (kind) {
      case BOOLEAN -> Rep.BOOLEAN;
      case TINYINT -> Rep.BYTE;
      case SMALLINT -> Rep.SHORT;
      case INTEGER, DATE, TIME -> Rep.INTEGER;
      case BIGINT, TIMESTAMP -> Rep.LONG;
      case REAL -> Rep.FLOAT;
      case DOUBLE -> Rep.DOUBLE;
      case DECIMAL -> Rep.NUMBER;
      case VARCHAR -> Rep.STRING;
      case VARBINARY -> Rep.BYTE_STRING;
    };
  }

  private static ColumnMetaData column(int ordinal, ResultColumn column) {
    Kind kind = column.type().kind();
    JdbcType type = jdbcType(column.type());
    return new ColumnMetaData(
        ordinal,
        /* autoIncrement= */ false,
        /* caseSensitive= */ column.type().isText(),
        /* searchable= */ true,
        /* currency= */ false,
        column.nullable() ? ResultSetMetaData.columnNullable : ResultSetMetaData.columnNoNulls,
        /* signed= */ kind.isNumeric(),
        type.displaySize(),
        /* label= */ column.label(),
        /* columnName= */ column.label(),
        column.schema(),
        // The stock driver prints as many digits of a second as the precision says.
        kind.isTemporal() ? type.scale() : type.precision(),
        type.scale(),
        column.table(),
        column.catalog(),
        // Clients in other languages choose how to read a value by this name.
        ColumnMetaData.scalar(type.code(), kind.name(), rep(kind)),
        /* readOnly= */ true,
        /* writable= */ false,
        /* definitelyWritable= */ false,
        kind == Kind.TINYINT || kind == Kind.SMALLINT
            ? rep(kind).clazz.getName()
            : type.className());
  }

  private static AvaticaParameter parameter(int ordinal, DataType type) {
    JdbcType jdbc = jdbcType(type);
    return new AvaticaParameter(
        type.kind().isNumeric(),
        jdbc.precision(),
        jdbc.scale(),
        jdbc.code(),
        type.baseName(),
        jdbc.className(),
        "?" + ordinal);
  }
}
