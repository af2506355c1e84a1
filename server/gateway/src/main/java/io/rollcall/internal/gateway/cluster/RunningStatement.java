package io.rollcall.internal.gateway.cluster;

import io.rollcall.internal.protocol.RollcallException;
import org.jspecify.annotations.Nullable;

/** One of the server's own statements, while {@code cluster.processlist} lists it. */
public interface RunningStatement {
  /**
   * Ends it, and enters it in {@code cluster.slow_query} if it was slow. Only the first call
   * counts.
   */
  void end(long rows, @Nullable RollcallException failure);
}
