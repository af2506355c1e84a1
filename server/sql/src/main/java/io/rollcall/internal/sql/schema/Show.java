package io.rollcall.internal.sql.schema;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.sql.analyze.SnapshotSchema;
import io.rollcall.internal.sql.resolve.Resolver;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlIdentifier;

/** The rows of SHOW and DESCRIBE. A place is the name after FROM, in parts; it may have none. */
public record Show(CatalogView visible, SchemaName path) {
  public List<List<String>> catalogs(NameLike like) {
    return visible.catalogs().stream().filter(like::matches).map(List::of).toList();
  }

  public List<List<String>> schemas(List<String> place, NameLike like) {
    String catalog =
        place.isEmpty() ? path.catalog() : new Places(visible).catalog(String.join(".", place));
    return visible.schemas(List.of(catalog), like.onlyName(), warning -> {}).stream()
        .map(SchemaName::schema)
        .filter(like::matches)
        .map(List::of)
        .toList();
  }

  /** Those of a schema, or of a whole catalog apart from its information_schema. */
  public List<List<String>> tables(List<String> place, NameLike like) {
    NameScope scope = scopeOf(place);
    NameScope wanted =
        NameScope.of(null, scope.schema(), like.onlyName()).and(name -> like.matches(name.table()));
    List<String> catalogs = visible.catalogs().stream().filter(scope::admitsCatalog).toList();
    return visible.tables(catalogs, wanted, warning -> {}).stream()
        .filter(entry -> scope.schema() != null || !entry.isSystem())
        .map(entry -> List.of(entry.name().schema(), entry.name().table()))
        .toList();
  }

  private NameScope scopeOf(List<String> place) {
    if (place.isEmpty()) {
      return NameScope.of(path.catalog(), null, null);
    }
    Places places = new Places(visible);
    Optional<String> catalog =
        place.size() == 1 ? visible.findCatalog(place.get(0)) : Optional.empty();
    if (catalog.isPresent() && places.schemaHere(place.get(0), path).isEmpty()) {
      return NameScope.of(catalog.get(), null, null);
    }
    SchemaName schema = places.place(place, path);
    return NameScope.of(schema.catalog(), schema.schema(), null);
  }

  public List<List<String>> columns(SqlIdentifier table) {
    Resolver resolver = new Resolver(visible);
    return TableColumn.of(resolver.definition(table, path), resolver, new SnapshotSchema()).stream()
        .map(TableColumn::column)
        .map(column -> List.of(column.name(), column.type().toString(), column.remark()))
        .toList();
  }

  public List<List<String>> createStatement(SqlIdentifier table) {
    Definition definition = new Resolver(visible).definition(table, path);
    return List.of(
        List.of(
            definition instanceof ViewDefinition view
                ? CreateText.of(view, path)
                : CreateText.of((TableDescriptor) definition, path)));
  }
}
