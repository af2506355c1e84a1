package io.rollcall.internal.gateway.avatica;

import io.rollcall.internal.gateway.connections.Caller;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one statement from writing twice. The stock driver sends a request again when its reply is
 * lost, and requests have no ids, so only the sockets tell that from a program that repeats itself.
 * In doubt the request is refused: answering with the first count could drop a write in silence.
 */
final class LastWrite {
  private static final long RESEND_NANOS = TimeUnit.SECONDS.toNanos(30);
  private static final long SETTLE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private byte[] digest = {};
  private Caller.@Nullable Line socket;
  private long requestsOnSocket;
  private long answeredAt;
  private long rows;

  /** The refusal of a request that has already been applied. */
  static final class Resent extends RuntimeException {
    static final String SQL_STATE = "08007";
    private static final long serialVersionUID = 1;

    private Resent(long rows) {
      super(
          "The same request has just written "
              + (rows == 1 ? "1 row" : rows + " rows")
              + " and its reply seems lost, so it was not run again; use a new statement to repeat it.");
    }
  }

  /** Runs the work, which reports to {@link #wrote}. A copy of a running request waits for it. */
  synchronized <T> T once(byte[] request, Caller caller, Supplier<T> work) {
    try {
      if (rows > 0 && Arrays.equals(digest, digest(request)) && replySeemsLost(caller.socket())) {
        throw new Resent(rows);
      }
      rows = 0;
      return work.get();
    } finally {
      if (rows > 0) {
        digest = digest(request);
        socket = caller.socket();
        requestsOnSocket = socket.requests();
        answeredAt = System.nanoTime();
      }
    }
  }

  synchronized void wrote(long count) {
    rows += count;
  }

  private boolean replySeemsLost(Caller.Line now) {
    Caller.Line before = socket;
    long start = System.nanoTime();
    if (before == null || start - answeredAt > RESEND_NANOS) {
      return false;
    }
    // A further request on a socket shows that the reply arrived. That, or the news that the socket
    // has closed, may still be on its way.
    while (before.requests() == requestsOnSocket) {
      if (!before.isOpen()) {
        return true;
      }
      if (System.nanoTime() - start > SETTLE_NANOS) {
        // A client that still had the old socket would not have opened a new one.
        return now.requests() == 1;
      }
      LockSupport.parkNanos(SETTLE_NANOS / 50);
    }
    return false;
  }

  private static byte[] digest(byte[] request) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(request);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256.", e);
    }
  }
}
