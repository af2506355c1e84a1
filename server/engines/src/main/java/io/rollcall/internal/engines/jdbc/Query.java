package io.rollcall.internal.engines.jdbc;

import io.rollcall.internal.protocol.DataType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement for a source, and how its result becomes our columns.
 *
 * @param maxRows how many rows are needed, or 0 for all that it gives
 * @param reduces whether it reads all its rows before it gives the first
 */
record Query(Sql sql, List<Cell> cells, long maxRows, boolean reduces) {
  /** One of our columns. The name is for messages. */
  record Cell(String name, DataType type, Reader reader) {}

  /** Takes a cell's value from the current row. */
  interface Reader {
    @Nullable Object read(ResultSet row) throws SQLException;
  }
}
