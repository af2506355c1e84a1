package io.rollcall.internal.sql;

import io.rollcall.internal.catalog.Catalog;
import io.rollcall.internal.catalog.Snapshot;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.parse.Positions;
import io.rollcall.internal.sql.parse.TableReferences;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Resolves the tables that a statement names, ahead of planning. */
final class Resolver {
  private static final int MAX_TYPOS = 2;

  private final Catalog catalog;

  Resolver(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Refuses a name that does not exist, and suggests the nearest that does. */
  Snapshot resolve(List<SqlIdentifier> references, String schema) {
    Snapshot snapshot =
        catalog.resolve(
            references.stream().map(name -> TableReferences.qualify(name, schema)).toList());
    for (SqlIdentifier reference : references) {
      TableName name = TableReferences.qualify(reference, schema);
      if (snapshot.find(name).isEmpty()) {
        String hint = nearest(name).map(table -> "; did you mean " + table + "?").orElse("");
        throw Positions.error(
            ErrorCode.UNKNOWN_TABLE,
            "There is no table " + name + hint,
            reference.getParserPosition());
      }
    }
    return snapshot;
  }

  private Optional<TableName> nearest(TableName missing) {
    TableName wanted = missing.folded();
    ToLongFunction<TableName> typos =
        table ->
            LevenshteinDistance.getDefaultInstance().apply(table.folded().table(), wanted.table());
    return catalog.tableNames().stream()
        .filter(
            table -> typos.applyAsLong(table) <= Math.min(MAX_TYPOS, wanted.table().length() / 3))
        .min(
            Comparator.comparingLong(typos)
                .thenComparing(table -> !table.folded().schema().equals(wanted.schema())));
  }
}
