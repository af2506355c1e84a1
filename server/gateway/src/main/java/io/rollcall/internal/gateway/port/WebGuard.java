package io.rollcall.internal.gateway.port;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;

/**
 * Refuses what a web page could make a browser send. With no logins, any page that the user visits
 * could otherwise run statements on a loopback server.
 */
final class WebGuard {
  private final boolean onlyLocalNames;
  private final String boundName;

  /** With logins any name will do, such as that of a proxy in front. */
  WebGuard(InetSocketAddress bound, boolean logins) {
    onlyLocalNames = !logins && bound.getAddress().isLoopbackAddress();
    boundName = bound.getHostString();
  }

  /** The reason to refuse, if there is one. */
  Optional<String> objection(HttpRequest request) {
    if (request.headers().contains(HttpHeaderNames.ORIGIN)) {
      return Optional.of("Rollcall takes no requests from web pages.");
    }
    // A page's own name can be made to resolve to 127.0.0.1, and then it needs no Origin.
    if (onlyLocalNames
        && !request.headers().getAll(HttpHeaderNames.HOST).stream().allMatch(this::isLocal)) {
      return Optional.of("This server listens on loopback; address it as localhost or 127.0.0.1.");
    }
    return Optional.empty();
  }

  private boolean isLocal(String header) {
    int colon = header.lastIndexOf(':');
    String host = colon > header.lastIndexOf(']') ? header.substring(0, colon) : header;
    InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
    return literal != null
        ? literal.isLoopbackAddress()
        : host.equalsIgnoreCase("localhost") || host.equalsIgnoreCase(boundName);
  }
}
