package io.rollcall.internal.gateway.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Grpc;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.rollcall.internal.catalog.Member;
import io.rollcall.node.internal.link.NodeRpc;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a node's call before any of its messages is read, unless it has a token and TLS where the
 * server asks for them.
 */
public final class NodeGate implements ServerInterceptor {
  private static final Logger LOG = LoggerFactory.getLogger(NodeGate.class);
  private static final Context.Key<Predicate<String>> SERVICES =
      Context.keyWithDefault("services", service -> true);

  private final List<NodeToken> tokens;
  private final String serverToken;
  private final boolean tlsOnly;

  /** A refused node keeps trying, and is logged once a minute. */
  private final Cache<String, Boolean> logged =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumSize(10_000)
          .expireAfterWrite(Duration.ofMinutes(1))
          .build();

  private final Cache<String, Guesses> guessesByHost =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumSize(20_000)
          .expireAfterAccess(Duration.ofMinutes(15))
          .build();

  /** The sockets that have shown a right token. A neighbour's guessing must not cut them off. */
  private final Cache<SocketAddress, Boolean> admitted =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  /** The wrong tokens from one address. A node that repeats its outdated one is not guessing. */
  private static final class Guesses {
    private static final int REMEMBERED = 16;

    final Throttle throttle = new Throttle();
    private final Set<HashCode> tried = new HashSet<>();

    void failed(String header) {
      HashCode token = Hashing.sha256().hashString(header, UTF_8);
      if (!tried.contains(token)) {
        throttle.failed(System.nanoTime());
      }
      if (tried.size() < REMEMBERED) {
        tried.add(token);
      }
    }
  }

  public NodeGate(List<NodeToken> tokens, String serverToken, boolean tlsOnly) {
    this.tokens = List.copyOf(tokens);
    this.serverToken = serverToken;
    this.tlsOnly = tlsOnly;
  }

  /** The services that the node of the current call may claim to be. */
  public static Predicate<String> allowedServices() {
    return SERVICES.get();
  }

  @Override
  public <I, O> ServerCall.Listener<I> interceptCall(
      ServerCall<I, O> call, Metadata headers, ServerCallHandler<I, O> next) {
    String header = Objects.toString(headers.get(NodeRpc.AUTHORIZATION), "");
    // A server's node reaches its own server without TLS, whose certificate is for another name.
    if (shows(header, serverToken)) {
      return next.startCall(call, headers);
    }
    if (tlsOnly && call.getAttributes().get(Tls.ENCRYPTED) == null) {
      return refuse(call, "This server takes TLS only; give the node the option tls or tls_ca.");
    }
    if (tokens.isEmpty()) {
      return next.startCall(call, headers);
    }
    if (header.isEmpty()) {
      return refuse(call, "This server needs a node's token.");
    }
    List<NodeToken> shown = tokens.stream().filter(each -> shows(header, each.token())).toList();
    SocketAddress socket =
        requireNonNull(call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR));
    Guesses guesses = guessesByHost.get(hostOf(call), unused -> new Guesses());
    synchronized (guesses) {
      if (admitted.getIfPresent(socket) == null
          && guesses.throttle.secondsLeft(System.nanoTime()) > 0) {
        return refuse(
            call, "Too many wrong tokens have come from this address; try again shortly.");
      }
      if (shown.isEmpty()) {
        admitted.invalidate(socket);
        guesses.failed(header);
        return refuse(call, "The node's token is wrong.");
      }
    }
    admitted.put(socket, true);
    Predicate<String> services =
        service ->
            !service.equals(Member.SERVER_SERVICE)
                && shown.stream()
                    .anyMatch(each -> each.services() == null || each.services().contains(service));
    return Contexts.interceptCall(
        Context.current().withValue(SERVICES, services), call, headers, next);
  }

  private static boolean shows(String header, String token) {
    return MessageDigest.isEqual(header.getBytes(UTF_8), (NodeRpc.BEARER + token).getBytes(UTF_8));
  }

  private static String hostOf(ServerCall<?, ?> call) {
    return call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR)
            instanceof InetSocketAddress peer
        ? peer.getHostString()
        : "an unknown address";
  }

  private <I, O> ServerCall.Listener<I> refuse(ServerCall<I, O> call, String why) {
    String host = hostOf(call);
    if (logged.asMap().putIfAbsent(host + why, true) == null) {
      LOG.warn("A node at {} was refused. {}", host, why);
    }
    call.close(Status.UNAUTHENTICATED.withDescription(why), new Metadata());
    return new ServerCall.Listener<>() {};
  }
}
