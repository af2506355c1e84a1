package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.catalog.ColumnCaveat;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalTime;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The embedded DuckDB agrees with us on NULL, NaN and the order of text. Its decimals fail where
 * they pass 38 digits on the way to a result, and its sums of doubles overflow in silence.
 */
final class DuckDbDialect extends Dialect {
  /** Leaves room in 128 bits for ten billion rows. */
  private static final int MAX_SUMMED_DIGITS = 28;

  /** Up to here both the digits and the power of ten are exact as doubles. */
  private static final int MAX_DOUBLE_DIGITS = 15;

  @Override
  Term column(SourceColumn column, Sql stored) {
    throw new UnsupportedOperationException("The columns of files already have our types.");
  }

  @Override
  Set<ColumnCaveat> caveats(SourceColumn column) {
    return Set.of();
  }

  @Override
  Sql constant(@Nullable Object value, DataType type) {
    Object plain = timeAsText(value);
    if (value instanceof BigDecimal decimal) {
      plain = decimal.toPlainString();
    } else if (value instanceof LocalTime time) {
      plain = time.toString();
    }
    return widen(Sql.parameter(plain), type);
  }

  /** Arithmetic on narrower numbers would stay as narrow as they are, and overflow. */
  @Override
  Sql cast(Sql value, DataType type) {
    if (type.kind() == Kind.DECIMAL) {
      return widen(value, DataType.decimal(DataType.MAX_PRECISION, type.scale()));
    }
    return widen(value, type.kind().isInteger() ? DataType.BIGINT : type);
  }

  @Override
  Sql widen(Sql value, DataType type) {
    return Sql.of("CAST({} AS " + DuckDbSelect.held(type) + ")", value);
  }

  @Override
  boolean combines(List<DataType> types) {
    int whole = types.stream().mapToInt(DataType::integerDigits).max().orElse(0);
    int fraction = types.stream().mapToInt(DataType::scale).max().orElse(0);
    boolean floating = types.stream().anyMatch(type -> type.kind().isFloating());
    return whole + fraction <= DataType.MAX_PRECISION
        && (!floating || types.stream().allMatch(type -> type.precision() <= MAX_DOUBLE_DIGITS));
  }

  @Override
  Sql divide(Sql left, Sql right) {
    return Sql.of("({} // {})", left, right);
  }

  @Override
  Sql like(Sql text, TextPattern pattern) {
    String like = pattern.asLike();
    // With an escape character it takes a NUL for one, and skips no row group by a prefix.
    NotExact.unless(like.indexOf(0) < 0);
    return Sql.of(
        like.contains("!") ? "({} LIKE {} ESCAPE '!')" : "({} LIKE {})",
        text,
        constant(like, DataType.VARCHAR));
  }

  @Override
  Sql floorTime(Sql timestamp, String unit) {
    return Sql.of("date_trunc('" + unit + "', {})", timestamp);
  }

  @Override
  List<Sql> exactSum(Sql value, DataType type) {
    NotExact.unless(type.precision() <= MAX_SUMMED_DIGITS);
    return super.exactSum(value, type);
  }

  @Override
  Sql floatingSum(Sql value) {
    Sql sum = Sql.of("SUM(CAST({} AS DOUBLE))", value);
    return Sql.of(
        "CASE WHEN NOT isfinite({}) AND bool_and(isfinite({})) THEN error('"
            + DuckDbSelect.SUM_OVERFLOW
            + "') ELSE {} END",
        sum,
        value,
        sum);
  }

  /** Times travel as the numbers that our vectors hold. */
  @Override
  Sql output(Sql value, DataType type) {
    return switch (type.kind()) {
      case DATE -> Sql.of("({} - DATE '1970-01-01')", value);
      case TIME, TIMESTAMP -> Sql.of("epoch_ms({})", value);
      default -> value;
    };
  }

  @Override
  @Nullable Object read(ResultSet row, int index, DataType type) throws SQLException {
    if (type.kind().isInteger() || type.kind().isTemporal()) {
      long value = row.getLong(index);
      return row.wasNull() ? null : value;
    }
    return super.read(row, index, type);
  }
}
