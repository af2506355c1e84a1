package io.rollcall.jdbc.internal;

import java.io.InputStream;
import java.net.URL;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;

/** Refuses to scroll, and to read the types that Rollcall lacks. */
abstract class ForwardResultSet extends ReadOnlyResultSet {
  private static SQLException forwardOnly() {
    return Errors.unsupported("scrolling; its results are forward-only");
  }

  @Override
  public int getType() {
    return TYPE_FORWARD_ONLY;
  }

  @Override
  public int getHoldability() {
    return HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public int getFetchDirection() {
    return FETCH_FORWARD;
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    if (direction != FETCH_FORWARD) {
      throw forwardOnly();
    }
  }

  @Override
  public void beforeFirst() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public void afterLast() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public boolean first() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public boolean last() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public boolean previous() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    throw forwardOnly();
  }

  @Override
  public boolean relative(int rows) throws SQLException {
    throw forwardOnly();
  }

  @Override
  public String getCursorName() throws SQLException {
    throw Errors.unsupported("named cursors");
  }

  @Override
  public Ref getRef(int column) throws SQLException {
    throw Errors.unsupported("REF");
  }

  @Override
  public Ref getRef(String label) throws SQLException {
    throw Errors.unsupported("REF");
  }

  @Override
  public Blob getBlob(int column) throws SQLException {
    throw Errors.unsupported("BLOB");
  }

  @Override
  public Blob getBlob(String label) throws SQLException {
    throw Errors.unsupported("BLOB");
  }

  @Override
  public Clob getClob(int column) throws SQLException {
    throw Errors.unsupported("CLOB");
  }

  @Override
  public Clob getClob(String label) throws SQLException {
    throw Errors.unsupported("CLOB");
  }

  @Override
  public NClob getNClob(int column) throws SQLException {
    throw Errors.unsupported("NCLOB");
  }

  @Override
  public NClob getNClob(String label) throws SQLException {
    throw Errors.unsupported("NCLOB");
  }

  @Override
  public RowId getRowId(int column) throws SQLException {
    throw Errors.unsupported("ROWID");
  }

  @Override
  public RowId getRowId(String label) throws SQLException {
    throw Errors.unsupported("ROWID");
  }

  @Override
  public SQLXML getSQLXML(int column) throws SQLException {
    throw Errors.unsupported("XML");
  }

  @Override
  public SQLXML getSQLXML(String label) throws SQLException {
    throw Errors.unsupported("XML");
  }

  @Override
  public URL getURL(int column) throws SQLException {
    throw Errors.unsupported("DATALINK");
  }

  @Override
  public URL getURL(String label) throws SQLException {
    throw Errors.unsupported("DATALINK");
  }

  @Override
  @Deprecated
  public InputStream getUnicodeStream(int column) throws SQLException {
    throw Errors.unsupported("getUnicodeStream");
  }

  @Override
  @Deprecated
  public InputStream getUnicodeStream(String label) throws SQLException {
    throw Errors.unsupported("getUnicodeStream");
  }
}
