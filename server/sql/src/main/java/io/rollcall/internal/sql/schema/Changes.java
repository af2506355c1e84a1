package io.rollcall.internal.sql.schema;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.StoredEntry;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.analyze.Analysis;
import io.rollcall.internal.sql.parse.TableReferences;
import io.rollcall.internal.sql.parse.Tokens;
import io.rollcall.internal.sql.resolve.Resolver;
import io.rollcall.internal.sql.text.Positions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Runs one statement that changes the store, in one transaction. */
public record Changes(Catalog catalog, CatalogView visible, SchemaName path, Execution execution) {
  /** A name that should exist, unless IF EXISTS stands before it. */
  record Existing(SqlIdentifier name, boolean ifExists) {}

  void createSchema(SqlIdentifier schema, boolean ifAbsent) {
    String name = ownSchema(schema);
    if (!visible.admits(SchemaName.own(name))) {
      throw excluded(name);
    }
    if (!Catalog.RESERVED_SCHEMAS.contains(Names.fold(name))
        && change(store -> addIfAbsent(store, name))) {
      return;
    }
    if (!ifAbsent) {
      throw ErrorCode.ALREADY_EXISTS.error("Schema %s already exists.", name);
    }
  }

  private static boolean addIfAbsent(Transaction store, String schema) {
    boolean absent = store.findSchema(schema).isEmpty();
    if (absent) {
      store.addSchema(schema);
    }
    return absent;
  }

  void dropSchema(Existing schema, boolean cascade) {
    String name = ownSchema(schema.name);
    String key = Names.fold(name);
    if (Catalog.RESERVED_SCHEMAS.contains(key) || key.equals(TableName.DEFAULT_SCHEMA)) {
      throw ErrorCode.NOT_ALLOWED.error("Schema %s is built in, and cannot be dropped.", key);
    }
    List<Debris> dropped =
        change(
            store -> {
              if (!visible.admits(SchemaName.own(name)) || store.findSchema(name).isEmpty()) {
                if (schema.ifExists) {
                  return List.of();
                }
                throw noSchema(name);
              }
              List<Debris> contents = empty(store, name, cascade);
              store.removeSchema(name);
              return contents;
            });
    sweep(dropped);
  }

  private List<Debris> empty(Transaction store, String schema, boolean cascade) {
    List<StoredEntry> entries = store.entriesOf(schema);
    if (!entries.stream().allMatch(entry -> visible.admits(entry.name()))) {
      throw ErrorCode.NOT_ALLOWED.error(
          "Schema %s holds tables that this connection's rules exclude.", schema);
    }
    if (!entries.isEmpty() && !cascade) {
      throw ErrorCode.SCHEMA_NOT_EMPTY.error(
          "Schema %s still holds %s; drop what it holds, or add CASCADE.",
          schema, entries.get(0).name());
    }
    return entries.stream().flatMap(entry -> remove(store, entry).stream()).toList();
  }

  /** The view's query is checked against the tables of today, and stored as it was written. */
  void createView(
      SqlIdentifier written, List<String> columns, Tokens.WrittenQuery query, SaveMode mode) {
    TableName name = newName(TableReferences.qualify(written, path));
    if (mode == SaveMode.IGNORE && change(store -> store.find(name).isPresent())) {
      return;
    }
    ViewDefinition view = define(name, columns, query.text(), query.tree());
    change(
        store -> {
          checkSchema(store, name);
          Optional<StoredEntry> old = store.find(name);
          if (old.isPresent()) {
            if (mode == SaveMode.IGNORE) {
              return false;
            }
            if (mode != SaveMode.OVERWRITE) {
              throw exists(old.get());
            }
            checkKind(old.get(), true);
            store.remove(old.get().id());
          }
          store.add(view);
          return true;
        });
  }

  private ViewDefinition define(TableName name, List<String> names, String text, SqlNode query) {
    ViewDefinition draft = new ViewDefinition("", name, text, path, names, List.of());
    Analysis analysis =
        Analysis.of(
            query,
            new Resolver(visible).resolveNew(draft, TableReferences.in(query)),
            path,
            Map.of());
    List<Column> columns =
        Analysis.guarded(analysis::columns).stream()
            .map(column -> new Column(column.label(), column.type()))
            .toList();
    if (!names.isEmpty() && names.size() != columns.size()) {
      throw ErrorCode.INVALID_STATEMENT.error(
          "The view names %d columns, and its query gives %d.", names.size(), columns.size());
    }
    Analysis.refuseDuplicates(
        names.isEmpty() ? columns.stream().map(Column::name).toList() : names);
    return new ViewDefinition(Store.newId(), name, text, path, names, columns);
  }

  void drop(Existing existing, boolean view) {
    withEntry(
            existing,
            (store, entry) -> {
              checkKind(entry, view);
              return remove(store, entry);
            })
        .ifPresent(debris -> sweep(debris.stream().toList()));
  }

  /** A new name without a schema keeps the table in its own. ALTER TABLE also renames a view. */
  void rename(Existing existing, SqlIdentifier written, boolean view) {
    SchemaName home = TableReferences.qualify(existing.name, path).schemaName();
    withEntry(
        existing,
        (store, entry) -> {
          if (view) {
            checkKind(entry, true);
          }
          TableName target = newName(TableReferences.qualify(written, home));
          checkSchema(store, target);
          Optional<StoredEntry> other = store.find(target);
          if (other.isPresent() && !other.get().id().equals(entry.id())) {
            throw exists(other.get());
          }
          store.rename(entry.id(), target);
          return target;
        });
  }

  /** Changes the stored table or view of that name. Empty if IF EXISTS finds none. */
  private <T> Optional<T> withEntry(
      Existing existing, BiFunction<Transaction, StoredEntry, T> work) {
    SqlIdentifier reference = existing.name;
    TableName name = TableReferences.qualify(reference, path);
    checkOwn(name.catalog());
    Optional<T> result = Optional.empty();
    if (!Catalog.RESERVED_SCHEMAS.contains(Names.fold(name.schema()))) {
      result =
          change(
              store ->
                  store
                      .find(name)
                      .filter(entry -> visible.admits(entry.name()))
                      .map(entry -> work.apply(store, entry)));
    } else if (visible.resolve(List.of(name)).find(name).isPresent()) {
      throw ErrorCode.WRONG_OBJECT.error(
          "Table %s is not stored, so it cannot be dropped or renamed.", name);
    }
    if (result.isEmpty() && !existing.ifExists) {
      throw new Resolver(visible).unknown(reference, path);
    }
    return result;
  }

  private static Optional<Debris> remove(Transaction store, StoredEntry entry) {
    Definition definition = store.read(entry);
    store.remove(entry.id());
    return definition instanceof TableDescriptor table
        ? Optional.of(store.journal().add(Debris.dropped(table)))
        : Optional.empty();
  }

  private void sweep(List<Debris> debris) {
    catalog.janitor().sweepNow(debris, execution::warn);
  }

  private <T> T change(Function<Transaction, T> work) {
    return catalog
        .store()
        .change(
            store -> {
              T result = work.apply(store);
              execution.cancellation().check();
              return result;
            });
  }

  private String ownSchema(SqlIdentifier name) {
    if (name.names.size() > 2) {
      throw Positions.error(
          ErrorCode.SYNTAX,
          "A schema's name has at most two parts, unlike " + name,
          name.getParserPosition());
    }
    checkOwn(name.isSimple() ? path.catalog() : name.names.get(0));
    return name.names.get(name.names.size() - 1);
  }

  /** Refuses a name that this connection cannot give to a table or view of our own catalog. */
  public TableName newName(TableName name) {
    checkOwn(name.catalog());
    if (Catalog.RESERVED_SCHEMAS.contains(Names.fold(name.schema()))) {
      throw ErrorCode.NOT_ALLOWED.error(
          "Schema %s holds nothing stored; use public, or make another with CREATE SCHEMA.",
          name.schema());
    }
    if (!visible.admits(name)) {
      throw excluded(name.toString());
    }
    return TableName.own(name.schema(), name.table());
  }

  private void checkOwn(String name) {
    String found = new Places(visible).catalog(name);
    if (!found.equals(TableName.OWN_CATALOG)) {
      throw ErrorCode.UNSUPPORTED.error(
          "Catalog %s is another database; schemas, views and names can be changed only in %s.",
          found, TableName.OWN_CATALOG);
    }
  }

  private static void checkSchema(Transaction store, TableName name) {
    if (store.findSchema(name.schema()).isEmpty()) {
      throw noSchema(name.schema());
    }
  }

  private static void checkKind(StoredEntry entry, boolean view) {
    if (entry.view() != view) {
      throw ErrorCode.WRONG_OBJECT.error(
          view ? "%s is a table, not a view." : "%s is a view; use DROP VIEW.", entry.name());
    }
  }

  private static RollcallException exists(StoredEntry entry) {
    return ErrorCode.ALREADY_EXISTS.error(
        "%s %s already exists.", entry.view() ? "View" : "Table", entry.name());
  }

  private static RollcallException noSchema(String name) {
    return ErrorCode.UNKNOWN_NAME.error("There is no schema '%s'.", name);
  }

  private static RollcallException excluded(String name) {
    return ErrorCode.NOT_ALLOWED.error("This connection's rules exclude the name %s.", name);
  }
}
