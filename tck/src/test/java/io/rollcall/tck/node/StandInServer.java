package io.rollcall.tck.node;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.Status;
import io.rollcall.internal.protocol.wire.NodeHello;
import io.rollcall.internal.protocol.wire.NodeMessage;
import io.rollcall.internal.protocol.wire.NodeWelcome;
import io.rollcall.internal.protocol.wire.ServerMessage;
import io.rollcall.internal.protocol.wire.TaskReceipt;
import io.rollcall.internal.protocol.wire.TaskResult;
import io.rollcall.internal.protocol.wire.TaskStart;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The server's end of the node protocol for one node, a message at a time. */
final class StandInServer implements AutoCloseable {
  private final BlockingQueue<NodeMessage> messages = new LinkedBlockingQueue<>();
  private final Map<Long, Task> tasks = new ConcurrentHashMap<>();
  private final Random ids = new Random(6);
  private final LoopbackService service = new LoopbackService(this::joined, this::delivering);
  private volatile ServerCall<NodeMessage, ServerMessage> join;

  /** A task's result, which flow control holds back until it is asked for. */
  static final class Task {
    final long id;
    private final BlockingQueue<TaskResult> results = new LinkedBlockingQueue<>();
    private volatile ServerCall<TaskResult, TaskReceipt> call;

    private Task(long id) {
      this.id = id;
    }

    /** Null if nothing comes in that time. */
    TaskResult poll(Duration patience) throws InterruptedException {
      TaskResult result = results.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
      if (result != null && call != null) {
        call.request(1);
      }
      return result;
    }

    TaskResult next() throws InterruptedException {
      TaskResult result = poll(Sql.PATIENCE);
      assertThat(result).as("a TaskResult").isNotNull();
      return result;
    }
  }

  StandInServer() throws IOException {}

  String address() {
    return service.address();
  }

  /** Waits for a hello, and grants that id. */
  NodeHello welcome(String id) throws InterruptedException {
    NodeHello hello = await("a NodeHello", NodeMessage::hasHello).getHello();
    send(
        ServerMessage.newBuilder()
            .setWelcome(
                NodeWelcome.newBuilder()
                    .setProtocolVersion(1)
                    .setId(id)
                    .setServerId("suite")
                    .setPingIntervalMs(600_000))
            .build());
    return hello;
  }

  synchronized void send(ServerMessage message) {
    join.sendMessage(message);
  }

  Task start(ByteString fragment) {
    Task task = new Task(ids.nextLong());
    tasks.put(task.id, task);
    send(
        ServerMessage.newBuilder()
            .setStart(
                TaskStart.newBuilder()
                    .setTask(task.id)
                    .setFragment(fragment)
                    .setProgressIntervalMs(1000))
            .build());
    return task;
  }

  /** Passes over other messages. */
  NodeMessage await(String what, Predicate<NodeMessage> wanted) throws InterruptedException {
    long deadline = System.nanoTime() + Sql.PATIENCE.toNanos();
    NodeMessage message;
    do {
      message = messages.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      assertThat(message).as(what).isNotNull();
    } while (!wanted.test(message));
    return message;
  }

  synchronized void endJoin(Status status) {
    join.close(status, new Metadata());
  }

  @Override
  public void close() {
    service.close();
  }

  private ServerCall.Listener<NodeMessage> joined(
      ServerCall<NodeMessage, ServerMessage> call, Metadata headers) {
    join = call;
    call.sendHeaders(new Metadata());
    call.request(Integer.MAX_VALUE);
    return new ServerCall.Listener<>() {
      @Override
      public void onMessage(NodeMessage message) {
        if (message.hasResult()) {
          tasks.get(message.getResult().getTask()).results.add(message.getResult());
        } else {
          messages.add(message);
        }
      }
    };
  }

  private ServerCall.Listener<TaskResult> delivering(
      ServerCall<TaskResult, TaskReceipt> call, Metadata headers) {
    call.request(1);
    return new ServerCall.Listener<>() {
      @Override
      public void onMessage(TaskResult result) {
        Task task = tasks.get(result.getTask());
        task.call = call;
        task.results.add(result);
      }

      @Override
      public void onHalfClose() {
        call.close(Status.OK, new Metadata());
      }
    };
  }
}
