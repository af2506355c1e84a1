package io.rollcall.internal.gateway.listings;

import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.sql.schema.NameLike;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of a DatabaseMetaData method. Null admits everything. The catalog is a name, and
 * the next three are LIKE patterns; all match in any case.
 *
 * @param name of a table or a function
 * @param tableTypes empty admits all
 */
public record ListingFilter(
    @Nullable String catalog,
    @Nullable String schema,
    @Nullable String name,
    @Nullable String column,
    List<String> tableTypes) {
  public static final ListingFilter ALL = new ListingFilter(null, null, null, null, List.of());

  NameScope scope() {
    NameLike schemas = new NameLike(schema);
    NameLike tables = new NameLike(name);
    return NameScope.of(catalog, schemas.onlyName(), tables.onlyName())
        .and(each -> schemas.matches(each.schema()) && tables.matches(each.table()));
  }

  boolean admitsType(String type) {
    return tableTypes.isEmpty() || tableTypes.stream().anyMatch(type::equalsIgnoreCase);
  }
}
