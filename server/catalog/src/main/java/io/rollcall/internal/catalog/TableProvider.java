package io.rollcall.internal.catalog;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * A place where tables are defined. No method blocks. A provider that cannot be reached fails its
 * future with a {@code RollcallException} of class 58, within a time limit of its own.
 */
public interface TableProvider {
  /** The catalog that it serves, as declared. It is asked about no other. */
  default String catalog() {
    return TableName.OWN_CATALOG;
  }

  /** The schemas, in their declared spelling. */
  CompletableFuture<List<String>> schemas();

  /** At least the tables in scope, in their declared spelling, without reading a definition. */
  CompletableFuture<List<TableEntry>> names(NameScope scope);

  /** The definitions of those of the folded names that exist here, read in one batch. */
  CompletableFuture<List<Definition>> describe(Set<TableName> names);

  /** For a name that is not here: a sentence saying that it was, if that is known. */
  default Optional<String> whereItWent(TableName name) {
    return Optional.empty();
  }

  /** Empty unless its tables are another database's. */
  default Optional<WritableSource> asTarget() {
    return Optional.empty();
  }

  /** Forgets whatever it has cached. */
  default void refresh() {}
}
