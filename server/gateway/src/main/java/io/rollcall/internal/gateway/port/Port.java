package io.rollcall.internal.gateway.port;

import com.google.common.collect.Streams;
import io.grpc.Attributes;
import io.grpc.BindableService;
import io.grpc.Grpc;
import io.grpc.ServerTransportFilter;
import io.grpc.netty.NettyServerBuilder;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.local.LocalAddress;
import io.netty.channel.local.LocalIoHandler;
import io.netty.channel.local.LocalServerChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerExpectContinueHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import io.rollcall.internal.gateway.config.Security;
import io.rollcall.internal.gateway.security.Tls;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.link.NodeRpc;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One listening socket for HTTP, gRPC and PostgreSQL's protocol. gRPC listens on a channel inside
 * this JVM, which is handed each socket that opens with the HTTP/2 preface as if it had accepted
 * that socket itself.
 */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Port implements AutoCloseable {
  private static final int MAX_IO_THREADS = 8;

  private final EventLoopGroup sockets = new SocketLoops();
  private final EventLoopGroup grpcAcceptor =
      new MultiThreadIoEventLoopGroup(
          1, new DefaultThreadFactory("rollcall-grpc-accept", true), LocalIoHandler.newFactory());
  private final LocalServerChannel grpcChannel = new LocalServerChannel();
  private final Set<List<SocketAddress>> encrypted = ConcurrentHashMap.newKeySet();
  private final io.grpc.Server grpc;
  private final Channel listener;

  /** Starts to listen. HTTP requests run on the workers; the gRPC service must never block. */
  public Port(
      InetSocketAddress address,
      Routes routes,
      Security security,
      Executor workers,
      BindableService service,
      int maxMessageBytes)
      throws IOException {
    SslContext tls = security.tls() == null ? null : security.tls().context();
    MemoryBudget arriving =
        new MemoryBudget(
            Math.max(2L * RequestBody.MAX_BYTES, Runtime.getRuntime().maxMemory() / 8),
            "try again once other large requests have arrived");
    grpc =
        NettyServerBuilder.forAddress(new LocalAddress("rollcall-" + UUID.randomUUID()))
            .channelFactory(() -> grpcChannel)
            .bossEventLoopGroup(grpcAcceptor)
            .workerEventLoopGroup(sockets)
            .maxInboundMessageSize(maxMessageBytes)
            .flowControlWindow(NodeRpc.WINDOW_BYTES)
            .permitKeepAliveTime(1, TimeUnit.SECONDS)
            .permitKeepAliveWithoutCalls(true)
            .addTransportFilter(new Encryption())
            .addService(service)
            .directExecutor()
            .build()
            .start();
    WebGuard guard = new WebGuard(address, security);
    Consumer<Channel> toHttp =
        socket ->
            socket
                .pipeline()
                .addLast(
                    new HttpServerCodec(),
                    new HttpServerExpectContinueHandler(),
                    new RequestReader(arriving),
                    new HttpFront(routes, guard, tls != null && !isEncrypted(socket), workers));
    ChannelFuture bound =
        new ServerBootstrap()
            .group(sockets)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childOption(ChannelOption.SO_KEEPALIVE, true)
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel socket) {
                    socket
                        .pipeline()
                        .addLast(
                            new ProtocolSniffer(
                                tls, toHttp, Port.this::handToGrpc, routes.postgres()));
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    listener = bound.channel();
    if (!bound.isSuccess()) {
      close();
      throw new IOException(
          "Cannot listen on "
              + address.getHostString()
              + ":"
              + address.getPort()
              + ": "
              + bound.cause().getMessage()
              + ".",
          bound.cause());
    }
  }

  public int number() {
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }

  /** False once it is closed, or an error has ended one of the threads that serve its sockets. */
  public boolean isServing() {
    return listener.isActive()
        && Streams.concat(Streams.stream(sockets), Streams.stream(grpcAcceptor))
            .noneMatch(EventExecutor::isShuttingDown);
  }

  @Override
  public void close() {
    listener.close().awaitUninterruptibly();
    grpc.shutdownNow();
    try {
      grpc.awaitTermination(2, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    grpcAcceptor.shutdownGracefully(0, 2, TimeUnit.SECONDS);
    sockets.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly(5, TimeUnit.SECONDS);
  }

  private static boolean isEncrypted(Channel socket) {
    return socket.pipeline().get(SslHandler.class) != null;
  }

  private void handToGrpc(Channel socket) {
    if (isEncrypted(socket)) {
      List<SocketAddress> ends = List.of(socket.localAddress(), socket.remoteAddress());
      encrypted.add(ends);
      socket.closeFuture().addListener(closed -> encrypted.remove(ends));
    }
    socket.config().setAutoRead(false);
    grpcChannel.pipeline().fireChannelRead(socket);
  }

  /** Tells gRPC which sockets have TLS, since they are decrypted before it sees them. */
  private final class Encryption extends ServerTransportFilter {
    @Override
    public Attributes transportReady(Attributes socket) {
      List<@Nullable SocketAddress> ends =
          Arrays.asList(
              socket.get(Grpc.TRANSPORT_ATTR_LOCAL_ADDR),
              socket.get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR));
      return encrypted.contains(ends)
          ? socket.toBuilder().set(Tls.ENCRYPTED, true).build()
          : socket;
    }
  }

  /**
   * gRPC's acceptor adds its handlers to a socket, and then registers it. Ours is registered
   * already, so that call only marks the moment to replay the sniffed bytes.
   */
  private static final class SocketLoops extends MultiThreadIoEventLoopGroup {
    SocketLoops() {
      super(
          Math.min(MAX_IO_THREADS, Runtime.getRuntime().availableProcessors()),
          new DefaultThreadFactory("rollcall-io", true),
          NioIoHandler.newFactory());
    }

    @Override
    public ChannelFuture register(Channel socket) {
      if (socket.pipeline().get(ProtocolSniffer.class) == null && socket.isOpen()) {
        return super.register(socket);
      }
      socket
          .eventLoop()
          .execute(
              () -> {
                if (socket.isOpen()) {
                  socket.pipeline().remove(ProtocolSniffer.class);
                  socket.config().setAutoRead(true);
                }
              });
      return socket.newSucceededFuture();
    }
  }
}
