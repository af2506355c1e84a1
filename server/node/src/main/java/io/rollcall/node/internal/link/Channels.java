package io.rollcall.node.internal.link;

import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.NetUtil;
import io.rollcall.internal.protocol.Trust;
import io.rollcall.node.internal.config.Access;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes the channel to a server. It may block, and reads the trusted certificates anew each time.
 */
final class Channels {
  private static final int CONNECT_TIMEOUT_MS = 5000;

  private Channels() {}

  /**
   * The certificate must be for the server's name as it was given, not for what that resolved to.
   */
  static ManagedChannel open(
      InetSocketAddress server, InetSocketAddress resolved, Links.Shared node)
      throws IOException, GeneralSecurityException {
    Access access = node.access();
    // Only a server's own node has a resolved address: that of its own process.
    boolean tls = access.tls() && server.isUnresolved();
    // Given its own executors, gRPC starts none of its shared threads.
    return NettyChannelBuilder.forAddress(
            resolved, tls ? tls(access) : InsecureChannelCredentials.create())
        .overrideAuthority(
            tls
                ? NetUtil.toSocketAddressString(server.getHostString(), server.getPort())
                : "rollcall")
        .eventLoopGroup(node.loop())
        .channelType(NioSocketChannel.class)
        .directExecutor()
        .offloadExecutor(node.connector())
        .withOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MS)
        .maxInboundMessageSize(NodeRpc.MAX_MESSAGE_BYTES)
        .flowControlWindow(NodeRpc.WINDOW_BYTES)
        .disableRetry()
        .build();
  }

  /** For each call on a channel. */
  static Metadata headers(Access access) {
    Metadata headers = new Metadata();
    if (access.token() != null) {
      headers.put(NodeRpc.AUTHORIZATION, NodeRpc.BEARER + access.token());
    }
    return headers;
  }

  private static ChannelCredentials tls(Access access)
      throws IOException, GeneralSecurityException {
    List<X509Certificate> trusted = new ArrayList<>();
    for (Path file : access.authorities()) {
      trusted.addAll(Trust.read(file));
    }
    return TlsChannelCredentials.newBuilder()
        .trustManager(Trust.in(trusted).getTrustManagers())
        .build();
  }
}
