package io.rollcall.adapter;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** A statement's rows, streamed from a server, in the forms that Calcite computes with. */
final class RemoteRows implements Enumerator<@Nullable Object[]> {
  private final RemoteSchema.Connector server;
  private final String sql;
  private final List<SqlTypeName> types;
  private @Nullable Connection connection;
  private @Nullable ResultSet rows;
  private @Nullable Object[] current = new Object[0];

  RemoteRows(RemoteSchema.Connector server, String sql, List<SqlTypeName> types) {
    this.server = server;
    this.sql = sql;
    this.types = types;
  }

  @Override
  public @Nullable Object[] current() {
    return current;
  }

  @Override
  public boolean moveNext() {
    try {
      if (rows == null) {
        connection = server.connect();
        rows = connection.createStatement().executeQuery(sql);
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

  private static Object value(ResultSet row, int column, SqlTypeName type) throws SQLException {
    return switch (type) {
      case TINYINT -> row.getByte(column);
      case SMALLINT -> row.getShort(column);
      case INTEGER -> row.getInt(column);
      case BIGINT -> row.getLong(column);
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
