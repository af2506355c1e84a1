package io.rollcall.jdbc.internal;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.JdbcType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.ZoneNames;
import io.rollcall.internal.protocol.wire.TypeSpec;
import io.rollcall.internal.protocol.wire.client.ColumnShape;
import io.rollcall.internal.protocol.wire.client.Shape;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The columns of a result. */
final class Columns extends SelfWrapper implements ResultSetMetaData {
  static final Columns NONE = new Columns(List.of(), List.of(), ZoneOffset.UTC);

  private final List<ColumnShape> shapes;
  private final List<DataType> types;
  private final Map<String, Integer> positions = new ConcurrentHashMap<>();

  private final ZoneId zone;

  private Columns(List<ColumnShape> shapes, List<DataType> types, ZoneId zone) {
    this.zone = zone;
    this.shapes = shapes;
    this.types = types;
  }

  static Columns of(Shape shape) throws SQLException {
    List<DataType> types = new ArrayList<>();
    for (ColumnShape column : shape.getColumnsList()) {
      types.add(decode(column.getType()));
    }
    // A zone that is newer than this JVM changes how a moment is shown, and not the moment.
    ZoneId zone =
        shape.getTimeZone().isEmpty()
            ? ZoneOffset.UTC
            : ZoneNames.find(shape.getTimeZone()).orElse(ZoneOffset.UTC);
    return new Columns(shape.getColumnsList(), types, zone);
  }

  /** Without a decimal's digits, which JDBC gives apart. */
  static String typeName(DataType type) {
    return type.toString().replaceFirst("\\(.*\\)", "");
  }

  /** The session's, when the statement ran. */
  ZoneId zone() {
    return zone;
  }

  static DataType decode(TypeSpec type) throws SQLException {
    try {
      return DataType.fromWire(type);
    } catch (RollcallException e) {
      throw Errors.of(e);
    }
  }

  List<DataType> types() {
    return types;
  }

  /** The position of the first column with that label, in any case. */
  int find(String label) throws SQLException {
    Integer known = positions.get(Errors.given(label, "A column's label"));
    if (known != null) {
      return known;
    }
    for (int i = 0; i < shapes.size(); i++) {
      if (Names.fold(shapes.get(i).getLabel()).equals(Names.fold(label))) {
        positions.put(label, i + 1);
        return i + 1;
      }
    }
    throw Errors.of(ErrorCode.UNKNOWN_COLUMN, "The result has no column '" + label + "'.");
  }

  private ColumnShape shape(int column) throws SQLException {
    return shapes.get(Errors.index(column, shapes.size(), "column"));
  }

  private DataType type(int column) throws SQLException {
    return types.get(Errors.index(column, types.size(), "column"));
  }

  @Override
  public int getColumnCount() {
    return shapes.size();
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return shape(column).getLabel();
  }

  /** The label too: many tools show this one, and expect the alias. */
  @Override
  public String getColumnName(int column) throws SQLException {
    return getColumnLabel(column);
  }

  @Override
  public String getCatalogName(int column) throws SQLException {
    return shape(column).getCatalog();
  }

  @Override
  public String getSchemaName(int column) throws SQLException {
    return shape(column).getSchema();
  }

  @Override
  public String getTableName(int column) throws SQLException {
    return shape(column).getTable();
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return shape(column).getNullable() ? columnNullable : columnNoNulls;
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return JdbcType.of(type(column)).code();
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return typeName(type(column));
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return JdbcType.of(type(column)).className();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return JdbcType.of(type(column)).precision();
  }

  @Override
  public int getScale(int column) throws SQLException {
    return JdbcType.of(type(column)).scale();
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return JdbcType.of(type(column)).displaySize();
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return type(column).kind().isNumeric();
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return type(column).kind() == Kind.VARCHAR;
  }

  @Override
  public boolean isAutoIncrement(int column) {
    return false;
  }

  @Override
  public boolean isSearchable(int column) {
    return true;
  }

  @Override
  public boolean isCurrency(int column) {
    return false;
  }

  @Override
  public boolean isReadOnly(int column) {
    return true;
  }

  @Override
  public boolean isWritable(int column) {
    return false;
  }

  @Override
  public boolean isDefinitelyWritable(int column) {
    return false;
  }
}
