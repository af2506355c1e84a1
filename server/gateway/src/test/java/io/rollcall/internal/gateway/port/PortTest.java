package io.rollcall.internal.gateway.port;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Grpc;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.NettyChannelBuilder;
import io.rollcall.internal.gateway.config.Security;
import io.rollcall.internal.protocol.MemoryBudget;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PortTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final MethodDescriptor.Marshaller<InputStream> BYTES =
      new MethodDescriptor.Marshaller<>() {

        @Override
        public InputStream stream(InputStream value) {
          return value;
        }

        @Override
        public InputStream parse(InputStream stream) {
          return stream;
        }
      };
  private static final MethodDescriptor<InputStream, InputStream> WHO_AM_I =
      MethodDescriptor.newBuilder(BYTES, BYTES)
          .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
          .setFullMethodName("test/WhoAmI")
          .build();

  private final ExecutorService workers = Executors.newCachedThreadPool();
  private final AtomicBoolean ready = new AtomicBoolean(true);
  private Port port;

  @BeforeEach
  void listen() throws IOException {
    Routes routes =
        new Routes(
            (body, caller) -> Endpoint.Reply.text(200, "driver"),
            (body, caller) -> Endpoint.Reply.text(200, "avatica"),
            socket -> socket.close(),
            Map.of("/console/api/sql", (body, caller) -> Endpoint.Reply.text(200, "console")),
            (path, caller) -> Endpoint.Reply.text(404, path),
            () -> ready.get() ? Optional.empty() : Optional.of("starting"),
            new MemoryBudget(1 << 20, ""));
    ServerServiceDefinition service =
        ServerServiceDefinition.builder("test")
            .addMethod(
                WHO_AM_I,
                (call, headers) -> {
                  call.close(
                      Status.ABORTED.withDescription(
                          "" + call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR)),
                      new Metadata());
                  return new ServerCall.Listener<>() {};
                })
            .build();
    port =
        new Port(
            new InetSocketAddress(LOOPBACK, 0),
            routes,
            Security.NONE,
            workers,
            () -> service,
            1 << 20);
  }

  @AfterEach
  void stop() {
    port.close();
    workers.shutdownNow();
  }

  @Test
  void everyGrpcSocketIsHandedOverWithItsPeersAddress() throws Exception {
    for (Future<String> peer :
        workers.invokeAll(Collections.<Callable<String>>nCopies(40, this::askOverGrpc))) {
      assertThat(peer.get()).startsWith("/" + LOOPBACK.getHostAddress() + ":");
    }
    assertThat(http("GET /health", "localhost")).startsWith("HTTP/1.1 200");
  }

  @Test
  void aPrefaceThatArrivesInPiecesReachesGrpcOnce() throws Exception {
    try (Socket socket = new Socket(LOOPBACK, port.number())) {
      socket.setTcpNoDelay(true);
      for (byte next : "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0".getBytes(US_ASCII)) {
        socket.getOutputStream().write(next);
        Thread.sleep(1);
      }
      List<Integer> kinds = new ArrayList<>();
      byte[] header;
      do {
        header = socket.getInputStream().readNBytes(9);
        socket.getInputStream().readNBytes(Byte.toUnsignedInt(header[2]));
        kinds.add((int) header[3]);
      } while (header[3] != 4 || header[4] != 1); // until our SETTINGS are acknowledged
      assertThat(kinds).as("no GOAWAY").doesNotContain(7);
    }
  }

  @Test
  void routesByMethodAndPath() throws IOException {
    assertThat(http("POST /rollcall/v1/client", "localhost")).endsWith("driver\n");
    assertThat(http("POST /any/path?at=all", "127.0.0.1:1")).endsWith("avatica\n");
    assertThat(http("GET /nope", "[::1]:1")).startsWith("HTTP/1.1 404");
    assertThat(http("DELETE /health", "[::1]")).startsWith("HTTP/1.1 405");
    assertThat(http("no request at all", "localhost")).startsWith("HTTP/1.1 400");
    ready.set(false);
    assertThat(http("GET /health", "localhost")).startsWith("HTTP/1.1 503");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost\r\nOrigin: http://localhost",
        "localhost\r\nOrigin: null",
        "page.example",
        "127.0.0.1.page.example:8765",
        "localhost.page.example"
      })
  void refusesWhatAWebPageCouldSend(String hostAndMore) throws IOException {
    assertThat(http("POST /", hostAndMore)).startsWith("HTTP/1.1 403");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:8765, http://localhost:8765, 200",
    "10.1.2.3, https://10.1.2.3, 200",
    "localhost:8765, http://localhost:8080, 403",
    "localhost:8765, http://page.example, 403",
    "localhost:8765, null, 403",
    "page.example:8765, http://page.example:8765, 403"
  })
  void onlyTheConsolesOwnPageMayCallIt(String host, String origin, int status) throws IOException {
    assertThat(http("POST /console/api/sql", host + "\r\nOrigin: " + origin))
        .startsWith("HTTP/1.1 " + status);
  }

  private String askOverGrpc() throws Exception {
    ManagedChannel channel =
        NettyChannelBuilder.forAddress(new InetSocketAddress(LOOPBACK, port.number()))
            .usePlaintext()
            .build();
    try {
      CompletableFuture<Status> status = new CompletableFuture<>();
      channel
          .newCall(WHO_AM_I, CallOptions.DEFAULT)
          .start(
              new ClientCall.Listener<>() {

                @Override
                public void onClose(Status closed, Metadata trailers) {
                  status.complete(closed);
                }
              },
              new Metadata());
      return status.get().getDescription();
    } finally {
      channel.shutdownNow();
    }
  }

  private String http(String request, String host) throws IOException {
    try (Socket socket = new Socket(LOOPBACK, port.number())) {
      socket
          .getOutputStream()
          .write(
              (request + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                  .getBytes(US_ASCII));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
