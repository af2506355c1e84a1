package io.rollcall.internal.gateway.cluster;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.netty.NettyChannelBuilder;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchCodec;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.NodeHello;
import io.rollcall.internal.protocol.wire.NodeMessage;
import io.rollcall.internal.protocol.wire.NodeOffer;
import io.rollcall.internal.protocol.wire.NodePing;
import io.rollcall.internal.protocol.wire.NodePong;
import io.rollcall.internal.protocol.wire.NodeWelcome;
import io.rollcall.internal.protocol.wire.OfferedTable;
import io.rollcall.internal.protocol.wire.ServerMessage;
import io.rollcall.internal.protocol.wire.TaskReceipt;
import io.rollcall.internal.protocol.wire.TaskResult;
import io.rollcall.node.internal.link.NodeRpc;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** Speaks the node protocol with none of the library, and only as a test tells it to. */
final class ScriptedNode extends ClientCall.Listener<ServerMessage> implements AutoCloseable {
  final CompletableFuture<NodeWelcome> welcome = new CompletableFuture<>();
  final CompletableFuture<Status> ended = new CompletableFuture<>();
  final BlockingQueue<Long> tasks = new LinkedBlockingQueue<>();
  final BlockingQueue<Long> cancelled = new LinkedBlockingQueue<>();

  private final ManagedChannel channel;
  private final ClientCall<NodeMessage, ServerMessage> join;
  private final List<NodePing> unanswered = new ArrayList<>();
  private boolean frozen;

  ScriptedNode(InetSocketAddress server, NodeHello.Builder hello) {
    channel = NettyChannelBuilder.forAddress(server).usePlaintext().build();
    join = channel.newCall(NodeRpc.JOIN, CallOptions.DEFAULT);
    join.start(this, new Metadata());
    join.request(Integer.MAX_VALUE);
    send(NodeMessage.newBuilder().setHello(hello));
  }

  static NodeHello.Builder hello(String id) {
    OfferedTable.Builder table =
        OfferedTable.newBuilder()
            .setSchema("app")
            .setName("t")
            .addColumns(new Column("n", DataType.BIGINT).toWire());
    return NodeHello.newBuilder()
        .setProtocolVersion(1)
        .setId(id)
        .setService("scripted")
        .setIncarnation(UUID.randomUUID().toString())
        .setProcess("p")
        .setOffer(NodeOffer.newBuilder().addTables(table));
  }

  static TaskResult.Builder row(long value) {
    Batch batch = BatchSource.ofRows(List.of(DataType.BIGINT), List.of(List.of(value))).next();
    return TaskResult.newBuilder().setBatch(BatchCodec.encode(batch));
  }

  synchronized void setFrozen(boolean frozen) {
    this.frozen = frozen;
    answerPings();
  }

  /** Answers the next task with these messages, and ends the call. */
  void deliver(TaskResult.Builder... results) throws InterruptedException {
    long task = tasks.take();
    ClientCall<TaskResult, TaskReceipt> call =
        channel.newCall(NodeRpc.DELIVER, CallOptions.DEFAULT);
    call.start(new ClientCall.Listener<>() {}, new Metadata());
    for (TaskResult.Builder result : results) {
      call.sendMessage(result.setTask(task).build());
    }
    call.halfClose();
  }

  @Override
  public synchronized void onMessage(ServerMessage message) {
    switch (message.getKindCase()) {
      case WELCOME -> welcome.complete(message.getWelcome());
      case PING -> unanswered.add(message.getPing());
      case START -> tasks.add(message.getStart().getTask());
      case CANCEL -> cancelled.add(message.getCancel().getTask());
      case READING -> {}
      default -> throw new AssertionError(message);
    }
    answerPings();
  }

  @Override
  public void onClose(Status status, Metadata trailers) {
    ended.complete(status);
  }

  /** Vanishes without a goodbye. */
  @Override
  public void close() {
    channel.shutdownNow();
  }

  private void answerPings() {
    while (!frozen && !unanswered.isEmpty()) {
      send(
          NodeMessage.newBuilder()
              .setPong(NodePong.newBuilder().setSequence(unanswered.remove(0).getSequence())));
    }
  }

  private synchronized void send(NodeMessage.Builder message) {
    join.sendMessage(message.build());
  }
}
