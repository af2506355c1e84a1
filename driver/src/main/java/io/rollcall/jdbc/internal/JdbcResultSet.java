package io.rollcall.jdbc.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.Vector;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A forward-only cursor over a result's batches. */
final class JdbcResultSet extends LabelledResultSet {
  private final JdbcStatement statement;
  private final RemoteResult result;
  private volatile boolean closed;
  private @Nullable Batch batch;
  private int row;
  private long rowsRead;
  private boolean ended;
  private boolean wasNull;
  private int fetchSize;

  JdbcResultSet(JdbcStatement statement, RemoteResult result, int fetchSize) {
    this.statement = statement;
    this.result = result;
    this.fetchSize = fetchSize;
  }

  @Override
  public boolean next() throws SQLException {
    checkOpen();
    result.checkHealthy();
    if (batch == null || ++row == batch.count()) {
      row = 0;
      batch = null;
      batch = result.next();
      if (batch == null) {
        ended = true;
        return false;
      }
    }
    rowsRead++;
    return true;
  }

  private void checkOpen() throws SQLException {
    statement.checkOpen();
    if (closed) {
      throw Errors.of(ErrorCode.INVALID_CURSOR, "The result is closed.");
    }
  }

  private Vector vector(int column) throws SQLException {
    checkOpen();
    if (batch == null) {
      throw Errors.of(
          ErrorCode.INVALID_CURSOR,
          "The result is not on a row; read values only after next() returns true.");
    }
    Vector vector = batch.column(Errors.index(column, batch.width(), "column"));
    wasNull = vector.isNull(row);
    return vector;
  }

  private @Nullable Object value(int column) throws SQLException {
    Vector vector = vector(column);
    if (!wasNull && vector.type().isMoment()) {
      return OffsetDateTime.ofInstant(
          Instant.ofEpochMilli(((LongVector) vector).values()[row]), result.columns().zone());
    }
    Object value = vector.get(row);
    if (value instanceof String text && vector.type().isArray()) {
      return new JdbcArray(vector.type().elementType(), text);
    }
    if (value instanceof Double real && vector.type().kind() == Kind.REAL) {
      return real.floatValue();
    }
    return value;
  }

  private long integer(int column, Kind kind) throws SQLException {
    if (vector(column) instanceof LongVector longs && !longs.type().kind().isTemporal()) {
      return wasNull ? 0 : Conversions.checkRange(longs.values()[row], kind);
    }
    Object value = value(column);
    return value == null ? 0 : Conversions.toInteger(value, kind);
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public byte getByte(int column) throws SQLException {
    return (byte) integer(column, Kind.TINYINT);
  }

  @Override
  public short getShort(int column) throws SQLException {
    return (short) integer(column, Kind.SMALLINT);
  }

  @Override
  public int getInt(int column) throws SQLException {
    return (int) integer(column, Kind.INTEGER);
  }

  @Override
  public long getLong(int column) throws SQLException {
    return integer(column, Kind.BIGINT);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    if (vector(column) instanceof DoubleVector doubles) {
      return wasNull ? 0 : doubles.values()[row];
    }
    Object value = value(column);
    return value == null ? 0 : Conversions.toDouble(value);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    Object value = value(column);
    return value == null ? 0 : Conversions.toFloat(value);
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    Object value = value(column);
    return value != null && Conversions.toBoolean(value);
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    Object value = value(column);
    return value == null ? null : Conversions.toText(value);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    Object value = value(column);
    return value == null ? null : Conversions.toDecimal(value);
  }

  @Override
  public byte @Nullable [] getBytes(int column) throws SQLException {
    Object value = value(column);
    return value == null ? null : Conversions.toBytes(value);
  }

  @Override
  public @Nullable Date getDate(int column, @Nullable Calendar zone) throws SQLException {
    Object value = value(column);
    return value == null ? null : Conversions.toSqlDate(value, zone);
  }

  @Override
  public @Nullable Time getTime(int column, @Nullable Calendar zone) throws SQLException {
    Object value = value(column);
    return value == null ? null : Conversions.toSqlTime(value, zone);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar zone) throws SQLException {
    if (vector(column) instanceof LongVector millis && millis.type().isMoment()) {
      return wasNull ? null : new Timestamp(millis.values()[row]);
    }
    Object value = value(column);
    return value == null ? null : Conversions.toSqlTimestamp(value, zone);
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return getDate(column, null);
  }

  @Override
  public @Nullable Time getTime(int column) throws SQLException {
    return getTime(column, null);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return getTimestamp(column, null);
  }

  @Override
  public @Nullable Array getArray(int column) throws SQLException {
    return getObject(column, Array.class);
  }

  @Override
  public @Nullable Array getArray(String label) throws SQLException {
    return getArray(findColumn(label));
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    Object value = value(column);
    return value == null ? null : Conversions.toDefault(value, vector(column).type().kind());
  }

  @Override
  public @Nullable Object getObject(int column, Map<String, Class<?>> userTypes)
      throws SQLException {
    return getObject(column);
  }

  @Override
  @SuppressWarnings("unchecked") // Class.cast refuses the box of a primitive class.
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    Errors.given(type, "The class");
    Object value = value(column);
    return value == null
        ? null
        : (T) Conversions.toClass(value, vector(column).type().kind(), type);
  }

  @Override
  @Deprecated
  public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    BigDecimal value = getBigDecimal(column);
    return value == null ? null : value.setScale(scale, RoundingMode.HALF_UP);
  }

  @Override
  public @Nullable String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new StringReader(text);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return getCharacterStream(column);
  }

  @Override
  public @Nullable InputStream getAsciiStream(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new ByteArrayInputStream(text.getBytes(US_ASCII));
  }

  @Override
  public @Nullable InputStream getBinaryStream(int column) throws SQLException {
    byte[] bytes = getBytes(column);
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  @Override
  public int findColumn(String label) throws SQLException {
    checkOpen();
    return result.columns().find(label);
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return result.columns();
  }

  @Override
  public Statement getStatement() {
    return statement;
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return result.warnings().first();
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
    result.warnings().clear();
  }

  @Override
  public int getRow() throws SQLException {
    checkOpen();
    return batch == null ? 0 : (int) Math.min(rowsRead, Integer.MAX_VALUE);
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    checkOpen();
    return rowsRead == 0 && result.hasNext();
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isLast() throws SQLException {
    checkOpen();
    return batch != null && row == batch.count() - 1 && !result.hasNext();
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    checkOpen();
    return ended && rowsRead > 0;
  }

  @Override
  public int getFetchSize() throws SQLException {
    checkOpen();
    return fetchSize;
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    checkOpen();
    Errors.checkNotNegative(rows, "The fetch size");
    fetchSize = rows;
    result.setFrameRows(rows);
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      result.close();
      statement.completed(this);
    }
  }

  @Override
  public boolean isClosed() {
    return closed || statement.isClosed();
  }
}
