package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.translate.Types;
import java.util.List;
import java.util.Map;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.jspecify.annotations.Nullable;

/** Shows Calcite the tables of a snapshot and nothing else, so planning can do no I/O. */
final class SnapshotReader extends CalciteCatalogReader {
  private static final Map<String, DataType> TYPE_ALIASES =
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

  SnapshotReader(CalciteSchema root, SchemaName path, RelDataTypeFactory types) {
    super(
        root,
        SqlNameMatchers.withCaseSensitive(false),
        List.of(List.of(path.catalog(), path.schema()), List.of(path.catalog()), List.of()),
        types,
        CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false"));
  }

  /** Asked for whenever a name is looked up. */
  @Override
  public SqlNameMatcher nameMatcher() {
    PlanningBudget.tick();
    return super.nameMatcher();
  }

  @Override
  public @Nullable RelDataType getNamedType(SqlIdentifier name) {
    DataType type = TYPE_ALIASES.get(Names.fold(name.toString()));
    return type == null ? null : Types.toCalcite(type, typeFactory);
  }
}
