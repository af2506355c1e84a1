package io.rollcall.internal.gateway.cluster;

import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.Status;
import io.rollcall.internal.protocol.wire.TaskReceipt;
import io.rollcall.internal.protocol.wire.TaskResult;
import org.jspecify.annotations.Nullable;

/** The server's end of one Deliver call. It reads only as fast as the statement does. */
final class DeliverCall extends ServerCall.Listener<TaskResult> {
  /** Messages that may lie unread here, beyond the transport's window. */
  private static final int READ_AHEAD = 2;

  private final ServerCall<TaskResult, TaskReceipt> call;
  private final AwaitedTasks awaited;
  private @Nullable NodeTask task;
  private boolean closed;

  private DeliverCall(ServerCall<TaskResult, TaskReceipt> call, AwaitedTasks awaited) {
    this.call = call;
    this.awaited = awaited;
  }

  static DeliverCall accept(ServerCall<TaskResult, TaskReceipt> call, AwaitedTasks awaited) {
    call.request(READ_AHEAD);
    return new DeliverCall(call, awaited);
  }

  void readMore() {
    call.request(1);
  }

  synchronized void close(Status status) {
    if (!closed) {
      closed = true;
      call.close(status, new Metadata());
    }
  }

  @Override
  public void onMessage(TaskResult result) {
    if (task == null) {
      task = awaited.take(result.getTask());
      if (task == null || !task.attach(this)) {
        close(Status.CANCELLED);
        return;
      }
    }
    task.received(result);
    if (result.hasDone()) {
      task = null;
    }
  }

  @Override
  public void onHalfClose() {
    close(Status.OK);
    onCancel();
  }

  @Override
  public void onComplete() {
    onCancel();
  }

  @Override
  public void onCancel() {
    if (task != null) {
      task.broke("Its result was cut off.");
      task = null;
    }
  }
}
