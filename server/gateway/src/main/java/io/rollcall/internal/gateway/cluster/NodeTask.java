package io.rollcall.internal.gateway.cluster;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.NodeOutcome;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.ServerMessage;
import io.rollcall.internal.protocol.wire.TaskDone;
import io.rollcall.internal.protocol.wire.TaskReading;
import io.rollcall.internal.protocol.wire.TaskResult;
import io.rollcall.internal.protocol.wire.TaskStart;
import io.rollcall.node.internal.link.NodeRpc;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One task of a scatter, on one node. The transport's threads tell it what happens, and it passes
 * that on, in order, to the thread that reads the statement.
 */
final class NodeTask {
  /** Reports come this many times within the timeout, so that one late report does no harm. */
  private static final int REPORTS_PER_TIMEOUT = 4;

  private static final int MAX_FRAGMENT_BYTES = NodeRpc.MAX_MESSAGE_BYTES - 1024;

  final int position;
  final Cluster.Assignment assignment;

  private final Consumer<Event> events;
  private final long startedNanos = System.nanoTime();
  private final AtomicInteger unread = new AtomicInteger();
  private volatile long activeNanos = startedNanos;
  private volatile @Nullable Route route;
  private @Nullable DeliverCall delivery;
  private long rows;
  private long bytes;
  private long endedNanos;
  private boolean over;
  private List<Long> operatorRows = List.of();
  private @Nullable String failure;
  private Verdict verdict = Verdict.STOPPED;

  /** Of several tasks on one node, the one that comes last here speaks for the node. */
  enum Verdict {
    ANSWERED,
    STOPPED,
    MISSING
  }

  private record Route(long id, NodeLink link, AwaitedTasks awaited) {}

  /** Either a message or a failure. */
  record Event(NodeTask task, @Nullable TaskResult result, @Nullable RollcallException failure) {}

  NodeTask(int position, Cluster.Assignment assignment, Consumer<Event> events) {
    this.position = position;
    this.assignment = assignment;
    this.events = events;
  }

  String nodeId() {
    return assignment.node().id();
  }

  boolean readsChunks() {
    return assignment.fragment().getScan().getChunks().getReadCount() > 0;
  }

  void start(NodeLink link, AwaitedTasks awaited, long timeoutMillis) {
    ByteString fragment = assignment.fragment().toByteString();
    if (fragment.size() > MAX_FRAGMENT_BYTES) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The statement and its parameters take %,d bytes; a node accepts 16 MB.",
          fragment.size());
    }
    long id = awaited.add(this);
    route = new Route(id, link, awaited);
    link.start(
        this,
        TaskStart.newBuilder()
            .setTask(id)
            .setFragment(fragment)
            .setProgressIntervalMs((int) (timeoutMillis / REPORTS_PER_TIMEOUT))
            .build());
  }

  /** Returns whether the result is still wanted. */
  synchronized boolean attach(DeliverCall call) {
    delivery = call;
    return !over;
  }

  void received(TaskResult result) {
    unread.incrementAndGet();
    progressed();
    events.accept(new Event(this, result, null));
  }

  /** For a result on the Join stream. It counts only if nothing else has come for the task. */
  void receivedWhole(TaskResult result) {
    Route started = route;
    if (started == null || started.awaited().take(started.id()) == null) {
      return;
    }
    if (result.hasDone() && result.getSerializedSize() <= NodeRpc.MAX_SHORT_RESULT_BYTES) {
      received(result);
    } else {
      broke("It sent a long or unfinished result without a Deliver call.");
    }
  }

  void progressed() {
    activeNanos = System.nanoTime();
  }

  void failed(RollcallException why) {
    unread.incrementAndGet();
    events.accept(new Event(this, null, why));
  }

  void broke(String why) {
    failed(ErrorCode.NODE_FAILURE.error("%s", why));
  }

  /** Counts a message that the statement has taken, and lets the node send another. */
  void consumed(TaskResult result) {
    DeliverCall call;
    synchronized (this) {
      rows += result.getBatch().getRows();
      bytes += result.getSerializedSize();
      call = delivery;
    }
    // The time for which we held the node back is not its standstill.
    progressed();
    unread.decrementAndGet();
    if (call != null && !result.hasDone()) {
      call.readMore();
    }
  }

  void tellThatTheClientReads() {
    Route started = route;
    if (started != null && !isOver()) {
      started
          .link()
          .send(
              ServerMessage.newBuilder()
                  .setReading(TaskReading.newBuilder().setTask(started.id()))
                  .build());
    }
  }

  long stillNanos(long now) {
    return unread.get() > 0 ? 0 : now - activeNanos;
  }

  synchronized boolean isOver() {
    return over;
  }

  synchronized long rows() {
    return rows;
  }

  void answered(TaskDone done) {
    synchronized (this) {
      operatorRows = List.copyOf(done.getOperatorRowsList());
      verdict = Verdict.ANSWERED;
    }
    end(false);
  }

  void missing(String why) {
    synchronized (this) {
      failure = why;
      verdict = Verdict.MISSING;
    }
    end(true);
  }

  /** Stops the node, unless it has answered or is missing already. */
  void stop() {
    end(true);
  }

  synchronized Verdict verdict() {
    return verdict;
  }

  synchronized NodeOutcome outcome() {
    Duration elapsed = Duration.ofNanos((over ? endedNanos : System.nanoTime()) - startedNanos);
    return new NodeOutcome(nodeId(), rows, bytes, elapsed, operatorRows, failure);
  }

  private void end(boolean cancel) {
    DeliverCall call;

    synchronized (this) {
      if (over) {
        return;
      }
      over = true;
      endedNanos = System.nanoTime();
      call = delivery;
    }
    Route started = route;
    if (started != null) {
      started.awaited().take(started.id());
      started.link().forget(started.id(), cancel);
    }
    if (cancel && call != null) {
      call.close(Status.CANCELLED);
    }
  }
}
