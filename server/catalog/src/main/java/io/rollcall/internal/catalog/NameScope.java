package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.Names;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The names that a listing wants. A provider may use the parts to look names up by key.
 *
 * @param catalog folded, like the next two; null stands for any
 * @param test a further condition, on a name in its declared spelling
 */
public record NameScope(
    @Nullable String catalog,
    @Nullable String schema,
    @Nullable String table,
    Predicate<TableName> test) {
  public static final NameScope ALL = of(null, null, null);

  public NameScope {
    catalog = catalog == null ? null : Names.fold(catalog);
    schema = schema == null ? null : Names.fold(schema);
    table = table == null ? null : Names.fold(table);
  }

  public static NameScope of(
      @Nullable String catalog, @Nullable String schema, @Nullable String table) {
    return new NameScope(catalog, schema, table, name -> true);
  }

  public NameScope and(Predicate<TableName> condition) {
    return new NameScope(catalog, schema, table, test.and(condition));
  }

  public boolean admitsCatalog(String name) {
    return is(catalog, name);
  }

  public boolean admitsSchema(String name) {
    return is(schema, name);
  }

  public boolean admits(TableName name) {
    return is(catalog, name.catalog())
        && is(schema, name.schema())
        && is(table, name.table())
        && test.test(name);
  }

  private static boolean is(@Nullable String wanted, String name) {
    return wanted == null || wanted.equals(Names.fold(name));
  }
}
