package io.rollcall.adapter;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** A statement's rows, streamed from a server, in the forms that Calcite computes with. */
final class RemoteRows implements Enumerator<@Nullable Object> {
  private final RemoteSchema.Connector server;
  private final Select select;
  private final @Nullable Object[] constants;
  private final ZoneId zone;
  private final List<RelDataType> types;
  private @Nullable Connection connection;
  private @Nullable ResultSet rows;
  private @Nullable Object[] current = new Object[0];

  RemoteRows(
      RemoteSchema.Connector server,
      Select select,
      @Nullable Object[] constants,
      @Nullable TimeZone zone) {
    this.server = server;
    this.select = select;
    this.constants = constants;
    this.zone = requireNonNullElse(zone, TimeZone.getDefault()).toZoneId();
    types = select.items().stream().map(Select.Item::type).toList();
  }

  /** Calcite takes a row of one column to be that value. */
  @Override
  public @Nullable Object current() {
    return current.length == 1 ? current[0] : current;
  }

  @Override
  public boolean moveNext() {
    try {
      if (rows == null) {
        connection = server.connect(zone);
        rows = connection.createStatement().executeQuery(select.sql(constants));
      }
      if (!rows.next()) {
        return false;
      }
      current = new Object[types.size()];
      for (int c = 0; c < current.length; c++) {
        current[c] = rows.getObject(c + 1) == null ? null : value(rows, c + 1, types.get(c));
      }
      return true;
    } catch (SQLException e) {
      close();
      throw RemoteSchema.failure(e);
    }
  }

  /** A partial sum that is too wide wraps round, just as it would have in Calcite's hands. */
  private static Object narrowed(Number number, SqlTypeName type) {
    return switch (type) {
      case TINYINT -> number.byteValue();
      case SMALLINT -> number.shortValue();
      case INTEGER -> number.intValue();
      default -> number.longValue();
    };
  }

  private static Object value(ResultSet row, int column, RelDataType full) throws SQLException {
    SqlTypeName type = full.getSqlTypeName();
    return switch (type) {
      case ARRAY -> Arrays.asList((Object[]) row.getArray(column).getArray());
      case TINYINT, SMALLINT, INTEGER, BIGINT -> narrowed((Number) row.getObject(column), type);
      case DECIMAL -> row.getBigDecimal(column);
      case REAL -> row.getFloat(column);
      case DOUBLE -> row.getDouble(column);
      case VARBINARY -> new ByteString(row.getBytes(column));
      case DATE -> (int) row.getObject(column, LocalDate.class).toEpochDay();
      case TIME -> (int) (row.getObject(column, LocalTime.class).toNanoOfDay() / 1_000_000);
      case TIMESTAMP -> row.getObject(column, Instant.class).toEpochMilli();
      default -> row.getObject(column);
    };
  }

  @Override
  public void reset() {
    close();
  }

  @Override
  public void close() {
    try (Connection open = connection) {
      rows = null;
      connection = null;
    } catch (SQLException e) {
      throw RemoteSchema.failure(e);
    }
  }
}
