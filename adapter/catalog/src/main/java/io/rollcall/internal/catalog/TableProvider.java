package io.rollcall.internal.catalog;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A place where tables are defined. */
public interface TableProvider {
  /** The descriptors of those of the folded names that exist here, read in one batch. */
  CompletableFuture<List<TableDescriptor>> describe(Set<TableName> names);

  /** The names of all tables, in their declared spelling, without reading their definitions. */
  List<TableName> names();
}
