package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Names;
import java.util.Map;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** The names of types that the grammar does not know. */
final class TypeNames {
  private static final Map<String, DataType> ALIASES =
      Map.ofEntries(
          Map.entry("text", DataType.VARCHAR),
          Map.entry("string", DataType.VARCHAR),
          Map.entry("bool", DataType.BOOLEAN),
          Map.entry("int2", DataType.SMALLINT),
          Map.entry("int4", DataType.INTEGER),
          Map.entry("int8", DataType.BIGINT),
          Map.entry("signed", DataType.BIGINT),
          Map.entry("float4", DataType.REAL),
          Map.entry("float8", DataType.DOUBLE),
          Map.entry("datetime", DataType.TIMESTAMP),
          Map.entry("timestamptz", DataType.TIMESTAMP),
          Map.entry("bytea", DataType.VARBINARY));

  private TypeNames() {}

  static @Nullable DataType find(SqlIdentifier name) {
    return ALIASES.get(Names.fold(name.toString()));
  }
}
