package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.catalog.ColumnCaveat;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.wire.SortKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL agrees with us on NULL, NaN and numbers, but not on collation or microseconds. */
final class PostgresDialect extends Dialect {
  private static final Pattern UUID_TEXT =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  @Override
  Term column(SourceColumn column, Sql stored) {
    if (column.declared().endsWith("[]")) {
      return array(column, stored);
    }
    return switch (column.baseType()) {
      case "boolean" -> Term.exact(stored, DataType.BOOLEAN);
      case "smallint" -> Term.exact(stored, DataType.SMALLINT);
      case "integer" -> Term.exact(stored, DataType.INTEGER);
      case "bigint" -> Term.exact(stored, DataType.BIGINT);
      // Its own sum of reals is a real.
      case "real" -> Term.exact(cast(stored, DataType.DOUBLE), DataType.REAL);
      case "double precision" -> Term.exact(stored, DataType.DOUBLE);
      case "numeric" -> numeric(column, stored);
      case "money" -> numeric(column, Sql.of("CAST({} AS numeric)", stored));
      case "oid" -> Term.exact(cast(stored, DataType.BIGINT), DataType.BIGINT);
      case "bytea" -> Term.exact(stored, DataType.VARBINARY);
      case "date" -> Term.exact(stored, DataType.DATE);
      case "time without time zone" -> Term.readOnly(stored, DataType.TIME);
      case "timestamp without time zone" -> timestamp(column, stored, DataType.LOCAL_TIMESTAMP);
      case "timestamp with time zone" ->
          timestamp(column, Sql.of("({} AT TIME ZONE 'UTC')", stored), DataType.TIMESTAMPTZ);
      case "interval" -> Term.readOnly(cast(stored, DataType.VARCHAR), DataType.INTERVAL);
      case "json" -> Term.readOnly(cast(stored, DataType.VARCHAR), DataType.JSON);
      case "jsonb" -> Term.readOnly(cast(stored, DataType.VARCHAR), DataType.JSONB);
      // A cast would add /32 to an address.
      case "inet" -> text(column, Sql.of("abbrev({})", stored));
      default -> text(column, stored);
    };
  }

  @Override
  Set<ColumnCaveat> caveats(SourceColumn column) {
    return caveats(
        column,
        "text|character( varying)?|bpchar|\"char\"|name|(.*\\.)?citext|uuid|xml|macaddr8?",
        "enum|inet|cidr|bit( varying)?|pg_lsn|xid8?|reg.*");
  }

  @Override
  Sql storedBound(SourceColumn column, Sql seen, boolean upper) {
    return column.baseType().equals("timestamp with time zone")
        ? Sql.of("({} AT TIME ZONE 'UTC')", seen)
        : seen;
  }

  /** It is read from its text, so an element must print as the value that a column of it has. */
  private Term array(SourceColumn column, Sql stored) {
    String declared = column.declared();
    SourceColumn element =
        new SourceColumn(
            column.name(), declared.substring(0, declared.length() - 2), true, column.utf8(), "");
    DataType type = column(element, stored).type();
    boolean printsAlike =
        type.isText()
            ? element.baseType().matches("text|character varying|name|uuid")
            : !element.baseType().equals("money") && !type.equals(ANY_DECIMAL);
    return printsAlike
        ? Term.readOnly(cast(stored, DataType.VARCHAR), DataType.arrayOf(type))
        : text(column, stored);
  }

  private Term numeric(SourceColumn column, Sql stored) {
    DataType type = column.decimal();
    if (type != null) {
      return Term.exact(stored, type);
    }
    return column.declared().contains("(")
        ? text(column, stored)
        : Term.readOnly(stored, ANY_DECIMAL);
  }

  private static Term timestamp(SourceColumn column, Sql utc, DataType type) {
    return Term.exact(
        column.size(6) <= 3 ? utc : Sql.of("date_trunc('milliseconds', {})", utc), type);
  }

  /** The cast also drops the padding of a char(n). */
  private Term text(SourceColumn column, Sql stored) {
    return Term.of(
        cast(stored, DataType.VARCHAR),
        DataType.VARCHAR,
        column.utf8() ? Term.Trust.SORT : Term.Trust.READ);
  }

  @Override
  Sql constant(@Nullable Object value, DataType type) {
    NotExact.unless(!(value instanceof String text && text.indexOf(0) >= 0));
    return cast(Sql.parameter(timeAsText(value)), type);
  }

  @Override
  Sql cast(Sql value, DataType type) {
    return Sql.of(
        switch (type.kind()) {
          case BOOLEAN -> "CAST({} AS boolean)";
          case TINYINT, SMALLINT, INTEGER, BIGINT -> "CAST({} AS bigint)";
          case REAL, DOUBLE -> "CAST({} AS float8)";
          case DECIMAL -> "CAST({} AS numeric)";
          case VARCHAR -> "(CAST({} AS text) COLLATE \"C\")";
          case VARBINARY -> "CAST({} AS bytea)";
          case DATE -> "CAST({} AS date)";
          case TIMESTAMP -> "CAST({} AS timestamp)";
          case TIME -> throw new NotExact();
        },
        value);
  }

  @Override
  Sql like(Sql text, TextPattern pattern) {
    return Sql.of("({} LIKE {} ESCAPE '!')", text, constant(pattern.asLike(), DataType.VARCHAR));
  }

  @Override
  Sql floorTime(Sql timestamp, String unit) {
    return Sql.of("date_trunc('" + unit + "', {})", timestamp);
  }

  @Override
  Optional<Sql> lookUp(Term.Stored stored, List<Object> values) {
    String type =
        switch (stored.column().baseType()) {
          case "text", "character varying" -> "text";
          case "character" -> "bpchar";
          case "uuid" ->
              values.stream().allMatch(each -> UUID_TEXT.matcher((String) each).matches())
                  ? "uuid"
                  : null;
          default -> null;
        };
    if (type == null) {
      return Optional.empty();
    }
    List<Sql> items =
        values.stream()
            .map(each -> Sql.of("CAST({} AS " + type + ")", Sql.parameter(each)))
            .toList();
    return Optional.of(Sql.of("{} IN ({})", stored.sql(), Sql.join(", ", items)));
  }

  /** Microseconds only settle ties of the last key, and let an index serve the order. */
  @Override
  Sql sortKey(Term term, SortKey key, boolean last) {
    boolean finer = last && term.type().kind() == Kind.TIMESTAMP;
    return super.sortKey(
        finer && term.stored() != null ? Term.exact(term.stored().sql(), term.type()) : term,
        key,
        last);
  }

  @Override
  @Nullable Object read(ResultSet row, int index, DataType type) throws SQLException {
    Object value =
        switch (type.kind()) {
          case DATE -> row.getObject(index, LocalDate.class);
          case TIMESTAMP -> row.getObject(index, LocalDateTime.class);
          case TIME -> row.getString(index);
          default -> super.read(row, index, type);
        };
    // The driver's stand-ins for infinity, which we lack.
    boolean infinite =
        LocalDate.MAX.equals(value)
            || LocalDate.MIN.equals(value)
            || LocalDateTime.MAX.equals(value)
            || LocalDateTime.MIN.equals(value);
    return infinite ? row.getString(index) : value;
  }
}
