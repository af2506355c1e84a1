package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.store.Debris;
import io.rollcall.internal.catalog.store.Transaction;
import java.util.List;
import java.util.Optional;

/** How a write takes effect. Each method runs in a transaction, on the store as it is by then. */
public interface Publication {
  /** The table to note in the journal: under its id, and with the parts that it will replace. */
  TableDescriptor begin(Transaction store);

  /**
   * Gives the debris that the write makes; empty if it is to have no effect.
   *
   * @param written has the new parts alone
   */
  Optional<List<Debris>> apply(Transaction store, TableDescriptor written);
}
