package io.rollcall.tck.jdbc;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/** Stands between a driver and the server, counts requests, and loses replies when told to. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final StringBuffer requests = new StringBuffer();
  private final AtomicBoolean loseReply = new AtomicBoolean();
  private volatile boolean frozen;

  Relay(int serverPort) throws IOException {
    threads.submit(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
            sockets.addAll(List.of(client, server));
            threads.submit(() -> pump(client, server, false));
            threads.submit(() -> pump(server, client, true));
          }
        });
  }

  String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  /** How often a text has gone towards the server. */
  int timesSent(String text) {
    return requests.toString().split(Pattern.quote(text), -1).length - 1;
  }

  /** The server's next reply is dropped, and its socket closed. */
  void loseNextReply() {
    loseReply.set(true);
  }

  boolean hasLostIt() {
    return !loseReply.get();
  }

  /** From now on no reply arrives, though the sockets stay open. */
  void freeze() {
    frozen = true;
  }

  /** As a proxy does to idle sockets. */
  void closeSockets() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    closeSockets();
    threads.shutdownNow();
  }

  private Void pump(Socket from, Socket to, boolean replies) throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[65_536];
      for (int count = from.getInputStream().read(buffer);
          count >= 0;
          count = from.getInputStream().read(buffer)) {
        if (!replies) {
          requests.append(new String(buffer, 0, count, US_ASCII));
        } else if (loseReply.compareAndSet(true, false)) {
          break;
        } else if (frozen) {
          continue;
        }
        to.getOutputStream().write(buffer, 0, count);
      }
    }
    return null;
  }
}
