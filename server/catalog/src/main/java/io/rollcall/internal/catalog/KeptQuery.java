package io.rollcall.internal.catalog;

import org.jspecify.annotations.Nullable;

/**
 * A query that the server runs later, with its creator's rights as they are by then.
 *
 * @param sql as it was written
 * @param path where its unqualified names are looked for
 * @param creator null if the server had no logins
 */
public record KeptQuery(String sql, SchemaName path, @Nullable String creator, Settings settings) {
  /** A query of the statement that is running. */
  public static KeptQuery of(String sql, SchemaName path, Execution creating) {
    return new KeptQuery(sql, path, creating.rights().user(), creating.settings());
  }
}
