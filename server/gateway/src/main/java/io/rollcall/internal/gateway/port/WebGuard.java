package io.rollcall.internal.gateway.port;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.util.NetUtil;
import io.rollcall.internal.gateway.config.Security;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Refuses what any web page but the console could make a browser send. With no logins, a page that
 * the user visits could otherwise run statements on every server that the browser reaches.
 */
final class WebGuard {
  private final boolean logins;
  private final boolean onLoopback;
  private final List<String> names;

  WebGuard(InetSocketAddress bound, Security security) {
    logins = !security.users().isEmpty();
    onLoopback = bound.getAddress().isLoopbackAddress();
    names =
        Stream.concat(Stream.of("localhost", bound.getHostString()), security.hostNames().stream())
            .toList();
  }

  /** The reason to refuse, if there is one. */
  Optional<String> objection(HttpRequest request, boolean forTheConsole) {
    List<String> hosts = request.headers().getAll(HttpHeaderNames.HOST);
    List<String> origins = request.headers().getAll(HttpHeaderNames.ORIGIN);
    if (!origins.stream().allMatch(origin -> forTheConsole && isOwn(origin, hosts))) {
      return Optional.of("Rollcall takes no requests from web pages but its own console.");
    }
    // A page's own name can be made to resolve to our address, and it then passes for the console.
    // With logins it has no ticket, so any name will do, such as that of a proxy in front.
    if (!logins && (onLoopback || !origins.isEmpty()) && !hosts.stream().allMatch(this::isKnown)) {
      return Optional.of(
          "This server has no users, so address it as localhost, by its IP address, or by a name that its configuration lists under [console] hosts.");
    }
    return Optional.empty();
  }

  /** The scheme may differ from ours, where a proxy ends TLS. */
  private static boolean isOwn(String origin, List<String> hosts) {
    return hosts.size() == 1
        && Stream.of("http://", "https://")
            .anyMatch(scheme -> origin.equalsIgnoreCase(scheme + hosts.get(0)));
  }

  private boolean isKnown(String header) {
    int colon = header.lastIndexOf(':');
    String host = colon > header.lastIndexOf(']') ? header.substring(0, colon) : header;
    return NetUtil.createInetAddressFromIpAddressString(host) != null
        || names.stream().anyMatch(host::equalsIgnoreCase);
  }
}
