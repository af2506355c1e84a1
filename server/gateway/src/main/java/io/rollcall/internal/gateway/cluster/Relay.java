package io.rollcall.internal.gateway.cluster;

import io.grpc.CallOptions;
import io.grpc.ChannelCredentials;
import io.grpc.ClientCall;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.Status;
import io.grpc.TlsChannelCredentials;
import io.rollcall.internal.protocol.wire.TaskReceipt;
import io.rollcall.internal.protocol.wire.TaskResult;
import io.rollcall.node.internal.link.NodeRpc;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes a Deliver call on to the server that awaits it. A balancer that routes each gRPC call on
 * its own may hand it to any server. Thread-safe.
 */
final class Relay implements AutoCloseable {
  /** Keeps a result from going round, should two servers' marks be equal. */
  static final Metadata.Key<String> RELAYED =
      Metadata.Key.of("rollcall-relayed", Metadata.ASCII_STRING_MARSHALLER);

  private final String ownAddress;
  private final Supplier<List<String>> servers;
  private final String token;
  private final ChannelCredentials credentials;
  private final Map<String, ManagedChannel> channels = new ConcurrentHashMap<>();

  /** With authorities, it speaks TLS. */
  Relay(String ownAddress, Supplier<List<String>> servers, String token, List<Path> authorities)
      throws IOException {
    this.ownAddress = ownAddress;
    this.servers = servers;
    this.token = token;
    credentials =
        authorities.isEmpty()
            ? InsecureChannelCredentials.create()
            : TlsChannelCredentials.newBuilder().trustManager(authorities.get(0).toFile()).build();
  }

  /** What takes the call's messages from now on, or null if no other server awaits the task. */
  ServerCall.@Nullable Listener<TaskResult> passOn(long task, DeliverCall from) {
    List<String> listed = servers.get();
    for (String address : Set.copyOf(channels.keySet())) {
      ManagedChannel unused = listed.contains(address) ? null : channels.remove(address);
      if (unused != null) {
        unused.shutdown();
      }
    }
    return listed.stream()
        .filter(address -> !address.equals(ownAddress) && AwaitedTasks.isOf(address, task))
        .findFirst()
        .map(address -> new Passage(from, channels.computeIfAbsent(address, this::open), token))
        .orElse(null);
  }

  @Override
  public void close() {
    channels.values().forEach(ManagedChannel::shutdownNow);
  }

  private ManagedChannel open(String address) {
    return Grpc.newChannelBuilder("dns:///" + address, credentials)
        .proxyDetector(target -> null)
        .build();
  }

  /** Reads from the node only as fast as the other server takes the messages. */
  private static final class Passage extends ServerCall.Listener<TaskResult> {
    private final DeliverCall from;
    private final ClientCall<TaskResult, TaskReceipt> onward;
    private final AtomicInteger owed = new AtomicInteger();
    private boolean ended;

    Passage(DeliverCall from, ManagedChannel channel, String token) {
      this.from = from;
      onward = channel.newCall(NodeRpc.DELIVER, CallOptions.DEFAULT);
      Metadata headers = new Metadata();
      headers.put(NodeRpc.AUTHORIZATION, NodeRpc.BEARER + token);
      headers.put(RELAYED, "true");
      onward.start(
          new ClientCall.Listener<>() {
            @Override
            public void onReady() {
              readMore();
            }

            @Override
            public void onClose(Status status, Metadata trailers) {
              from.close(status);
            }
          },
          headers);
    }

    @Override
    public void onMessage(TaskResult result) {
      onward.sendMessage(result);
      owed.incrementAndGet();
      if (onward.isReady()) {
        readMore();
      }
    }

    @Override
    public void onHalfClose() {
      ended = true;
      onward.halfClose();
    }

    @Override
    public void onCancel() {
      if (!ended) {
        onward.cancel("The node's call ended.", null);
      }
    }

    private void readMore() {
      for (int i = owed.getAndSet(0); i > 0; i--) {
        from.readMore();
      }
    }
  }
}
