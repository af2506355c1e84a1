package io.rollcall.internal.gateway.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerInterceptors;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettyServerBuilder;
import io.rollcall.node.internal.link.NodeRpc;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class NodeGateTest {
  private final List<ManagedChannel> channels = new ArrayList<>();
  private Server server;

  @BeforeEach
  void listen() throws IOException {
    ServerServiceDefinition welcoming =
        ServerServiceDefinition.builder(NodeRpc.SERVICE)
            .addMethod(
                NodeRpc.JOIN,
                (call, headers) -> {
                  call.close(Status.OK.withDescription("welcome"), new Metadata());
                  return new ServerCall.Listener<>() {};
                })
            .build();
    server =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .addService(
                ServerInterceptors.intercept(
                    welcoming, new NodeGate(List.of(new NodeToken("right", null)), "own", false)))
            .build()
            .start();
  }

  @AfterEach
  void stop() {
    channels.forEach(ManagedChannel::shutdownNow);
    server.shutdownNow();
  }

  @Test
  void anOutdatedTokenIsNoGuessing() {
    ManagedChannel outdated = socket();
    for (int i = 0; i < 20; i++) {
      assertThat(join(outdated, "outdated")).contains("token is wrong");
    }
    assertThat(join(socket(), "right")).isEqualTo("welcome");
  }

  @Test
  void guessingIsPausedButNotTheNodesThatHaveJoined() {
    ManagedChannel joined = socket();
    assertThat(join(joined, "right")).isEqualTo("welcome");
    ManagedChannel guesser = socket();
    for (int i = 0; i < 5; i++) {
      assertThat(join(guesser, "guess-" + i)).contains("token is wrong");
    }
    await()
        .pollDelay(Duration.ZERO)
        .until(() -> join(guesser, UUID.randomUUID().toString()).contains("Too many"));
    assertThat(join(joined, "right")).isEqualTo("welcome");
    await().atMost(Duration.ofSeconds(40)).until(() -> join(guesser, "right").equals("welcome"));
  }

  private ManagedChannel socket() {
    ManagedChannel channel =
        NettyChannelBuilder.forAddress(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), server.getPort()))
            .usePlaintext()
            .build();
    channels.add(channel);
    return channel;
  }

  private static String join(ManagedChannel socket, String token) {
    CompletableFuture<String> answer = new CompletableFuture<>();
    Metadata headers = new Metadata();
    headers.put(NodeRpc.AUTHORIZATION, NodeRpc.BEARER + token);
    socket
        .newCall(NodeRpc.JOIN, CallOptions.DEFAULT)
        .start(
            new ClientCall.Listener<>() {
              @Override
              public void onClose(Status status, Metadata trailers) {
                answer.complete(status.getDescription());
              }
            },
            headers);
    return answer.join();
  }
}
