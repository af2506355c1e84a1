package io.rollcall.internal.catalog;

/** An engine that keeps rows. It files them under the table's id, so a rename is no news to it. */
public interface StoringEngine extends Engine {
  /** Frees the rows of a table that has been dropped from the store. */
  void discard(TableDescriptor table);
}
