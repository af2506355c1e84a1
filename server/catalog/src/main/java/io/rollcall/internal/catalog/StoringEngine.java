package io.rollcall.internal.catalog;

/**
 * An engine that keeps rows, in parts that the store lists. It files them under the table's id,
 * which a rename and a replacement both keep. Writes to one table may run at the same time.
 */
public interface StoringEngine extends Engine {
  /**
   * Refuses the options and clauses that the engine lacks, and gives the descriptor to store. It
   * may read, but writes nothing, since EXPLAIN calls it too.
   *
   * @param asked has no columns if they are to be inferred from its location
   * @param withRows whether the statement has a query to write
   */
  TableDescriptor define(TableDescriptor asked, boolean withRows, Execution execution);

  /**
   * Starts to stage new parts, which no scan sees until the store lists them. Called for every
   * creation but that of a read-only table, also when no row follows.
   *
   * @param writeId letters and digits that no other write has
   */
  TableWriter begin(TableDescriptor table, String writeId, Execution execution);

  /** Whether it would pay to merge the part with others. */
  default boolean isSmall(Part part) {
    return part.bytes() < 16 << 20;
  }

  /**
   * Removes all that a write has left, at whatever point it failed or its server died. The write
   * was not published. May be called again for the same write.
   */
  void abandon(TableDescriptor table, String writeId);

  /**
   * Frees the descriptor's parts, which no version lists and no scan reads any more. May be called
   * again for the same parts.
   *
   * @param dropped whether the table has left this place for good; an external table that has comes
   *     without parts, since its files stay
   */
  void discard(TableDescriptor table, boolean dropped);
}
