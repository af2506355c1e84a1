package io.rollcall.internal.catalog;

/** Another database as a place to write, each time in one of its own transactions. */
public interface WritableSource {
  /** Refuses a catalog that is not marked writable. */
  void checkWritable();

  /** Refuses what the database cannot keep. Writes nothing. */
  void checkNew(TableDescriptor table);

  /**
   * Starts to append, and first creates the table if asked to. Finishing commits, and gives no
   * parts; closing without it rolls back.
   */
  TableWriter begin(TableDescriptor table, boolean create, Execution execution);
}
