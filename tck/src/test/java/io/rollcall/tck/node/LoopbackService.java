package io.rollcall.tck.node;

import io.grpc.Server;
import io.grpc.ServerCallHandler;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.NettyServerBuilder;
import io.rollcall.internal.protocol.wire.NodeMessage;
import io.rollcall.internal.protocol.wire.ServerMessage;
import io.rollcall.internal.protocol.wire.TaskReceipt;
import io.rollcall.internal.protocol.wire.TaskResult;
import io.rollcall.node.internal.link.NodeRpc;
import java.io.IOException;
import java.net.InetSocketAddress;

/** The gRPC service that nodes dial, on a free port of loopback, with a test's own handlers. */
final class LoopbackService implements AutoCloseable {
  private final Server server;

  LoopbackService(
      ServerCallHandler<NodeMessage, ServerMessage> join,
      ServerCallHandler<TaskResult, TaskReceipt> deliver)
      throws IOException {
    server =
        NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0))
            .maxInboundMessageSize(NodeRpc.MAX_MESSAGE_BYTES)
            .addService(
                ServerServiceDefinition.builder(NodeRpc.SERVICE)
                    .addMethod(NodeRpc.JOIN, join)
                    .addMethod(NodeRpc.DELIVER, deliver)
                    .build())
            .build()
            .start();
  }

  String address() {
    return "127.0.0.1:" + server.getPort();
  }

  @Override
  public void close() {
    server.shutdownNow();
  }
}
