package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.ResultColumn;
import io.rollcall.internal.sql.grammar.TableCall;
import io.rollcall.internal.sql.parse.Parser;
import io.rollcall.internal.sql.parse.TableReferences;
import io.rollcall.internal.sql.resolve.Resolved;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.sql.SqlNode;

/**
 * The tables and views that a statement has resolved, as a Calcite schema. It serves one thread.
 */
public final class SnapshotSchema {
  /** Views that each read the one before twice double the plan at every level. */
  private static final int MAX_REPEATED_EXPANSIONS = 2000;

  private final TypeFactory types = new TypeFactory();
  private final CalciteSchema root = CalciteSchema.createRootSchema(false, false);
  private final Set<TableName> tables = new HashSet<>();
  private final Map<TableName, SnapshotView> views = new LinkedHashMap<>();
  private int expansions;

  /** The columns that a view has today. What was resolved for it is added first. */
  public List<ResultColumn> columnsOf(ViewDefinition view, Resolved resolved) {
    Analysis.guarded(() -> add(resolved));
    return Objects.requireNonNull(views.get(view.name().folded())).columns();
  }

  SnapshotSchema add(Resolved resolved) {
    for (Definition definition : resolved.snapshot().definitions().values()) {
      if (definition instanceof TableDescriptor table && tables.add(table.name().folded())) {
        put(table.name(), new SnapshotTable(table));
      }
    }
    for (ViewDefinition view : resolved.views()) {
      if (!views.containsKey(view.name().folded())) {
        SnapshotView analysed = analyse(view);
        views.put(view.name().folded(), analysed);
        put(view.name(), analysed);
      }
    }
    return this;
  }

  TypeFactory types() {
    return types;
  }

  SnapshotReader reader(SchemaName path) {
    return new SnapshotReader(root, path, types);
  }

  void prepareViews(RelOptCluster cluster) {
    views.values().forEach(view -> view.prepare(cluster));
  }

  private SnapshotView analyse(ViewDefinition view) {
    try {
      return Analysis.guarded(
          () -> {
            SqlNode query = Parser.parse(view.sql());
            TableReferences.in(query);
            return new SnapshotView(
                view, new Analysis(query, this, view.path(), Map.of()), this::countExpansion);
          });
    } catch (RollcallException e) {
      throw SnapshotView.broken(view, e);
    }
  }

  private void countExpansion() {
    if (++expansions > views.size() + MAX_REPEATED_EXPANSIONS) {
      throw ErrorCode.TOO_COMPLEX.error(
          "The statement reads its views more than %,d times over.", MAX_REPEATED_EXPANSIONS);
    }
  }

  private void put(TableName name, Table table) {
    child(child(root, name.catalog()), name.schema())
        .add(TableCall.tableName(name.table(), name.arguments()), table);
  }

  private static CalciteSchema child(CalciteSchema parent, String name) {
    CalciteSchema existing = parent.getSubSchema(name, false);
    return existing == null ? parent.add(name, new AbstractSchema()) : existing;
  }
}
