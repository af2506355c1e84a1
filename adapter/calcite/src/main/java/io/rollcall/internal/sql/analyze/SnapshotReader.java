package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.catalog.Snapshot;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.translate.Types;
import java.util.List;
import java.util.Map;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.jspecify.annotations.Nullable;

/** Shows Calcite the tables of a snapshot and nothing else, so planning can do no I/O. */
final class SnapshotReader extends CalciteCatalogReader {
  private static final Map<String, DataType> TYPE_ALIASES =
      Map.of(
          "text",
          DataType.VARCHAR,
          "string",
          DataType.VARCHAR,
          "bool",
          DataType.BOOLEAN,
          "int2",
          DataType.SMALLINT,
          "int4",
          DataType.INTEGER,
          "int8",
          DataType.BIGINT,
          "signed",
          DataType.BIGINT,
          "float4",
          DataType.REAL,
          "float8",
          DataType.DOUBLE,
          "bytea",
          DataType.VARBINARY);

  SnapshotReader(Snapshot snapshot, String defaultSchema, RelDataTypeFactory types) {
    super(
        rootOf(snapshot),
        SqlNameMatchers.withCaseSensitive(false),
        List.of(
            List.of(TableName.OWN_CATALOG, defaultSchema),
            List.of(TableName.OWN_CATALOG),
            List.of()),
        types,
        CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false"));
  }

  @Override
  public @Nullable RelDataType getNamedType(SqlIdentifier name) {
    DataType type = TYPE_ALIASES.get(Names.fold(name.toString()));
    return type == null ? null : Types.toCalcite(type, typeFactory);
  }

  private static CalciteSchema rootOf(Snapshot snapshot) {
    CalciteSchema root = CalciteSchema.createRootSchema(false, false);
    for (TableDescriptor table : snapshot.tables().values()) {
      child(child(root, table.name().catalog()), table.name().schema())
          .add(table.name().table(), new SnapshotTable(table));
    }
    return root;
  }

  private static CalciteSchema child(CalciteSchema parent, String name) {
    CalciteSchema existing = parent.getSubSchema(name, false);
    return existing == null ? parent.add(name, new AbstractSchema()) : existing;
  }
}
