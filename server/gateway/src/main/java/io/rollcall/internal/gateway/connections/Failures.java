package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The last stop of a failure before it reaches a client. */
public final class Failures {
  private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

  private Failures() {}

  /** What the client is told. A fault of ours also leaves its trace on standard error. */
  public static RollcallException report(Throwable thrown) {
    RollcallException failure = RollcallException.of(thrown);
    if (failure.code() == ErrorCode.INTERNAL) {
      LOG.error("A fault in Rollcall: {}", failure.getMessage(), failure);
    }
    return failure;
  }
}
