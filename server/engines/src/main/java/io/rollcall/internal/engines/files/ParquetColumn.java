package io.rollcall.internal.engines.files;

import io.rollcall.internal.engines.jdbc.DuckDbSelect;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column of a Parquet file that others wrote.
 *
 * @param stored its type in DuckDB, or {@link #WIDE_DECIMAL}
 */
record ParquetColumn(String name, String stored) {
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");

  /** DuckDB reads these as doubles, and makes 7.249999999999999 of 7.25. */
  static final String WIDE_DECIMAL = "decimals of more than 38 digits";

  /** Ours for it. What we have no type for is text. */
  DataType type() {
    if (stored.endsWith("[]")) {
      ParquetColumn element = new ParquetColumn(name, stored.substring(0, stored.length() - 2));
      DataType type = element.type();
      boolean listed = isListed(type) && (!type.isText() || element.stored.equals("VARCHAR"));
      return listed ? DataType.arrayOf(type) : DataType.VARCHAR;
    }
    Matcher decimal = DECIMAL.matcher(stored);
    if (decimal.matches()) {
      return DataType.decimal(
          Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    return switch (stored) {
      case "BOOLEAN" -> DataType.BOOLEAN;
      case "TINYINT" -> DataType.TINYINT;
      case "SMALLINT", "UTINYINT" -> DataType.SMALLINT;
      case "INTEGER", "USMALLINT" -> DataType.INTEGER;
      case "BIGINT", "UINTEGER" -> DataType.BIGINT;
      case "UBIGINT" -> DataType.decimal(20, 0);
      case "FLOAT" -> DataType.REAL;
      case "DOUBLE" -> DataType.DOUBLE;
      case "BLOB" -> DataType.VARBINARY;
      case "DATE" -> DataType.DATE;
      case "TIME", "TIME_NS", "TIME WITH TIME ZONE" -> DataType.TIME;
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> DataType.LOCAL_TIMESTAMP;
      case "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ_NS" -> DataType.TIMESTAMPTZ;
      case "INTERVAL" -> DataType.INTERVAL;
      case "JSON" -> DataType.JSON;
      default -> DataType.VARCHAR;
    };
  }

  /**
   * Whether an array of these is a list in a file. DuckDB would misread our text for the others.
   */
  static boolean isListed(DataType element) {
    return !element.isStructured()
        && element.kind() != Kind.VARBINARY
        && element.kind() != Kind.TIME;
  }

  /** A list as the text of an array, with every element in quotes. */
  static String arrayText(String list) {
    return """
        CASE WHEN %1$s IS NOT NULL THEN '{' || coalesce(array_to_string(list_transform(%1$s, lambda e: \
        coalesce('"' || replace(replace(CAST(e AS VARCHAR), '\\', '\\\\'), '"', '\\"') || '"', 'NULL')), \
        ','), '') || '}' END"""
        .formatted(list);
  }

  /** The text of an array as a list of texts. */
  static String list(String array) {
    return """
        list_transform(regexp_extract_all(%s[2:-2], '(?s)"(?:[^"\\\\]|\\\\.)*"|[^,]+'), lambda e: \
        CASE WHEN starts_with(e, '"') THEN regexp_replace(e[2:-2], '(?s)\\\\(.)', '\\1', 'g') \
        ELSE nullif(e, 'NULL') END)"""
        .formatted(array);
  }

  /** The value in a table's type. One that would change on the way fails the statement. */
  String as(DataType wanted, String value, Path file) {
    if (stored.equals(WIDE_DECIMAL)) {
      throw ErrorCode.UNSUPPORTED.error(
          "Column %s of %s holds %s, which cannot be read exactly; list the other columns to read those.",
          name, file, stored);
    }
    DataType type = type();
    String ours = inOurType(value, file);
    if (type.isArray() && wanted.isArray() && keeps(type.elementType(), wanted.elementType())) {
      return arrayText(value);
    }
    if (type.equals(wanted) || stored.equals("\"NULL\"")) {
      return cast(ours, wanted);
    }
    if (type.kind().isNumeric() && wanted.kind().isNumeric()) {
      boolean widens =
          !type.kind().isFloating()
              && type.scale() <= wanted.scale()
              && type.integerDigits() <= wanted.integerDigits();
      String converted = "TRY_" + cast(ours, wanted);
      return widens
          ? cast(ours, wanted)
          : checked(value, "TRY_" + cast(converted, type) + " = " + ours, converted, wanted, file);
    }
    boolean time = type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP;
    boolean parsed = type.isText() && wanted.isStructured() && !wanted.isJson();
    boolean asText =
        (type.isStructured() && wanted.isText()) || (isNested() && wanted.equals(DataType.JSON));
    if ((time && wanted.kind() == Kind.TIMESTAMP) || asText || parsed) {
      return cast(ours, wanted);
    }
    if (wanted.kind() == Kind.VARCHAR && type.kind().isTemporal()) {
      return cast(value, wanted);
    }
    throw ErrorCode.TYPE_MISMATCH.error(
        "Column %s is %s in %s, which cannot be read as the table's %s.", name, type, file, wanted);
  }

  /** Whether an element, read from its text, is the same value or an error. */
  private static boolean keeps(DataType from, DataType to) {
    return from.equals(to)
        || (from.kind().isInteger() && to.kind().isInteger())
        || (from.kind() == Kind.TIMESTAMP && to.kind() == Kind.TIMESTAMP);
  }

  private String inOurType(String value, Path file) {
    DataType type = type();
    String typed = cast(value, type);
    String finite =
        "isfinite(" + value + (stored.equals("TIMESTAMPTZ_NS") ? "::TIMESTAMPTZ)" : ")");
    return switch (type.kind()) {
      case DATE -> checked(value, finite, value, type, file);
      case TIMESTAMP ->
          checked(value, finite, "date_trunc('milliseconds', " + micros(value) + ")", type, file);
      case TIME -> "CAST(epoch_ms(epoch_ns(" + value + ") // 1000000) AS TIME)";
      case VARCHAR -> isNested() ? cast("to_json(" + value + ")", type) : typed;
      default -> typed;
    };
  }

  /** A cast from nanoseconds would round, and we floor. */
  private String micros(String value) {
    return stored.endsWith("_NS")
        ? "make_timestamp(epoch_ns(%1$s) // 1000 - CAST(epoch_ns(%1$s) %% 1000 < 0 AS INTEGER))"
            .formatted(value)
        : "make_timestamp(epoch_us(" + value + "))";
  }

  private boolean isNested() {
    return stored.endsWith("]") || stored.startsWith("STRUCT") || stored.startsWith("MAP");
  }

  private String checked(String value, String condition, String result, DataType type, Path file) {
    return "CASE WHEN %s IS NULL OR %s THEN %s ELSE error(%s || CAST(%s AS VARCHAR) || %s) END"
        .formatted(
            value,
            condition,
            result,
            DuckSql.text(
                DuckSession.MISFIT
                    + "column "
                    + name
                    + " of "
                    + file
                    + ", or of a file like it, holds "),
            value,
            DuckSql.text(", which is no " + type));
  }

  private static String cast(String value, DataType type) {
    return "CAST(" + value + " AS " + DuckDbSelect.held(type) + ")";
  }
}
