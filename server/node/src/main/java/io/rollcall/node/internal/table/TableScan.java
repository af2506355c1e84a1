package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.BatchSource;
import java.util.concurrent.CompletableFuture;

/** One read of a table. */
public interface TableScan extends BatchSource {
  /**
   * Completes, in any way, when rows can be pulled. Until then the task holds no thread, spends
   * none of its deadline, and does not count as stalled. A worker asks once, before it pulls.
   */
  default CompletableFuture<?> readable() {
    return CompletableFuture.completedFuture(true);
  }

  /**
   * Called about twenty times a second from another thread, also while nobody pulls.
   *
   * @throws RollcallException if the scan has come to keep more memory alive than it may
   */
  default void audit() {}
}
