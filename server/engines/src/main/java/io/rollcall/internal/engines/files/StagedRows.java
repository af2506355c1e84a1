package io.rollcall.internal.engines.files;

import com.google.common.base.Utf8;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.engines.jdbc.DuckDbSelect;
import io.rollcall.internal.executor.expression.ValueText;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BinaryVector;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DecimalVector;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.locks.Lock;
import org.duckdb.DuckDBAppender;

/**
 * Rows on their way to files, in a temporary table of DuckDB that spills to disk. Each has the
 * columns of a file, and the number of the file that it is meant for.
 */
final class StagedRows {
  static final String TABLE = "staged";
  static final String FILE_NUMBER = "file_number";

  private static final long FLUSH_BYTES = 8 << 20;
  private static final int CELL_BYTES = 16;
  private static final long MICROS_PER_MILLI = 1000;
  private static final long MILLIS_PER_DAY = 86_400_000;

  /** About 285,000 years: DuckDB counts microseconds in 64 bits. */
  private static final long MAX_MILLIS = 9_000_000_000_000_000L;

  private final DuckSession session;
  private final List<Column> columns;
  private final int[] positions;
  private final FileFormat format;
  private final DuckDBAppender appender;
  private final Lock appending;
  private long bytes;
  private long flushedBytes;

  StagedRows(DuckSession session, TableDescriptor table, FileFormat format) {
    this.session = session;
    this.format = format;
    columns = DataFile.columnsOf(table);
    positions = columns.stream().mapToInt(table.columns()::indexOf).toArray();
    StringBuilder declared = new StringBuilder(FILE_NUMBER + " INTEGER");
    for (int c = 0; c < columns.size(); c++) {
      declared
          .append(", ")
          .append(DuckSql.column(c))
          .append(' ')
          .append(DuckDbSelect.held(columns.get(c).type()));
    }
    session.execute("CREATE TEMPORARY TABLE " + TABLE + " (" + declared + ")");
    appender = session.call(() -> session.connection().createAppender("temp", "main", TABLE));
    appending = appender.unsafeBreakThreadConfinement();
  }

  /** A rough size of all the rows. */
  long bytes() {
    return bytes;
  }

  /** Takes each row with the file number at its position, and adds its size to that file's. */
  void add(Batch batch, PartWriter.Target[] targets) {
    locked(
        () -> {
          for (int i = 0; i < batch.count(); i++) {
            appender.beginRow().append(targets[i].number);
            long size = 0;
            for (int c = 0; c < positions.length; c++) {
              size += append(columns.get(c), batch.column(positions[c]), batch.rows()[i]);
            }
            if (size > format.maxRowBytes()) {
              throw ErrorCode.LIMIT_EXCEEDED.error(
                  "A row of %,d bytes is too long for %s, which takes %,d.",
                  size, format.name(), format.maxRowBytes());
            }
            appender.endRow();
            size += (long) CELL_BYTES * positions.length;
            targets[i].count(size);
            bytes += size;
            if (bytes - flushedBytes > FLUSH_BYTES) {
              flushedBytes = bytes;
              appender.flush();
            }
          }
          return bytes;
        });
  }

  /** Makes all the rows visible in {@link #TABLE}. No more can be added. */
  void seal() {
    locked(
        () -> {
          long rows = appender.flush();
          appender.close();
          return rows;
        });
  }

  private void locked(DuckSession.Call<Long> work) {
    appending.lock();
    try {
      session.call(work);
    } finally {
      appending.unlock();
    }
  }

  /** Gives the bytes of text or binary data. */
  private int append(Column column, Vector vector, int row) throws SQLException {
    if (vector.isNull(row)) {
      appender.appendNull();
      return 0;
    }
    int size = checkedSize(column, vector, row);
    if (vector instanceof LongVector longs) {
      appendLong(column.type().kind(), longs.values()[row]);
    } else if (vector instanceof DoubleVector doubles) {
      if (column.type().kind() == Kind.REAL) {
        appender.append((float) doubles.values()[row]);
      } else {
        appender.append(doubles.values()[row]);
      }
    } else if (vector instanceof DecimalVector decimals) {
      appendDecimal(column.type().precision(), decimals.low()[row], decimals.high(row));
    } else if (vector instanceof TextVector text) {
      appender.append(text.text(row));
    } else {
      appender.append(((BinaryVector) vector).binary(row));
    }
    return size;
  }

  private void appendLong(Kind kind, long value) throws SQLException {
    switch (kind) {
      case BOOLEAN -> appender.append(value != 0);
      case TINYINT -> appender.append((byte) value);
      case SMALLINT -> appender.append((short) value);
      case INTEGER -> appender.append((int) value);
      case DATE -> appender.appendEpochDays((int) value);
      case TIME -> appender.appendDayMicros(value * MICROS_PER_MILLI);
      case TIMESTAMP -> appender.appendEpochMicros(value * MICROS_PER_MILLI);
      default -> appender.append(value);
    }
  }

  /** DuckDB keeps a decimal in the smallest integer that holds its digits. */
  private void appendDecimal(int precision, long low, long high) throws SQLException {
    if (precision <= 4) {
      appender.appendDecimal((short) low);
    } else if (precision <= 9) {
      appender.appendDecimal((int) low);
    } else if (precision <= 18) {
      appender.appendDecimal(low);
    } else {
      appender.appendDecimal(low, high);
    }
  }

  /** The bytes of text or binary data. Refuses a value that would come back as another. */
  static int checkedSize(Column column, Vector vector, int row) {
    Kind kind = column.type().kind();
    if (kind == Kind.DATE || kind == Kind.TIMESTAMP) {
      long value = ((LongVector) vector).values()[row];
      long most = kind == Kind.DATE ? MAX_MILLIS / MILLIS_PER_DAY : MAX_MILLIS;
      if (value > most || value < -most) {
        throw ErrorCode.DATETIME_OVERFLOW.error(
            "Column %s holds %s, which is too far from the present for a file.",
            column.name(), ValueText.format(vector, row));
      }
    } else if (vector instanceof TextVector text) {
      try {
        return Utf8.encodedLength(text.text(row));
      } catch (IllegalArgumentException e) {
        throw ErrorCode.DATA
            .error("Column %s holds half of a surrogate pair, which is not text.", column.name())
            .causedBy(e);
      }
    }
    return vector instanceof BinaryVector binary ? binary.binary(row).length : 0;
  }
}
