package io.rollcall.jdbc.internal;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.wire.client.ClientRequest;
import io.rollcall.internal.protocol.wire.client.Ping;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * The servers of a connection's URL, and its link to one of them. Given several, it replaces a link
 * that has broken by one to the next server that answers. A result stays with the link that began
 * it. Thread-safe.
 */
final class Route {
  private static final int DEFAULT_CONNECT_MILLIS = 10_000;

  private final List<InetSocketAddress> servers;
  private final @Nullable SSLSocketFactory tls;
  private final Map<String, String> properties;
  private final int connectMillis;
  private volatile Link link;
  private volatile boolean moves;
  private int next;

  /** Fails with {@link Errors#OUTCOME_UNKNOWN} if it must not be made again. */
  interface Request<T> {
    T over(Link link) throws SQLException;
  }

  Route(ConnectionOptions options, int loginSeconds) throws SQLException {
    servers = options.servers();
    tls = options.tls();
    properties = new HashMap<>(options.properties());
    connectMillis = loginSeconds > 0 ? Link.clamp(loginSeconds * 1000L) : DEFAULT_CONNECT_MILLIS;
    moves = servers.size() > 1;
    link = connect();
  }

  /** The newest link, which may have broken. */
  Link current() {
    return link;
  }

  /** Finds out whether the link has broken, for a write cannot be sent again to find that out. */
  void checkBeforeWrite() throws SQLException {
    if (moves) {
      persist(each -> each.ask(ClientRequest.newBuilder().setPing(Ping.getDefaultInstance())));
    }
  }

  boolean isClosed() {
    return !moves && link.isClosed();
  }

  void checkOpen() throws SQLException {
    if (!moves) {
      link.checkOpen();
    }
  }

  /** A link that is not known to have broken. */
  private Link usable() throws SQLException {
    if (moves && link.isClosed()) {
      move();
    }
    return link;
  }

  /** Makes the request once more, on the next server, if it finds the link broken. */
  <T> T persist(Request<T> request) throws SQLException {
    Link first = usable();
    try {
      return request.over(first);
    } catch (SQLException e) {
      if (!moves || !first.isClosed() || !mayRepeatAfter(e)) {
        throw e;
      }
      return request.over(usable());
    }
  }

  /** Not a write that may have been applied, and not after the program's patience has run out. */
  private static boolean mayRepeatAfter(SQLException failure) {
    String state = String.valueOf(failure.getSQLState());
    return state.startsWith("08")
        && !state.equals(Errors.OUTCOME_UNKNOWN)
        && !(failure.getCause() instanceof SocketTimeoutException);
  }

  void close(Executor executor) {
    moves = false;
    link.close(executor);
  }

  private synchronized void move() throws SQLException {
    Link broken = link;
    if (!moves || !broken.isClosed()) {
      return;
    }
    properties.putAll(broken.settings());
    properties.put("catalog", broken.catalog());
    properties.put("schema", broken.schema());
    try {
      Link fresh = connect();
      fresh.setNetworkTimeoutMillis(broken.networkTimeoutMillis());
      link = fresh;
    } catch (SQLException e) {
      moves = false;
      throw e;
    }
    if (!moves) {
      // Closed meanwhile.
      link.close(Background::run);
    }
  }

  /** A server that is away or shutting down is passed over. Any other refusal is final. */
  private Link connect() throws SQLException {
    List<String> reasons = new ArrayList<>();
    Exception last = null;
    while (reasons.size() < servers.size()) {
      InetSocketAddress server = servers.get(next);
      next = (next + 1) % servers.size();
      try {
        return Link.open(server, tls, properties, connectMillis);
      } catch (IOException e) {
        reasons.add(HttpSocket.name(server) + " (" + Link.reason(e) + ")");
        last = e;
      } catch (SQLException e) {
        if (!String.valueOf(e.getSQLState()).startsWith("08")) {
          throw e;
        }
        reasons.add(HttpSocket.name(server) + " (it is shutting down)");
        last = e;
      }
    }
    throw Errors.of(
        Errors.CANNOT_CONNECT,
        "Cannot reach a Rollcall server at " + String.join(" or ", reasons) + ".",
        requireNonNull(last));
  }
}
