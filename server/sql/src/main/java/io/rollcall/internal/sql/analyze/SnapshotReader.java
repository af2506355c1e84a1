package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.sql.PlanningBudget;
import java.util.List;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlNameMatchers;

/** Shows Calcite the tables of a snapshot and nothing else, so planning can do no I/O. */
final class SnapshotReader extends CalciteCatalogReader {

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
}
