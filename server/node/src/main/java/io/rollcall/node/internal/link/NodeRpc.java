package io.rollcall.node.internal.link;

import com.google.protobuf.MessageLite;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.protobuf.lite.ProtoLiteUtils;
import io.rollcall.internal.protocol.wire.NodeMessage;
import io.rollcall.internal.protocol.wire.ServerMessage;
import io.rollcall.internal.protocol.wire.TaskReceipt;
import io.rollcall.internal.protocol.wire.TaskResult;

/** The gRPC methods of {@code node.proto}, for both ends. */
public final class NodeRpc {
  public static final String SERVICE = "rollcall.v1.Cluster";
  public static final int PROTOCOL_VERSION = 1;
  public static final int MAX_MESSAGE_BYTES = 16 << 20;

  /** A whole result up to this size needs no flow control, and so no call of its own. */
  public static final int MAX_SHORT_RESULT_BYTES = 64 << 10;

  /**
   * Fixed: gRPC's own tuning sends a ping with most messages, and grows what a stream may hold
   * unread.
   */
  public static final int WINDOW_BYTES = 1 << 20;

  public static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);
  public static final String BEARER = "Bearer ";

  public static final MethodDescriptor<NodeMessage, ServerMessage> JOIN =
      method("Join", NodeMessage.getDefaultInstance(), ServerMessage.getDefaultInstance());
  public static final MethodDescriptor<TaskResult, TaskReceipt> DELIVER =
      method("Deliver", TaskResult.getDefaultInstance(), TaskReceipt.getDefaultInstance());

  private NodeRpc() {}

  private static <I extends MessageLite, O extends MessageLite> MethodDescriptor<I, O> method(
      String name, I request, O response) {
    return MethodDescriptor.newBuilder(
            ProtoLiteUtils.marshaller(request), ProtoLiteUtils.marshaller(response))
        .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
        .setFullMethodName(MethodDescriptor.generateFullMethodName(SERVICE, name))
        .build();
  }
}
