package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.sql.translate.Types;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/** One of our types as the target of a cast, since Calcite can write only some of them. */
final class KnownType extends SqlTypeNameSpec {
  private final DataType type;
  private final boolean keepsDigits;

  /** A bare NUMERIC keeps the digits of an exact operand, and has this type for any other. */
  private KnownType(DataType type, boolean keepsDigits, SqlParserPos position) {
    super(new SqlIdentifier(type.sqlName(), position), position);
    this.type = type;
    this.keepsDigits = keepsDigits;
  }

  static SqlDataTypeSpec spec(DataType type, boolean keepsDigits, SqlParserPos position) {
    return new SqlDataTypeSpec(new KnownType(type, keepsDigits, position), position);
  }

  static SqlCall cast(SqlNode value, DataType type) {
    SqlParserPos position = value.getParserPosition();
    return SqlStdOperatorTable.CAST.createCall(position, value, spec(type, false, position));
  }

  /** Null unless the call is a cast to such a type. */
  static @Nullable KnownType targetOf(SqlCall call) {
    return call.operandCount() == 2
            && call.operand(1) instanceof SqlDataTypeSpec spec
            && spec.getTypeNameSpec() instanceof KnownType known
        ? known
        : null;
  }

  DataType type() {
    return type;
  }

  boolean keepsDigits() {
    return keepsDigits;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator) {
    return Types.toCalcite(type, validator.getTypeFactory());
  }

  @Override
  public void unparse(SqlWriter writer, int leftPrec, int rightPrec) {
    writer.keyword(type.sqlName());
  }

  @Override
  public boolean equalsDeep(SqlTypeNameSpec other, Litmus litmus) {
    return (other instanceof KnownType known && known.type.equals(type))
        ? litmus.succeed()
        : litmus.fail("{} != {}", this, other);
  }
}
