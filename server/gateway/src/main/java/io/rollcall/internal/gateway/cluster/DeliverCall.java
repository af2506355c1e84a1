package io.rollcall.internal.gateway.cluster;

import static java.util.Objects.requireNonNull;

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
  private final @Nullable Relay relay;
  private @Nullable NodeTask task;
  private ServerCall.@Nullable Listener<TaskResult> passedOn;
  private boolean closed;

  private DeliverCall(
      ServerCall<TaskResult, TaskReceipt> call, AwaitedTasks awaited, @Nullable Relay relay) {
    this.relay = relay;
    this.call = call;
    this.awaited = awaited;
  }

  static DeliverCall accept(
      ServerCall<TaskResult, TaskReceipt> call, AwaitedTasks awaited, @Nullable Relay relay) {
    call.request(READ_AHEAD);
    return new DeliverCall(call, awaited, relay);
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
    if (task == null && passedOn == null) {
      task = awaited.take(result.getTask());
      passedOn = task == null && relay != null ? relay.passOn(result.getTask(), this) : null;
      if (passedOn == null && (task == null || !task.attach(this))) {
        close(Status.CANCELLED);
        return;
      }
    }
    if (task == null) {
      requireNonNull(passedOn).onMessage(result);
      return;
    }
    task.received(result);
    if (result.hasDone()) {
      task = null;
    }
  }

  @Override
  public void onHalfClose() {
    if (passedOn != null) {
      passedOn.onHalfClose();
      return;
    }
    close(Status.OK);
    onCancel();
  }

  @Override
  public void onComplete() {
    onCancel();
  }

  @Override
  public void onCancel() {
    if (passedOn != null) {
      passedOn.onCancel();
    }
    if (task != null) {
      task.broke("Its result was cut off.");
      task = null;
    }
  }
}
