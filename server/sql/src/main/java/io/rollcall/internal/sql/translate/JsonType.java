package io.rollcall.internal.sql.translate;

import io.rollcall.internal.protocol.DataType;
import org.apache.calcite.rel.type.RelDataTypeFamily;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeName;

/** JSON and JSONB, which Calcite lacks. Both always admit NULL, and each is its own family. */
final class JsonType extends AbstractSqlType {
  static final JsonType JSON = new JsonType(DataType.JSON);
  static final JsonType JSONB = new JsonType(DataType.JSONB);

  private final DataType type;

  private JsonType(DataType type) {
    super(SqlTypeName.OTHER, true, null);
    this.type = type;
    computeDigest();
  }

  DataType dataType() {
    return type;
  }

  @Override
  public RelDataTypeFamily getFamily() {
    return this;
  }

  @Override
  protected void generateTypeString(StringBuilder text, boolean withDetail) {
    text.append(type);
  }
}
