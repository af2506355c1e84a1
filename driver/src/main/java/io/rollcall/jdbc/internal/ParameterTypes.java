package io.rollcall.jdbc.internal;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.JdbcType;
import io.rollcall.internal.protocol.wire.TypeSpec;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;

/** The types that the server inferred for a statement's parameters. */
final class ParameterTypes extends SelfWrapper implements ParameterMetaData {
  private final List<TypeSpec> types;

  ParameterTypes(List<TypeSpec> types) {
    this.types = types;
  }

  private DataType type(int parameter) throws SQLException {
    return Columns.decode(types.get(Errors.index(parameter, types.size(), "parameter")));
  }

  @Override
  public int getParameterCount() {
    return types.size();
  }

  @Override
  public int isNullable(int parameter) {
    return parameterNullable;
  }

  @Override
  public int getParameterMode(int parameter) {
    return parameterModeIn;
  }

  @Override
  public boolean isSigned(int parameter) throws SQLException {
    return type(parameter).kind().isNumeric();
  }

  @Override
  public int getPrecision(int parameter) throws SQLException {
    return JdbcType.of(type(parameter)).precision();
  }

  @Override
  public int getScale(int parameter) throws SQLException {
    return JdbcType.of(type(parameter)).scale();
  }

  @Override
  public int getParameterType(int parameter) throws SQLException {
    return JdbcType.of(type(parameter)).code();
  }

  @Override
  public String getParameterTypeName(int parameter) throws SQLException {
    return Columns.typeName(type(parameter));
  }

  @Override
  public String getParameterClassName(int parameter) throws SQLException {
    return JdbcType.of(type(parameter)).className();
  }
}
