package io.rollcall.internal.engines.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.internal.catalog.ColumnCaveat;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.wire.SortKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL. Text is handled as its UTF-8 bytes, which no collation folds or pads. */
final class MySqlDialect extends Dialect {
  /** The server sorts and groups by only this many bytes of a value. */
  static final int MAX_SORT_LENGTH = 4200;

  /** The comment that makes a DATETIME a moment. A TIMESTAMP holds only the years 1970 to 2038. */
  static final String MOMENT_REMARK = "UTC";

  private static final int SORTABLE_CHARACTERS = 1024;
  private static final int MAX_SCALE = 30;

  @Override
  Term column(SourceColumn column, Sql stored) {
    String declared = column.baseType();
    boolean unsigned = declared.contains("unsigned");
    return switch (declared.split(" ", 2)[0]) {
      case "tinyint" -> Term.exact(stored, unsigned ? DataType.SMALLINT : DataType.TINYINT);
      case "smallint" -> Term.exact(stored, unsigned ? DataType.INTEGER : DataType.SMALLINT);
      case "mediumint" -> Term.exact(stored, DataType.INTEGER);
      case "int" -> Term.exact(stored, unsigned ? DataType.BIGINT : DataType.INTEGER);
      case "bigint" -> Term.exact(stored, unsigned ? DataType.decimal(20, 0) : DataType.BIGINT);
      // As a YEAR it would equal 24 as well as 2024.
      case "year" -> Term.exact(cast(stored, DataType.SMALLINT), DataType.SMALLINT);
      case "bit" ->
          column.size(1) == 1
              ? Term.exact(Sql.of("({} <> 0)", stored), DataType.BOOLEAN)
              : Term.exact(Sql.of("CAST({} AS UNSIGNED)", stored), DataType.decimal(20, 0));
      // A FLOAT is sent with six digits, and a DOUBLE(m, d) compared to d places.
      case "float" -> Term.exact(cast(stored, DataType.DOUBLE), DataType.REAL);
      case "double" ->
          Term.exact(column.size(0) == 0 ? stored : cast(stored, DataType.DOUBLE), DataType.DOUBLE);
      case "decimal" -> {
        DataType type = column.decimal();
        yield type == null ? text(stored, true) : Term.exact(stored, type);
      }
      case "date" -> Term.exact(unlessZero(stored, stored), DataType.DATE);
      // Its digits are in the session's zone, where they repeat for an hour each autumn.
      case "timestamp" ->
          Term.exact(
              Sql.of(
                  "(CAST('1970-01-01' AS DATETIME(3)) + INTERVAL"
                      + " (NULLIF(FLOOR(UNIX_TIMESTAMP({}) * 1000), 0) * 1000) MICROSECOND)",
                  stored),
              DataType.TIMESTAMPTZ);
      case "datetime" ->
          Term.exact(
              unlessZero(
                  stored,
                  column.size(0) <= 3
                      ? stored
                      : Sql.of(
                          "{} - INTERVAL (MICROSECOND({}) % 1000) MICROSECOND", stored, stored)),
              column.remark().equals(MOMENT_REMARK)
                  ? DataType.TIMESTAMPTZ
                  : DataType.LOCAL_TIMESTAMP);
      case "json" -> Term.readOnly(text(stored, false).sql(), DataType.JSON);
      case "time" -> Term.readOnly(stored, DataType.TIME);
      case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" ->
          Term.of(stored, DataType.VARBINARY, trust(isShort(column)));
      case "char", "varchar" -> text(stored, isShort(column));
      case "enum", "tinytext", "uuid", "inet4", "inet6" -> text(stored, true);
      case "geometry",
          "point",
          "linestring",
          "polygon",
          "multipoint",
          "multilinestring",
          "multipolygon",
          "geometrycollection",
          "geomcollection" ->
          text(Sql.of("ST_AsText({})", stored), false);
      // Each product runs one of these comments.
      case "vector" ->
          text(Sql.of("/*!90000 VECTOR_TO_STRING*/ /*M! VEC_ToText*/({})", stored), false);
      default -> text(stored, false);
    };
  }

  @Override
  Set<ColumnCaveat> caveats(SourceColumn column) {
    return caveats(column, "(var)?char.*|(tiny|medium|long)?text.*|uuid", "enum|set|inet[46]");
  }

  /**
   * Clocks go back by less than three hours. Beyond TIMESTAMP's range, no zone is a day from UTC.
   */
  @Override
  Sql storedBound(SourceColumn column, Sql seen, boolean upper) {
    return column.baseType().startsWith("timestamp")
        ? Sql.of(
            "COALESCE(FROM_UNIXTIME(TIMESTAMPDIFF(SECOND, '1970-01-01', {})) %1$s INTERVAL 3 HOUR, {} %1$s INTERVAL 1 DAY)"
                .formatted(upper ? "+" : "-"),
            seen,
            seen)
        : seen;
  }

  private static boolean isShort(SourceColumn column) {
    return column.size(Integer.MAX_VALUE) <= SORTABLE_CHARACTERS;
  }

  private static Term.Trust trust(boolean sortable) {
    return sortable ? Term.Trust.SORT : Term.Trust.COMPARE;
  }

  private static Term text(Sql stored, boolean sortable) {
    return Term.of(
        Sql.of("CAST(CONVERT({} USING utf8mb4) AS BINARY)", stored),
        DataType.VARCHAR,
        trust(sortable));
  }

  /** 0000-00-00 and 2024-00-00 are this database's way to say "no date". */
  private static Sql unlessZero(Sql stored, Sql value) {
    return Sql.of(
        "(CASE WHEN MONTH({}) > 0 AND DAYOFMONTH({}) > 0 THEN {} END)", stored, stored, value);
  }

  @Override
  Sql constant(@Nullable Object value, DataType type) {
    NotExact.unless(!(value instanceof Double number) || Double.isFinite(number));
    return cast(Sql.parameter(timeAsText(value)), type);
  }

  @Override
  Sql cast(Sql value, DataType type) {
    NotExact.unless(type.scale() <= MAX_SCALE);
    return Sql.of(
        switch (type.kind()) {
          case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT -> "CAST({} AS SIGNED)";
          case REAL, DOUBLE -> "({} * 1e0)";
          case DECIMAL -> "CAST({} AS " + type + ")";
          case VARCHAR, VARBINARY -> "CAST({} AS BINARY)";
          case DATE -> "CAST({} AS DATE)";
          case TIMESTAMP -> "CAST({} AS DATETIME(3))";
          case TIME -> throw new NotExact();
        },
        value);
  }

  @Override
  Sql isNotDistinct(Sql left, Sql right) {
    return Sql.of("({} <=> {})", left, right);
  }

  @Override
  Sql divide(Sql left, Sql right) {
    return Sql.of("({} DIV {})", left, right);
  }

  /** As characters again, since _ would match one byte. LIKE pads under no collation. */
  @Override
  Sql like(Sql text, TextPattern pattern) {
    return Sql.of(
        "(CONVERT({} USING utf8mb4) COLLATE utf8mb4_bin LIKE {} ESCAPE '!')",
        text,
        Sql.parameter(pattern.asLike()));
  }

  @Override
  Sql floorTime(Sql timestamp, String unit) {
    String format =
        switch (unit) {
          case "YEAR" -> "%Y-01-01";
          case "MONTH" -> "%Y-%m-01";
          case "DAY" -> "%Y-%m-%d";
          case "HOUR" -> "%Y-%m-%d %H:00:00";
          case "MINUTE" -> "%Y-%m-%d %H:%i:00";
          default -> "%Y-%m-%d %H:%i:%s";
        };
    return cast(Sql.of("DATE_FORMAT({}, '" + format + "')", timestamp), DataType.LOCAL_TIMESTAMP);
  }

  /** A value that the column's character set lacks would be an error. All sets have these. */
  @Override
  Optional<Sql> lookUp(Term.Stored stored, List<Object> values) {
    boolean indexed =
        stored.column().baseType().matches("(var)?char|(tiny|medium|long)?text")
            && (stored.column().utf8()
                || values.stream().allMatch(each -> ((String) each).matches("[ -?A-Z_a-z]*")));
    return indexed
        ? Optional.of(Sql.of("{} IN ({})", stored.sql(), Sql.parameters(values)))
        : Optional.empty();
  }

  /** NULL sorts low here. A key that moves it keeps an index from serving the order. */
  @Override
  Sql sortKey(Term term, SortKey key, boolean last) {
    Sql value = term.trusted(Term.Trust.SORT);
    boolean neverNull =
        term.stored() != null
            && !term.stored().column().nullable()
            && !term.type().kind().isTemporal();
    return neverNull || key.getNullsFirst() != key.getDescending()
        ? Sql.of("{}" + direction(key), value)
        : Sql.of("({} IS NULL)" + direction(key) + ", {}" + direction(key), value, value);
  }

  /** SUM alone overflows in silence. */
  @Override
  Sql floatingSum(Sql value) {
    return Sql.of("(SUM({}) * 1e0)", value);
  }

  /** The driver would pass a timestamp through this JVM's zone, which may lack that hour. */
  @Override
  Sql output(Sql value, DataType type) {
    return type.kind().isTemporal() ? Sql.of("CAST({} AS CHAR)", value) : value;
  }

  @Override
  @Nullable Object read(ResultSet row, int index, DataType type) throws SQLException {
    if (type.kind() != Kind.VARCHAR) {
      return super.read(row, index, type);
    }
    byte[] bytes = row.getBytes(index);
    return bytes == null ? null : new String(bytes, UTF_8);
  }
}
