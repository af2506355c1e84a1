package io.rollcall.jdbc.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Trust;
import io.rollcall.internal.protocol.wire.Failure;
import io.rollcall.internal.protocol.wire.client.ClientReply;
import io.rollcall.internal.protocol.wire.client.ClientRequest;
import io.rollcall.internal.protocol.wire.client.Connect;
import io.rollcall.internal.protocol.wire.client.Connected;
import io.rollcall.internal.protocol.wire.client.Disconnect;
import io.rollcall.internal.protocol.wire.client.Ping;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * A connection's way to its server. Each request in flight has a socket to itself, so a cancel or a
 * ping never queues behind a statement. Thread-safe.
 */
final class Link {
  private static final int COURTESY_MILLIS = 2_000;
  private static final int MAX_IDLE_SOCKETS = 4;
  private static final int MAX_REQUEST_BYTES = (16 << 20) - 1024;
  private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(30);
  private static final long QUIET_WITH_RESULTS_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final InetSocketAddress server;
  private final @Nullable SSLSocketFactory tls;
  private final int connectMillis;
  private final Deque<HttpSocket> idle = new ConcurrentLinkedDeque<>();
  private final Set<HttpSocket> busy = ConcurrentHashMap.newKeySet();
  private final Set<Long> openResults = ConcurrentHashMap.newKeySet();
  private final AtomicLong lastResultId = new AtomicLong();
  private final AtomicBoolean pinging = new AtomicBoolean();
  private final AtomicReference<@Nullable String> whyClosed = new AtomicReference<>();
  private volatile Connected greeting = Connected.getDefaultInstance();
  private volatile String catalog = "";
  private volatile String schema = "";
  private volatile Map<String, String> settings = Map.of();
  private volatile int networkTimeoutMillis;
  private volatile long lastSent;

  private Link(InetSocketAddress server, @Nullable SSLSocketFactory tls, int connectMillis) {
    this.server = server;
    this.tls = tls;
    this.connectMillis = connectMillis;
  }

  /** An IOException means that the server is not there, and an SQLException that it refuses. */
  static Link open(
      InetSocketAddress server,
      @Nullable SSLSocketFactory tls,
      Map<String, String> properties,
      int millis)
      throws IOException, SQLException {
    Link link = new Link(server, tls, millis);
    ClientRequest.Builder request =
        ClientRequest.newBuilder().setConnect(Connect.newBuilder().putAllProperties(properties));
    try {
      link.greeting = link.check(link.exchange(request, millis)).getConnected();
    } catch (SQLException e) {
      link.closeSockets();
      throw e;
    }
    Background.everySecond(link, Link::keepAlive);
    return link;
  }

  static int clamp(long millis) {
    return (int) Math.min(millis, Integer.MAX_VALUE);
  }

  /** The server would close the socket on a larger request, which would look like a lost write. */
  static ClientRequest.Builder checkSize(ClientRequest.Builder request) throws SQLException {
    int bytes = request.build().getSerializedSize();
    if (bytes > MAX_REQUEST_BYTES) {
      throw Errors.of(
          ErrorCode.LIMIT_EXCEEDED,
          "The statement and its parameters take "
              + bytes
              + " bytes, and a request holds 16 MB; send fewer or smaller values at a time.");
    }
    return request;
  }

  Connected greeting() {
    return greeting;
  }

  String catalog() {
    return catalog;
  }

  String schema() {
    return schema;
  }

  /** As of the last statement that gave no rows; empty before that. */
  Map<String, String> settings() {
    return settings;
  }

  int networkTimeoutMillis() {
    return networkTimeoutMillis;
  }

  void setNetworkTimeoutMillis(int millis) {
    networkTimeoutMillis = millis;
  }

  long beginResult() {
    long id = lastResultId.incrementAndGet();
    openResults.add(id);
    return id;
  }

  void endResult(long id) {
    openResults.remove(id);
  }

  boolean isClosed() {
    return whyClosed.get() != null;
  }

  void checkOpen() throws SQLException {
    String why = whyClosed.get();
    if (why != null) {
      throw Errors.of(Errors.CONNECTION_CLOSED, why);
    }
  }

  /** Makes a request that does no harm if it arrives twice. */
  ClientReply ask(ClientRequest.Builder request) throws SQLException {
    checkOpen();
    try {
      return check(exchangeOrRepeat(request, networkTimeoutMillis));
    } catch (IOException e) {
      throw lose(e);
    }
  }

  /** Whether the server answers in time, and still knows this connection. */
  boolean ping(int timeoutMillis) {
    try {
      checkOpen();
      check(
          exchangeOrRepeat(
              ClientRequest.newBuilder().setPing(Ping.getDefaultInstance()), timeoutMillis));
      return true;
    } catch (IOException | SQLException e) {
      return false;
    }
  }

  /** Tells the server of something that it would also find out by itself, later. */
  void mention(ClientRequest.Builder request) {
    try {
      exchange(request, COURTESY_MILLIS);
    } catch (IOException ignored) {
      // The server reclaims what a silent client leaves behind.
    }
  }

  /** Throws the reply's failure, if it has one. */
  ClientReply check(ClientReply reply) throws SQLException {
    if (!reply.hasFailure()) {
      return reply;
    }
    Failure failure = reply.getFailure();
    if (failure.getSqlState().startsWith("08")) {
      shut(failure.getMessage());
    }
    throw reply.getTimedOut()
        ? Errors.timedOut(failure.getMessage())
        : Errors.of(failure.getSqlState(), failure.getMessage());
  }

  void noteSchema(ClientReply reply) {
    catalog = reply.getCatalog();
    schema = reply.getSchema();
    if (reply.getSettingsCount() > 0) {
      settings = reply.getSettingsMap();
    }
  }

  /** Gives the connection up after a network failure, and returns what to throw. */
  SQLException lose(IOException cause) {
    String message =
        "The connection to " + HttpSocket.name(server) + " was lost: " + reason(cause) + ".";
    if (!shut(message)) {
      return Errors.of(Errors.CONNECTION_CLOSED, requireNonNull(whyClosed.get()));
    }
    Background.run(this::sayGoodbye);
    return Errors.of(Errors.CONNECTION_LOST, message, cause);
  }

  /** Closes at once. The executor then tells the server, which may take a moment. */
  void close(Executor executor) {
    if (shut("The connection is closed.")) {
      executor.execute(this::sayGoodbye);
    }
  }

  Call newCall() {
    HttpSocket socket = idle.pollFirst();
    while (socket != null && !socket.isReusable()) {
      socket.close();
      socket = idle.pollFirst();
    }
    return new Call(socket == null ? new HttpSocket(server, tls) : socket);
  }

  private ClientReply exchangeOrRepeat(ClientRequest.Builder request, int timeoutMillis)
      throws IOException {
    try {
      return exchange(request, timeoutMillis);
    } catch (IOException e) {
      if (e instanceof SocketTimeoutException || isClosed()) {
        throw e;
      }
      closeIdleSockets();
      return exchange(request, timeoutMillis);
    }
  }

  private ClientReply exchange(ClientRequest.Builder request, int timeoutMillis)
      throws IOException {
    Call call = newCall();
    call.send(request, timeoutMillis);
    ClientReply reply = call.receive(timeoutMillis);
    if (!reply.hasFailure()
        && (request.hasConnect() || request.hasUseSchema() || request.hasUseCatalog())) {
      noteSchema(reply);
    }
    return reply;
  }

  private boolean keepAlive() {
    long quiet = openResults.isEmpty() ? QUIET_NANOS : QUIET_WITH_RESULTS_NANOS;
    if (System.nanoTime() - lastSent > quiet && pinging.compareAndSet(false, true)) {
      Background.run(
          () -> {
            ping(connectMillis);
            pinging.set(false);
          });
    }
    return !isClosed();
  }

  private boolean shut(String why) {
    boolean first = whyClosed.compareAndSet(null, why);
    if (first) {
      closeSockets();
    }
    return first;
  }

  private void sayGoodbye() {
    mention(ClientRequest.newBuilder().setDisconnect(Disconnect.getDefaultInstance()));
  }

  private void closeSockets() {
    busy.forEach(HttpSocket::close);
    closeIdleSockets();
  }

  void closeIdleSockets() {
    for (HttpSocket socket = idle.poll(); socket != null; socket = idle.poll()) {
      socket.close();
    }
  }

  static String reason(IOException failure) {
    if (failure instanceof SSLException) {
      return "TLS failed: " + Trust.explain(failure);
    }
    if (failure instanceof UnknownHostException) {
      return "no such host";
    }
    if (failure instanceof SocketTimeoutException) {
      return "it did not answer in time";
    }
    return requireNonNullElse(failure.getMessage(), "the socket failed");
  }

  /** One request and its reply. */
  final class Call {
    private final HttpSocket socket;
    private final AtomicBoolean over = new AtomicBoolean();

    private Call(HttpSocket socket) {
      this.socket = socket;
      busy.add(socket);
    }

    void send(ClientRequest.Builder request, int timeoutMillis) throws IOException {
      lastSent = System.nanoTime();
      try {
        socket.send(
            request
                .setConnectionId(greeting.getConnectionId())
                .setTicket(greeting.getTicket())
                .build()
                .toByteArray(),
            timeoutMillis == 0 ? connectMillis : Math.min(timeoutMillis, connectMillis));
      } catch (IOException e) {
        abort();
        throw e;
      }
    }

    ClientReply receive(int timeoutMillis) throws IOException {
      try {
        ClientReply reply = ClientReply.parseFrom(socket.receive(timeoutMillis));
        keepSocket();
        return reply;
      } finally {
        abort();
      }
    }

    /** Closes the socket, unless the reply has been read. Any thread may call this. */
    void abort() {
      if (over.compareAndSet(false, true)) {
        busy.remove(socket);
        socket.close();
      }
    }

    private void keepSocket() {
      if (idle.size() < MAX_IDLE_SOCKETS && over.compareAndSet(false, true)) {
        busy.remove(socket);
        idle.addFirst(socket);
        if (isClosed()) {
          closeIdleSockets();
        }
      }
    }
  }
}
