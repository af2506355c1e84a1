package io.rollcall.internal.gateway.cluster;

import io.rollcall.internal.catalog.Execution;

/** Is told of each of a server's statements. */
public interface StatementObserver {
  /**
   * Called before the statement does anything.
   *
   * @throws RollcallException to refuse it
   */
  RunningStatement began(Execution execution, String db, String sql);
}
