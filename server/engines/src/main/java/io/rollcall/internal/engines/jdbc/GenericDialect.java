package io.rollcall.internal.engines.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.catalog.ColumnCaveat;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A database that we do not know. Only its integers and decimals are trusted to compare. */
final class GenericDialect extends Dialect {
  /** A column's type as {@link #column} reads it. A negative scale stands for none. */
  static String declared(int jdbcType, @Nullable String typeName, int precision, int scale) {
    String name = requireNonNullElse(typeName, "").toLowerCase(Locale.ROOT);
    boolean unsigned = name.contains("unsigned") || name.matches("u(tiny|small|big)?int.*");
    return switch (jdbcType) {
      case Types.BOOLEAN -> "boolean";
      case Types.BIT -> precision <= 1 ? "boolean" : "text";
      // Whether a TINYINT has a sign depends on the database.
      case Types.TINYINT, Types.SMALLINT -> unsigned ? "integer" : "smallint";
      case Types.INTEGER -> unsigned ? "bigint" : "integer";
      case Types.BIGINT -> unsigned ? "decimal(20)" : "bigint";
      case Types.REAL -> "real";
      case Types.FLOAT, Types.DOUBLE -> "double";
      case Types.DECIMAL, Types.NUMERIC ->
          scale < 0 || name.contains("float")
              ? "decimal"
              : "decimal(" + precision + "," + scale + ")";
      case Types.CHAR, Types.NCHAR -> "char";
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          name.equals("uuid") ? "text" : "binary";
      case Types.DATE -> "date";
      case Types.TIME -> "time";
      case Types.TIMESTAMP -> "timestamp";
      case Types.TIMESTAMP_WITH_TIMEZONE -> "instant";
      case Types.VARCHAR,
          Types.NVARCHAR,
          Types.LONGVARCHAR,
          Types.LONGNVARCHAR,
          Types.CLOB,
          Types.NCLOB ->
          "text";
      default -> "of the type " + name;
    };
  }

  @Override
  Term column(SourceColumn column, Sql stored) {
    DataType decimal = column.decimal();
    return switch (column.baseType()) {
      case "smallint" -> Term.exact(stored, DataType.SMALLINT);
      case "integer" -> Term.exact(stored, DataType.INTEGER);
      case "bigint" -> Term.exact(stored, DataType.BIGINT);
      case "decimal" ->
          decimal == null ? Term.readOnly(stored, ANY_DECIMAL) : Term.exact(stored, decimal);
      case "boolean" -> Term.readOnly(stored, DataType.BOOLEAN);
      case "real" -> Term.readOnly(stored, DataType.REAL);
      case "double" -> Term.readOnly(stored, DataType.DOUBLE);
      case "binary" -> Term.readOnly(stored, DataType.VARBINARY);
      case "date" -> Term.readOnly(stored, DataType.DATE);
      case "time" -> Term.readOnly(stored, DataType.TIME);
      case "timestamp" -> Term.readOnly(stored, DataType.LOCAL_TIMESTAMP);
      case "instant" -> Term.readOnly(stored, DataType.TIMESTAMPTZ);
      default -> Term.readOnly(stored, DataType.VARCHAR);
    };
  }

  @Override
  Set<ColumnCaveat> caveats(SourceColumn column) {
    return caveats(column, "text|char|.*(uuid|json|xml).*", ".*enum.*");
  }

  @Override
  boolean computes() {
    return false;
  }

  @Override
  Sql constant(@Nullable Object value, DataType type) {
    NotExact.unless(type.kind().isInteger() || type.kind() == Kind.DECIMAL);
    return Sql.parameter(value);
  }

  @Override
  Query.Reader reader(Term term, int index) {
    String declared = term.stored() == null ? "" : term.stored().column().baseType();
    return switch (declared) {
      case "char" ->
          row -> {
            String padded = row.getString(index);
            return padded == null ? null : unpadded(padded);
          };
      case "date" -> row -> row.getObject(index, LocalDate.class);
      case "time" -> row -> row.getObject(index, LocalTime.class);
      case "timestamp" -> row -> row.getObject(index, LocalDateTime.class);
      case "instant" -> row -> row.getObject(index, OffsetDateTime.class);
      default -> super.reader(term, index);
    };
  }

  private static String unpadded(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }
}
