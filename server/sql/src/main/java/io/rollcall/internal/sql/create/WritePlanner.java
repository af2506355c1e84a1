package io.rollcall.internal.sql.create;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.catalog.write.StagedWrite;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.parse.Write;
import io.rollcall.internal.sql.plan.Plan;
import io.rollcall.internal.sql.resolve.Resolver;
import io.rollcall.internal.sql.schema.Changes;
import io.rollcall.internal.sql.schema.Places;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Checks one CREATE TABLE or INSERT against the catalog, and plans its query. Writes nothing. */
public record WritePlanner(
    Catalog catalog, CatalogView visible, SchemaName path, Queries queries, Execution execution) {
  /** Whether several executions of the statement can be one write. */
  public static boolean appendsValues(Write statement) {
    SqlNode query = statement.query();
    return statement.target() instanceof Write.ExistingTable
        && statement.mode() == SaveMode.APPEND
        && query != null
        && query.getKind() == SqlKind.VALUES;
  }

  /**
   * Makes every check that needs no row.
   *
   * @param executions the parameters' literals: one list, unless it {@link #appendsValues}
   */
  public PlannedWrite plan(Write statement, List<List<Expression>> executions) {
    if (statement.target() instanceof Write.NewTable) {
      return create(CreateTableAsSelect.of(statement, path), executions.get(0));
    }
    Assignment assignment = assignment(statement);
    TableDescriptor table = assignment.table();
    boolean replaces = statement.mode() == SaveMode.OVERWRITE;
    Destination destination =
        new Destination(
            catalog, replaces ? table.withParts(List.of()) : table, statement.mode(), true, true);
    SqlNode query = requireNonNull(statement.query());
    if (query.getKind() != SqlKind.VALUES) {
      Plan plan = queries.plan(query, executions.get(0));
      return planned(
          destination, assigned(plan, queries.rows(plan, executions.get(0)), assignment));
    }
    ValueRows values = new ValueRows(query, assignment, queries);
    executions.forEach(values::prepare);
    return planned(
        destination, new PlannedWrite.Rows(null, values.count(), () -> values.open(executions)));
  }

  /** For each parameter of INSERT ... VALUES that stands for a whole value, its column's type. */
  public Map<Integer, DataType> valueParameters(Write insert) {
    Assignment assignment = assignment(insert);
    Map<Integer, DataType> types = new HashMap<>();
    for (SqlNode row : ((SqlCall) requireNonNull(insert.query())).getOperandList()) {
      List<SqlNode> cells = ((SqlCall) row).getOperandList();
      assignment.checkWidth(cells.size());
      for (int i = 0; i < cells.size(); i++) {
        if (cells.get(i) instanceof SqlDynamicParam parameter) {
          types.put(
              parameter.getIndex(),
              assignment.table().columns().get(assignment.positions().get(i)).type());
        }
      }
    }
    return types;
  }

  private Assignment assignment(Write insert) {
    TableDescriptor table =
        writable(new Resolver(visible).definition(insert.name(), path), insert.mode());
    return assignment(table, ((Write.ExistingTable) insert.target()).columns(), "INSERT");
  }

  /** Another database is given only the named columns, so that its defaults fill the others. */
  private Assignment assignment(TableDescriptor table, List<String> columns, String clause) {
    Assignment all = Assignment.of(table, columns, clause, execution);
    return table.name().schemaName().isOwn()
        ? all
        : Assignment.of(
            table.withColumns(all.positions().stream().map(table.columns()::get).toList()),
            columns,
            clause,
            execution);
  }

  private PlannedWrite create(CreateTableAsSelect node, List<Expression> values) {
    TableName name = newName(node);
    SaveMode mode = node.saveMode();
    Definition existing = visible.resolve(List.of(name)).find(name).orElse(null);
    if (existing instanceof Definition.Unreadable unreadable) {
      throw unreadable.failure();
    }
    if (existing != null && mode == SaveMode.IGNORE) {
      return new PlannedWrite(existing.name(), mode, null, PlannedWrite.Rows.NONE);
    }
    if (existing != null && mode == SaveMode.ERROR_IF_EXISTS) {
      throw StagedWrite.exists(existing.name(), existing instanceof ViewDefinition);
    }
    if (existing != null && mode == SaveMode.APPEND) {
      return append(node, writable(existing, mode), values);
    }
    String id = existing == null ? Store.newId() : stored(existing).id();
    TableDescriptor asked = node.descriptor().withIdentity(id, name);
    if (node.query() == null) {
      TableDescriptor table = Destination.define(catalog, asked, false, execution);
      return planned(
          new Destination(catalog, table, mode, false, existing != null), PlannedWrite.Rows.NONE);
    }
    Plan query = queries.plan(node.query(), values);
    SourceRows rows = rowsOf(node, query, values);
    TableDescriptor table =
        Destination.define(catalog, asked.withColumns(rows.columns()), true, execution);
    return planned(
        scheduled(node, new Destination(catalog, table, mode, false, existing != null)),
        new PlannedWrite.Rows(query, 0, rows.start()));
  }

  private PlannedWrite append(
      CreateTableAsSelect node, TableDescriptor table, List<Expression> values) {
    TableRules.checkAppend(
        node, table, asked -> Destination.define(catalog, asked, true, execution));
    if (node.query() == null) {
      return new PlannedWrite(table.name(), SaveMode.APPEND, null, PlannedWrite.Rows.NONE);
    }
    Plan query = queries.plan(node.query(), values);
    SourceRows rows = rowsOf(node, query, values);
    List<Column> added = NewColumns.of(rows, table, NewColumns.starredIn(node.query()));
    TableDescriptor target = table;
    if (!added.isEmpty()) {
      String names = added.stream().map(Column::name).collect(joining(", "));
      if (table.name().schemaName().isOwn()) {
        target = NewColumns.added(table, added);
        execution.warn(
            "Table "
                + table.name()
                + " gains the columns "
                + names
                + ", which are NULL in its earlier rows.");
      } else {
        rows = rows.without(added);
        execution.warn(
            "The columns "
                + names
                + " are left out; add them to "
                + table.name()
                + " in its own database.");
      }
    }
    Assignment byName =
        assignment(target, rows.columns().stream().map(Column::name).toList(), "The query");
    return planned(
        scheduled(node, new Destination(catalog, byName.table(), SaveMode.APPEND, false, true)),
        assigned(query, rows, byName));
  }

  private SourceRows rowsOf(CreateTableAsSelect node, Plan query, List<Expression> values) {
    SourceRows rows = queries.rows(query, values);
    return FirstSnapshot.of(node, path, execution)
        .map(first -> rows.takenAt(first.at()))
        .orElse(rows);
  }

  private Destination scheduled(CreateTableAsSelect node, Destination destination) {
    return FirstSnapshot.of(node, path, execution)
        .map(first -> destination.asSnapshot(first::around))
        .orElse(destination);
  }

  private static PlannedWrite.Rows assigned(Plan query, SourceRows rows, Assignment assignment) {
    assignment.check(rows);
    return new PlannedWrite.Rows(query, 0, () -> assignment.rows(rows));
  }

  private PlannedWrite planned(Destination destination, PlannedWrite.Rows rows) {
    return new PlannedWrite(
        destination.table().name(),
        destination.mode(),
        destination.reading(queries.tablesRead()),
        rows);
  }

  private TableName newName(CreateTableAsSelect node) {
    TableName name = node.descriptor().name();
    String home = new Places(visible).catalog(name.catalog());
    if (home.equals(TableName.OWN_CATALOG)) {
      Transaction.keyOfNew(name.table());
      new Changes(catalog, visible, path, execution).newName(name);
    } else {
      checkSource(home, node.saveMode());
      if (!visible.admits(name)) {
        throw ErrorCode.NOT_ALLOWED.error("This connection's rules exclude the name %s.", name);
      }
    }
    return visible
        .findSchema(new SchemaName(home, name.schema()))
        .orElseThrow(() -> ErrorCode.UNKNOWN_NAME.error("There is no schema '%s'.", name.schema()))
        .table(name.table());
  }

  private TableDescriptor writable(Definition definition, SaveMode mode) {
    if (definition instanceof TableDescriptor table && !table.name().schemaName().isOwn()) {
      checkSource(table.name().catalog(), mode);
      return table;
    }
    TableDescriptor table = stored(definition);
    if (table.storage().readOnly()) {
      throw ErrorCode.WRONG_OBJECT.error(
          "Table %s is declared over existing files, which Rollcall only reads.", table.name());
    }
    return table;
  }

  private static TableDescriptor stored(Definition definition) {
    if (!(definition instanceof TableDescriptor table)) {
      throw ErrorCode.WRONG_OBJECT.error(
          "%s is a view, and only a table can be written.", definition.name());
    }

    if (table.placementColumns() > 0
        || Catalog.RESERVED_SCHEMAS.contains(Names.fold(table.name().schema()))) {
      throw ErrorCode.WRONG_OBJECT.error(
          "Table %s is live, so it cannot be written; keep a copy with CREATE TABLE ... AS SELECT.",
          table.name());
    }
    return table;
  }

  private void checkSource(String name, SaveMode mode) {
    catalog
        .writableSource(name)
        .orElseThrow(() -> ErrorCode.UNSUPPORTED.error("Catalog %s cannot be written to.", name))
        .checkWritable();
    if (mode == SaveMode.OVERWRITE) {
      throw ErrorCode.UNSUPPORTED.error(
          "Catalog %s is another database, where Rollcall creates and appends but replaces nothing.",
          name);
    }
  }
}
