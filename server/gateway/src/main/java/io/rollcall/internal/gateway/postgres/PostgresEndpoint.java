package io.rollcall.internal.gateway.postgres;

import io.netty.channel.Channel;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.gateway.connections.Connections;
import io.rollcall.internal.gateway.connections.StatementServices;
import io.rollcall.internal.gateway.security.Tls;
import java.security.MessageDigest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Serves the sockets that speak PostgreSQL's protocol. Thread-safe. */
public final class PostgresEndpoint implements Consumer<Channel> {
  private final Connections connections;
  private final StatementServices services;
  private final @Nullable Tls tls;
  private final String version;
  private final AtomicInteger lastId = new AtomicInteger();
  private final Map<Integer, ClientSession> sessions = new ConcurrentHashMap<>();

  public PostgresEndpoint(
      Connections connections, StatementServices services, @Nullable Tls tls, String version) {
    this.connections = connections;
    this.services = services;
    this.tls = tls;
    this.version = version;
  }

  @Override
  public void accept(Channel channel) {
    MessageDecoder decoder =
        new MessageDecoder(
            tls == null ? null : tls.context(), services.budget(), services.logins().areRequired());
    ClientSocket socket =
        new ClientSocket(channel, decoder, connections.workers(), services.budget());
    socket.passTo(new Handshake(this, socket, services.logins(), tls != null));
    channel.pipeline().addLast(decoder, socket);
  }

  /** Opens the session of a client that has logged in. */
  ClientSession open(ClientSocket socket, Rights rights, String user, String database) {
    int id = lastId.updateAndGet(last -> last % Integer.MAX_VALUE + 1);
    ClientSession session =
        new ClientSession(id, socket, connections, services, rights, user, database, version);
    sessions.put(id, session);
    socket.onClose(
        () -> {
          sessions.remove(id);
          session.hangUp();
        });
    return session;
  }

  /** Says nothing, whether or not the secret is right. */
  void cancel(int id, byte[] secret) {
    ClientSession session = sessions.get(id);
    if (session != null && MessageDigest.isEqual(session.secret(), secret)) {
      session.cancel();
    }
  }
}
