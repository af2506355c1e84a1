package io.rollcall.internal.gateway.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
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
import java.security.MessageDigest;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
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
    List<NodeToken> shown = tokens.stream().filter(each -> shows(header, each.token())).toList();
    if (shown.isEmpty()) {
      return refuse(
          call,
          header.isEmpty() ? "This server needs a node's token." : "The node's token is wrong.");
    }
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

  private <I, O> ServerCall.Listener<I> refuse(ServerCall<I, O> call, String why) {
    String host =
        call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR) instanceof InetSocketAddress peer
            ? peer.getHostString()
            : "an unknown address";
    if (logged.asMap().putIfAbsent(host + why, true) == null) {
      LOG.warn("A node at {} was refused. {}", host, why);
    }
    call.close(Status.UNAUTHENTICATED.withDescription(why), new Metadata());
    return new ServerCall.Listener<>() {};
  }
}
