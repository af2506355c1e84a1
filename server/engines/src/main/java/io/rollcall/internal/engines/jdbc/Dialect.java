package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.catalog.ColumnCaveat;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.SortKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one kind of database says what we mean. A method throws {@link NotExact} where it cannot, and
 * that is the default.
 */
abstract class Dialect {
  /** For numbers of no declared precision, as for a published BigDecimal. */
  static final DataType ANY_DECIMAL = DataType.decimal(DataType.MAX_PRECISION, 9);

  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);

  /** The value that we see in a column. */
  abstract Term column(SourceColumn column, Sql stored);

  /** Whether a column that we see as text may well hold numbers. */
  boolean isUntyped(SourceColumn column) {
    return false;
  }

  /** The uses in which a column that we see as text differs from what its database has. */
  abstract Set<ColumnCaveat> caveats(SourceColumn column);

  /**
   * A timestamp's stored value lies on that side of this, if we see it at the given one or beyond.
   */
  Sql storedBound(SourceColumn column, Sql seen, boolean upper) {
    return seen;
  }

  /** A value, as a vector boxes it. */
  abstract Sql constant(@Nullable Object value, DataType type);

  /** Whether more than columns, plain conditions and counts may be asked of it. */
  boolean computes() {
    return true;
  }

  /** The same value in the source's own form of a wider type. */
  Sql cast(Sql value, DataType type) {
    throw new NotExact();
  }

  /** An exact number as a term of a wider type. Most sources compare them without a cast. */
  Sql widen(Sql value, DataType type) {
    return value;
  }

  /** Whether values of these types can meet in one operation without an overflow. */
  boolean combines(List<DataType> types) {
    return true;
  }

  Sql isNotDistinct(Sql left, Sql right) {
    return Sql.of("({} IS NOT DISTINCT FROM {})", left, right);
  }

  /** Of integers, towards zero. */
  Sql divide(Sql left, Sql right) {
    return Sql.of("({} / {})", left, right);
  }

  Sql like(Sql text, TextPattern pattern) {
    throw new NotExact();
  }

  /** The unit is YEAR, MONTH, DAY, HOUR, MINUTE or SECOND. */
  Sql floorTime(Sql timestamp, String unit) {
    throw new NotExact();
  }

  /** A condition that an index can serve, and that every row with one of the values meets. */
  Optional<Sql> lookUp(Term.Stored stored, List<Object> values) {
    return Optional.empty();
  }

  Sql sortKey(Term term, SortKey key, boolean last) {
    return Sql.of(
        "{}" + direction(key) + (key.getNullsFirst() ? " NULLS FIRST" : " NULLS LAST"),
        term.trusted(Term.Trust.SORT));
  }

  /** Aggregates that cannot overflow. The total is the first plus 2^32 times the second, if any. */
  List<Sql> exactSum(Sql value, DataType type) {
    return List.of(Sql.of("SUM({})", value));
  }

  /** An aggregate that fails on overflow. NULL stands for NaN, unless nothing was counted. */
  Sql floatingSum(Sql value) {
    return Sql.of("SUM({})", value);
  }

  /** The form in which a value is selected. */
  Sql output(Sql value, DataType type) {
    return value;
  }

  Query.Reader reader(Term term, int index) {
    return row -> read(row, index, term.type());
  }

  /** Takes a selected value in a form that {@link Cells} converts. */
  @Nullable Object read(ResultSet row, int index, DataType type) throws SQLException {
    return switch (type.kind()) {
      case VARCHAR -> row.getString(index);
      case VARBINARY -> row.getBytes(index);
      default -> row.getObject(index);
    };
  }

  /** By the names of the types that are text, and of those whose equal values print alike. */
  static Set<ColumnCaveat> caveats(SourceColumn column, String texts, String labels) {
    String type = column.baseType();
    return type.matches(texts)
        ? Set.of()
        : type.matches(labels) ? Set.of(ColumnCaveat.ORDERED) : Set.of(ColumnCaveat.values());
  }

  static String direction(SortKey key) {
    return key.getDescending() ? " DESC" : "";
  }

  /** A date or timestamp as text, which no driver moves to another zone. */
  static @Nullable Object timeAsText(@Nullable Object value) {
    if (value instanceof LocalDate date) {
      NotExact.unless(date.getYear() >= 1 && date.getYear() <= 9999);
      return date.toString();
    }
    if (value instanceof LocalDateTime timestamp) {
      NotExact.unless(timestamp.getYear() >= 1 && timestamp.getYear() <= 9999);
      return TIMESTAMP.format(timestamp);
    }
    return value;
  }
}
