package io.rollcall.jdbc.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.client.BatchItem;
import io.rollcall.internal.protocol.wire.client.Execute;
import io.rollcall.internal.protocol.wire.client.Expectation;
import io.rollcall.internal.protocol.wire.client.Parameter;
import io.rollcall.internal.protocol.wire.client.Shape;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Array;
import java.sql.BatchUpdateException;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.NClob;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A checked text and its parameters. The server keeps nothing for it, so it cannot expire. */
final class JdbcPreparedStatement extends JdbcStatement implements PreparedStatement {
  private static final long TO_THE_END = -1;

  private final String sql;
  private final Shape shape;
  private final @Nullable Parameter[] parameters;
  private final List<BatchItem> items = new ArrayList<>();

  JdbcPreparedStatement(JdbcConnection connection, String sql, Shape shape) {
    super(connection);
    this.sql = sql;
    this.shape = shape;
    parameters = new Parameter[shape.getParametersCount()];
  }

  @Override
  Execute.Builder request(String other) throws SQLException {
    throw Errors.of(Errors.WRONG_CALL, "A PreparedStatement runs only the text it was made with.");
  }

  private Execute.Builder boundRequest() throws SQLException {
    return Execute.newBuilder().setSql(sql).addAllParameters(bound());
  }

  private List<Parameter> bound() throws SQLException {
    checkOpen();
    List<Parameter> values = new ArrayList<>(parameters.length);
    for (int i = 0; i < parameters.length; i++) {
      Parameter parameter = parameters[i];
      if (parameter == null) {
        throw Errors.of(ErrorCode.UNBOUND_PARAMETER, "Parameter " + (i + 1) + " has no value.");
      }
      values.add(parameter);
    }
    return values;
  }

  private void bind(int index, @Nullable Object value) throws SQLException {
    checkOpen();
    // A server that has no zones would take a parameter of digits for NULL.
    Object sent =
        value instanceof LocalDateTime digits && shape.getTimeZone().isEmpty()
            ? digits.atOffset(ZoneOffset.UTC)
            : value;
    parameters[Errors.index(index, parameters.length, "parameter")] = Bindings.encode(sent);
  }

  private static int code(SQLType type) throws SQLException {
    if (type instanceof JDBCType standard) {
      return standard.getVendorTypeNumber();
    }
    throw Errors.unsupported("parameters of type " + type);
  }

  @Override
  public boolean execute() throws SQLException {
    return run(boundRequest(), Expectation.EXPECT_ANYTHING);
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return query(boundRequest());
  }

  @Override
  public int executeUpdate() throws SQLException {
    return Link.clamp(executeLargeUpdate());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return update(boundRequest())[0];
  }

  @Override
  public void addBatch() throws SQLException {
    items.add(BatchItem.newBuilder().addAllParameters(bound()).build());
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    items.clear();
  }

  /** One request and one atomic write, so a failure has no counts. */
  @Override
  public long[] executeLargeBatch() throws SQLException {
    checkOpen();
    if (items.isEmpty()) {
      return new long[0];
    }
    try {
      return update(Execute.newBuilder().setSql(sql).addAllBatch(items));
    } catch (SQLException e) {
      throw new BatchUpdateException(e.getMessage(), e.getSQLState(), 0, new long[0], e);
    } finally {
      items.clear();
    }
  }

  @Override
  public void clearParameters() throws SQLException {
    checkOpen();
    Arrays.fill(parameters, null);
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return shape.getReturnsRows() ? Columns.of(shape) : null;
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    checkOpen();
    return new ParameterTypes(shape.getParametersList());
  }

  @Override
  public void setObject(int index, @Nullable Object value) throws SQLException {
    bind(index, value == null ? null : Bindings.normalize(value));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int type) throws SQLException {
    bind(index, value == null ? null : Bindings.convert(Bindings.normalize(value), type));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int type, int scale)
      throws SQLException {
    if (value != null && (type == Types.DECIMAL || type == Types.NUMERIC)) {
      BigDecimal unit = Conversions.checkExponent(BigDecimal.valueOf(1, scale));
      bind(
          index,
          Conversions.toDecimal(Bindings.normalize(value))
              .setScale(unit.scale(), RoundingMode.HALF_UP));
    } else {
      setObject(index, value, type);
    }
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
    setObject(index, value, code(type));
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType type, int scale)
      throws SQLException {
    setObject(index, value, code(type), scale);
  }

  @Override
  public void setNull(int index, int type) throws SQLException {
    bind(index, null);
  }

  @Override
  public void setNull(int index, int type, String typeName) throws SQLException {
    bind(index, null);
  }

  @Override
  public void setBoolean(int index, boolean value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setByte(int index, byte value) throws SQLException {
    setLong(index, value);
  }

  @Override
  public void setShort(int index, short value) throws SQLException {
    setLong(index, value);
  }

  @Override
  public void setInt(int index, int value) throws SQLException {
    setLong(index, value);
  }

  @Override
  public void setLong(int index, long value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setFloat(int index, float value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setDouble(int index, double value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setString(int index, @Nullable String value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setNString(int index, @Nullable String value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setBytes(int index, byte @Nullable [] value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setURL(int index, @Nullable URL value) throws SQLException {
    bind(index, value == null ? null : value.toString());
  }

  @Override
  public void setDate(int index, @Nullable Date value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setTime(int index, @Nullable Time value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDate(int index, @Nullable Date value, @Nullable Calendar zone)
      throws SQLException {
    bind(index, value == null ? null : Bindings.wallClock(value, zone));
  }

  @Override
  public void setTime(int index, @Nullable Time value, @Nullable Calendar zone)
      throws SQLException {
    bind(index, value == null ? null : Bindings.wallClock(value, zone));
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar zone)
      throws SQLException {
    bind(index, value == null ? null : Bindings.wallClock(value, zone));
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream stream, long length)
      throws SQLException {
    bind(index, Bindings.read(stream, length));
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream stream, int length)
      throws SQLException {
    bind(index, Bindings.read(stream, length));
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream stream) throws SQLException {
    setBinaryStream(index, stream, TO_THE_END);
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream stream, long length)
      throws SQLException {
    setCharacterStream(
        index, stream == null ? null : new InputStreamReader(stream, US_ASCII), length);
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream stream, int length)
      throws SQLException {
    setAsciiStream(index, stream, (long) length);
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream stream) throws SQLException {
    setAsciiStream(index, stream, TO_THE_END);
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader reader, long length)
      throws SQLException {
    bind(index, Bindings.read(reader, length));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader reader, int length)
      throws SQLException {
    bind(index, Bindings.read(reader, length));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader reader) throws SQLException {
    setCharacterStream(index, reader, TO_THE_END);
  }

  @Override
  public void setNCharacterStream(int index, @Nullable Reader reader, long length)
      throws SQLException {
    setCharacterStream(index, reader, length);
  }

  @Override
  public void setNCharacterStream(int index, @Nullable Reader reader) throws SQLException {
    setCharacterStream(index, reader);
  }

  @Override
  public void setBlob(int index, @Nullable Blob value) throws SQLException {
    setBinaryStream(index, value == null ? null : value.getBinaryStream());
  }

  @Override
  public void setBlob(int index, @Nullable InputStream stream, long length) throws SQLException {
    setBinaryStream(index, stream, length);
  }

  @Override
  public void setBlob(int index, @Nullable InputStream stream) throws SQLException {
    setBinaryStream(index, stream);
  }

  @Override
  public void setClob(int index, @Nullable Clob value) throws SQLException {
    setCharacterStream(index, value == null ? null : value.getCharacterStream());
  }

  @Override
  public void setClob(int index, @Nullable Reader reader, long length) throws SQLException {
    setCharacterStream(index, reader, length);
  }

  @Override
  public void setClob(int index, @Nullable Reader reader) throws SQLException {
    setCharacterStream(index, reader);
  }

  @Override
  public void setNClob(int index, @Nullable NClob value) throws SQLException {
    setClob(index, value);
  }

  @Override
  public void setNClob(int index, @Nullable Reader reader, long length) throws SQLException {
    setCharacterStream(index, reader, length);
  }

  @Override
  public void setNClob(int index, @Nullable Reader reader) throws SQLException {
    setCharacterStream(index, reader);
  }

  @Override
  @Deprecated
  public void setUnicodeStream(int index, InputStream stream, int length) throws SQLException {
    throw Errors.unsupported("setUnicodeStream");
  }

  @Override
  public void setArray(int index, @Nullable Array value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setRef(int index, Ref value) throws SQLException {
    throw Errors.unsupported("REF");
  }

  @Override
  public void setRowId(int index, RowId value) throws SQLException {
    throw Errors.unsupported("ROWID");
  }

  @Override
  public void setSQLXML(int index, SQLXML value) throws SQLException {
    throw Errors.unsupported("XML");
  }
}
