package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.protocol.DataType;
import org.jspecify.annotations.Nullable;

/**
 * SQL whose value in the source is our value. A column is read through the same term that pushed
 * operators use, so both see one thing.
 *
 * @param digits for an exact number, the most digits that it can have before its point
 * @param stored the column, if the term is nothing more
 */
record Term(Sql sql, DataType type, Trust trust, int digits, @Nullable Stored stored) {
  /** What the source does with a term exactly as we would. Each includes those before it. */
  enum Trust {
    /** It tells whether it is NULL. */
    READ,
    COMPARE,
    /** It also sorts and groups by it. */
    SORT
  }

  /** A column as the source's indexes know it. */
  record Stored(SourceColumn column, Sql sql) {}

  /** An interval, JSON or an array comes as text, whose order and equality are not its own. */
  static Term of(Sql sql, DataType type, Trust trust) {
    return new Term(
        sql, type, type.isStructured() ? Trust.READ : trust, type.integerDigits(), null);
  }

  static Term exact(Sql sql, DataType type) {
    return of(sql, type, Trust.SORT);
  }

  static Term readOnly(Sql sql, DataType type) {
    return of(sql, type, Trust.READ);
  }

  Term storedAs(@Nullable Stored column) {
    return new Term(sql, type, trust, digits, column);
  }

  Term withDigits(int most) {
    return new Term(sql, type, trust, most, stored);
  }

  /** The SQL, if the source can be trusted with it that far. */
  Sql trusted(Trust needed) {
    NotExact.unless(trust.compareTo(needed) >= 0);
    return sql;
  }
}
