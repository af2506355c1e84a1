package io.rollcall.internal.sql.grammar;

import io.rollcall.internal.protocol.DataType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Types by the names that PostgreSQL, MySQL and Hive give them, in casts and in tables alike. */
public final class TypeWords {
  private static final int DEFAULT_SCALE = 9;
  private static final int FLOAT_BITS = 24;

  private TypeWords() {}

  /** Null for an unknown name. The sizes stood in parentheses after it. */
  public static @Nullable DataType find(String name, List<Integer> sizes) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "BOOLEAN", "BOOL" -> DataType.BOOLEAN;
      case "TINYINT" -> DataType.TINYINT;
      case "SMALLINT", "INT2" -> DataType.SMALLINT;
      case "INTEGER", "INT", "INT4" -> DataType.INTEGER;
      case "BIGINT", "INT8", "SIGNED" -> DataType.BIGINT;
      case "REAL", "FLOAT4" -> DataType.REAL;
      case "DOUBLE", "FLOAT8" -> DataType.DOUBLE;
      case "FLOAT" ->
          sizes.size() == 1 && sizes.get(0) <= FLOAT_BITS ? DataType.REAL : DataType.DOUBLE;
      case "DECIMAL", "NUMERIC", "DEC" ->
          sizes.isEmpty()
              ? DataType.decimal(DataType.MAX_PRECISION, DEFAULT_SCALE)
              : DataType.decimal(sizes.get(0), sizes.size() == 1 ? 0 : sizes.get(1));
      case "VARCHAR", "CHAR", "CHARACTER", "BPCHAR", "NAME", "TEXT", "STRING" -> DataType.VARCHAR;
      case "VARBINARY", "BINARY", "BYTEA", "BLOB" -> DataType.VARBINARY;
      case "DATE" -> DataType.DATE;
      case "TIME" -> DataType.TIME;
      case "TIMESTAMP", "DATETIME" -> DataType.LOCAL_TIMESTAMP;
      case "TIMESTAMPTZ", "TIMESTAMP_TZ", "TIMESTAMP_WITH_LOCAL_TIME_ZONE" -> DataType.TIMESTAMPTZ;
      case "INTERVAL" -> DataType.INTERVAL;
      case "JSON" -> DataType.JSON;
      case "JSONB" -> DataType.JSONB;
      default -> null;
    };
  }
}
