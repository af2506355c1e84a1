package io.rollcall.internal.sql.schema;

import static java.util.stream.Collectors.joining;

import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the catalog or schema that a user names, in its declared spelling, or says what there is.
 */
public record Places(CatalogView visible) {
  private static final int MAX_LISTED = 20;

  public String catalog(String name) {
    return visible
        .findCatalog(name)
        .orElseThrow(
            () ->
                ErrorCode.UNKNOWN_NAME.error(
                    "There is no catalog '%s'; the catalogs are %s.",
                    name, listed(visible.catalogs())));
  }

  public SchemaName schema(String catalogName, String name) {
    String catalog = catalog(catalogName);
    return visible
        .findSchema(new SchemaName(catalog, name))
        .orElseThrow(() -> noSchema(catalog, name));
  }

  /** The schema {@code public}, or else the one named like the catalog, or else the first. */
  public SchemaName defaultSchema(String catalogName) {
    String catalog = catalog(catalogName);
    if (catalog.equals(TableName.OWN_CATALOG)) {
      return SchemaName.DEFAULT;
    }
    return schemasOf(catalog).stream()
        .min(
            Comparator.comparing(
                    (String name) -> !Names.fold(name).equals(TableName.DEFAULT_SCHEMA))
                .thenComparing(name -> !Names.fold(name).equals(Names.fold(catalog))))
        .map(name -> new SchemaName(catalog, name))
        .orElse(new SchemaName(catalog, TableName.DEFAULT_SCHEMA));
  }

  /** One word is a schema of the current catalog, or else a catalog, or else a schema of ours. */
  public SchemaName place(List<String> parts, SchemaName current) {
    if (parts.size() > 2) {
      throw ErrorCode.SYNTAX.error(
          "A schema's name has at most two parts, unlike %s.", String.join(".", parts));
    }
    if (parts.size() == 2) {
      return schema(parts.get(0), parts.get(1));
    }
    String word = parts.get(0);
    return schemaHere(word, current)
        .or(() -> visible.findCatalog(word).map(this::defaultSchema))
        .or(() -> current.isOwn() ? Optional.empty() : visible.findSchema(SchemaName.own(word)))
        .orElseThrow(() -> noSchema(current.catalog(), word));
  }

  /** The way out of a source that is down must not lead through it. */
  Optional<SchemaName> schemaHere(String word, SchemaName current) {
    boolean leaves =
        !current.isOwn()
            && visible
                .findCatalog(word)
                .filter(name -> !name.equals(current.catalog()))
                .isPresent();
    return leaves ? Optional.empty() : visible.findSchema(new SchemaName(current.catalog(), word));
  }

  private RollcallException noSchema(String catalog, String name) {
    List<String> schemas = schemasOf(catalog);
    return ErrorCode.UNKNOWN_NAME.error(
        "There is no schema '%s'%s%s.",
        name,
        catalog.equals(TableName.OWN_CATALOG) ? "" : " in catalog " + catalog,
        schemas.isEmpty() ? "" : "; the schemas are " + listed(schemas));
  }

  private List<String> schemasOf(String catalog) {
    return visible.schemas(List.of(catalog), null, warning -> {}).stream()
        .map(SchemaName::schema)
        .toList();
  }

  private static String listed(List<String> names) {
    return names.stream().limit(MAX_LISTED).collect(joining(", "))
        + (names.size() > MAX_LISTED ? " and more" : "");
  }
}
