package io.rollcall.internal.protocol;

import io.rollcall.internal.protocol.wire.Failure;

/** A failure that the user is told of. Make one with {@link ErrorCode#error}. */
public final class RollcallException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;

  RollcallException(ErrorCode code, String message) {
    super(message);
    this.code = code;
  }

  /** The failure itself if it is one of ours, and otherwise a sentence about it. */
  public static RollcallException of(Throwable failure) {
    if (failure instanceof RollcallException ours) {
      return ours;
    }
    if (failure instanceof StackOverflowError) {
      return ErrorCode.TOO_COMPLEX.error("The statement is nested too deeply.").causedBy(failure);
    }
    if (failure instanceof OutOfMemoryError) {
      return ErrorCode.MEMORY_BUDGET.error("The JVM ran out of memory.").causedBy(failure);
    }
    String firstLine = failure.toString().lines().findFirst().orElse("");
    return ErrorCode.INTERNAL
        .error("Rollcall failed unexpectedly: %.300s", firstLine)
        .causedBy(failure);
  }

  public static RollcallException fromWire(Failure failure) {
    return new RollcallException(ErrorCode.ofSqlState(failure.getSqlState()), failure.getMessage());
  }

  public Failure toWire() {
    return Failure.newBuilder().setSqlState(code.sqlState()).setMessage(getMessage()).build();
  }

  public ErrorCode code() {
    return code;
  }

  public RollcallException causedBy(Throwable cause) {
    initCause(cause);
    return this;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
