package io.rollcall.tck.node;

import com.google.protobuf.InvalidProtocolBufferException;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.Status;
import io.grpc.netty.NettyChannelBuilder;
import io.rollcall.internal.protocol.wire.Capability;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.NodeMessage;
import io.rollcall.internal.protocol.wire.ServerMessage;
import io.rollcall.node.internal.link.NodeRpc;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Stands between a node and its server, and makes the node declare what an older one would. */
final class Ager implements AutoCloseable {
  private final UnaryOperator<Stream<Capability>> ageing;
  private final ManagedChannel server;
  private final LoopbackService service;
  private volatile Fragment lastFragment = Fragment.getDefaultInstance();

  Ager(int serverPort, UnaryOperator<Stream<Capability>> ageing) throws IOException {
    this.ageing = ageing;
    server = NettyChannelBuilder.forAddress("127.0.0.1", serverPort).usePlaintext().build();
    service =
        new LoopbackService(
            relay(NodeRpc.JOIN, this::aged, this::note),
            relay(NodeRpc.DELIVER, result -> result, receipt -> {}));
  }

  String address() {
    return service.address();
  }

  /** The kinds of the operators that the node was last sent. */
  List<String> lastOperators() {
    return lastFragment.getOperatorsList().stream()
        .map(operator -> operator.getKindCase().name())
        .toList();
  }

  @Override
  public void close() {
    service.close();
    server.shutdownNow();
  }

  private NodeMessage aged(NodeMessage message) {
    if (!message.hasHello()) {
      return message;
    }
    List<Capability> known =
        ageing.apply(message.getHello().getCapabilitiesList().stream()).toList();
    return message.toBuilder()
        .setHello(message.getHello().toBuilder().clearCapabilities().addAllCapabilities(known))
        .build();
  }

  private void note(ServerMessage message) {
    try {
      if (message.hasStart()) {
        lastFragment = Fragment.parseFrom(message.getStart().getFragment());
      }
    } catch (InvalidProtocolBufferException e) {
      throw new UncheckedIOException(e);
    }
  }

  private <I, O> ServerCallHandler<I, O> relay(
      MethodDescriptor<I, O> method, UnaryOperator<I> upwards, Consumer<O> downwards) {
    return (node, headers) -> {
      ClientCall<I, O> onward = server.newCall(method, CallOptions.DEFAULT);
      node.sendHeaders(new Metadata());
      onward.start(
          new ClientCall.Listener<>() {
            @Override
            public void onMessage(O message) {
              downwards.accept(message);
              node.sendMessage(message);
            }

            @Override
            public void onClose(Status status, Metadata trailers) {
              node.close(status, new Metadata());
            }
          },
          new Metadata());
      onward.request(Integer.MAX_VALUE);
      node.request(Integer.MAX_VALUE);
      return new ServerCall.Listener<>() {
        @Override
        public void onMessage(I message) {
          onward.sendMessage(upwards.apply(message));
        }

        @Override
        public void onHalfClose() {
          onward.halfClose();
        }
      };
    };
  }
}
