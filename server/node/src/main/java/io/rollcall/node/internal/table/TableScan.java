package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.BatchSource;

/** One read of a table. */
public interface TableScan extends BatchSource {
  /**
   * Called about twenty times a second from another thread, also while nobody pulls.
   *
   * @throws RollcallException if the scan has come to keep more memory alive than it may
   */
  default void audit() {}
}
