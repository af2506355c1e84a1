package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.TableName;

/** A write's table has changed in a way that loses nothing, so it can be planned and run again. */
public final class OutdatedPlan extends RuntimeException {
  private static final long serialVersionUID = 1L;

  OutdatedPlan(TableName table) {
    super(
        "Table "
            + table
            + " changed while the statement ran, so nothing was written; run it again.");
  }
}
