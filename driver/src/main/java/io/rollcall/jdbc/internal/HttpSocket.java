package io.rollcall.jdbc.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * One kept-alive HTTP/1.1 socket. The JDK's clients will not do: HttpURLConnection repeats a POST
 * by itself, and HttpClient hands each request between threads, which costs more than a short
 * statement.
 */
final class HttpSocket implements AutoCloseable {
  private static final int MAX_HEAD_BYTES = 16 * 1024;
  private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Socket socket = new Socket();
  private final InetSocketAddress server;
  private final String requestHead;
  private final @Nullable SSLSocketFactory tls;
  private OutputStream out = OutputStream.nullOutputStream();
  private InputStream in = InputStream.nullInputStream();
  private int headBytes;
  private long lastUsed;

  /** Connects on first use, so that {@link #close} can interrupt that too. */
  HttpSocket(InetSocketAddress server, @Nullable SSLSocketFactory tls) {
    this.tls = tls;
    this.server = server;
    requestHead =
        "POST /rollcall/v1/client HTTP/1.1\r\nHost: "
            + name(server)
            + "\r\nContent-Type: application/x-protobuf\r\nContent-Length: ";
  }

  static String name(InetSocketAddress server) {
    return server.getHostString() + ":" + server.getPort();
  }

  void send(byte[] body, int connectMillis) throws IOException {
    if (!socket.isConnected()) {
      socket.setTcpNoDelay(true);
      socket.setKeepAlive(true);
      socket.connect(
          new InetSocketAddress(server.getHostString(), server.getPort()), connectMillis);
      Socket line = tls == null ? socket : secure(tls, connectMillis);
      in = new BufferedInputStream(line.getInputStream());
      out = line.getOutputStream();
    }
    byte[] head = (requestHead + body.length + "\r\n\r\n").getBytes(US_ASCII);
    byte[] request = Arrays.copyOf(head, head.length + body.length);
    System.arraycopy(body, 0, request, head.length, body.length);
    out.write(request);
  }

  /** Timeouts and closing stay with the socket beneath, where closing never blocks. */
  private Socket secure(SSLSocketFactory factory, int millis) throws IOException {
    String host = server.getHostString().replaceAll("[\\[\\]]", "");
    SSLSocket secured = (SSLSocket) factory.createSocket(socket, host, server.getPort(), true);
    SSLParameters parameters = secured.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    secured.setSSLParameters(parameters);
    socket.setSoTimeout(millis);
    secured.startHandshake();
    return secured;
  }

  /** The body of the reply. A timeout of 0 waits for ever. */
  byte[] receive(int timeoutMillis) throws IOException {
    socket.setSoTimeout(timeoutMillis);
    headBytes = 0;
    String status = readLine();
    if (!status.startsWith("HTTP/1.")) {
      throw notRollcall();
    }
    Map<String, String> headers = readHeaders();
    String type = headers.getOrDefault("content-type", "");
    int length = length(headers.getOrDefault("content-length", ""));
    if (!status.startsWith(" 200", "HTTP/1.1".length())) {
      String detail =
          type.startsWith("text/plain") && length > 0
              ? new String(in.readNBytes(Math.min(length, 300)), UTF_8).strip()
              : "";
      throw new ProtocolException(
          "it answered " + status + (detail.isEmpty() ? "" : " (" + detail + ")"));
    }
    if (!type.equals("application/x-protobuf") || length < 0) {
      throw notRollcall();
    }
    byte[] body = in.readNBytes(length);
    if (body.length < length) {
      throw hungUp();
    }
    if ("close".equalsIgnoreCase(headers.get("connection"))) {
      close();
    }
    lastUsed = System.nanoTime();
    return body;
  }

  /**
   * Whether a request may follow. A proxy closes idle sockets, and a statement is sent only once.
   */
  boolean isReusable() {
    if (socket.isClosed()) {
      return false;
    }
    if (System.nanoTime() - lastUsed < FRESH_NANOS) {
      return true;
    }
    try {
      socket.setSoTimeout(1);
      in.read();
      return false;
    } catch (IOException e) {
      return e instanceof SocketTimeoutException;
    }
  }

  /** Any thread may call this; one that waits on the socket then fails at once. */
  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException ignored) {
      // The socket is of no further use either way.
    }
  }

  private Map<String, String> readHeaders() throws IOException {
    Map<String, String> headers = new HashMap<>();
    for (String line = readLine(); !line.isEmpty(); line = readLine()) {
      int colon = line.indexOf(':');
      if (colon > 0) {
        headers.put(
            line.substring(0, colon).toLowerCase(Locale.ROOT), line.substring(colon + 1).strip());
      }
    }
    return headers;
  }

  private String readLine() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw hungUp();
      }
      if (++headBytes > MAX_HEAD_BYTES) {
        throw notRollcall();
      }
      line.append((char) next);
    }
    return line.toString().strip();
  }

  private static int length(String header) {
    try {
      return Integer.parseInt(header);
    } catch (NumberFormatException e) {
      return -1;
    }
  }

  private static IOException hungUp() {
    return new EOFException("it closed the socket");
  }

  private static IOException notRollcall() {
    return new ProtocolException("it does not answer as a Rollcall server does");
  }
}
