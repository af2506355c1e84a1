package io.rollcall.node.internal.link;

import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The thread of a node's sockets. It stands alone, since a group of loops would start Netty's
 * global thread at shutdown, which is no daemon.
 */
final class SocketLoop extends SingleThreadIoEventLoop {
  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private volatile boolean damaged;

  SocketLoop(ThreadFactory threads) {
    super(null, threads, NioIoHandler.newFactory());
  }

  /** False once a step has been cut short, which leaves the calls in an unknown state. */
  boolean isSound() {
    return !damaged && !isShuttingDown();
  }

  /** Goes on through a full heap, because only a loop that lives closes its sockets. */
  @Override
  protected void run() {
    while (true) {
      try {
        super.run();
        return;
      } catch (OutOfMemoryError full) {
        damaged = true;
        LockSupport.parkNanos(RETRY_NANOS);
      }
    }
  }
}
