package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.executor.expression.ValueText;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Fragment;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** A fragment as a SELECT of the embedded DuckDB, for the engines that keep files. */
public final class DuckDbSelect {
  /** What DuckDB's error says when a sum of doubles overflows. */
  public static final String SUM_OVERFLOW = "A sum is out of range for DOUBLE.";

  private static final Dialect DIALECT = new DuckDbDialect();
  private static final long BATCH_BYTES = 4 << 20;

  private final Query query;
  private final int operators;

  private DuckDbSelect(Query query, int operators) {
    this.query = query;
    this.operators = operators;
  }

  /**
   * The scan, and as many of the operators after it as DuckDB answers exactly as we would.
   *
   * @param from a relation with the scan's columns, under their names and in our types
   */
  public static DuckDbSelect of(Fragment fragment, String from) {
    List<Term> scanned =
        fragment.getScan().getColumnsList().stream()
            .map(Column::fromWire)
            .map(column -> Term.exact(Sql.text("t." + quoted(column.name())), column.type()))
            .toList();
    for (int count = fragment.getOperatorsCount(); ; count--) {
      try {
        QueryWriter writer = new QueryWriter(DIALECT, from, scanned);
        return new DuckDbSelect(writer.write(fragment.getOperatorsList().subList(0, count)), count);
      } catch (NotExact e) {
        if (count == 0) {
          throw e;
        }
      }
    }
  }

  public static String quoted(String name) {
    return SourceTable.quoted(name, "\"");
  }

  /** The type that holds ours in DuckDB. A moment is its digits in UTC, and an array its text. */
  public static String held(DataType type) {
    return type.kind() == Kind.DECIMAL ? type.toString() : type.kind().name();
  }

  /** How many of the fragment's operators this does. */
  public int operators() {
    return operators;
  }

  public String sql() {
    return query.sql().text();
  }

  public List<DataType> types() {
    return query.cells().stream().map(Query.Cell::type).toList();
  }

  public void bind(PreparedStatement statement) throws SQLException {
    query.sql().bind(statement);
  }

  /** The result's next rows, in vectors of {@link #types}; none at its end. */
  public Batch fetch(ResultSet rows, Vector[] columns) throws SQLException {
    for (Vector column : columns) {
      column.reset(Batch.MAX_ROWS);
    }
    List<Query.Cell> cells = query.cells();
    int count = 0;
    long bytes = 0;
    while (count < Batch.MAX_ROWS && bytes < BATCH_BYTES && rows.next()) {
      for (int c = 0; c < columns.length; c++) {
        Object value = cells.get(c).reader().read(rows);
        if (value instanceof Long number && columns[c] instanceof LongVector longs) {
          longs.values()[count] = number;
        } else if (value instanceof String text && Cells.isRespelled(columns[c].type())) {
          ValueText.parse(text, columns[c], count);
          bytes += text.length();
        } else {
          columns[c].set(count, value);
          bytes += value instanceof String text ? text.length() : 0;
          bytes += value instanceof byte[] binary ? binary.length : 0;
        }
      }
      count++;
    }
    return Batch.of(columns, count);
  }
}
