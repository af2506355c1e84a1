package io.rollcall.internal.engines;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.protocol.ErrorCode;

/** Keeps a table whose reading pauses its host from being read across a fleet by accident. */
final class PausingTables {
  private static final String HISTOGRAM = "jvm.class_histogram";

  private PausingTables() {}

  static void checkNodesAreNamed(ScanRequest request, Execution execution) {
    if (request.table().id().equals(HISTOGRAM)
        && !new Placement(request.placement(), execution).listsIds()) {
      throw ErrorCode.INVALID_STATEMENT.error(
          "Reading %s pauses each JVM for a full collection, so name its nodes, as in WHERE node_id = 'web-1' or node_id IN ('web-1', 'web-2').",
          HISTOGRAM);
    }
  }
}
