package io.rollcall.tck.sources;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A port on loopback that passes bytes on to another, until it is frozen. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile boolean frozen;

  Relay(int target) throws IOException {
    threads.submit(
        () -> {
          while (true) {
            Socket near = listener.accept();
            Socket far = new Socket(InetAddress.getLoopbackAddress(), target);
            sockets.addAll(List.of(near, far));
            threads.submit(() -> pass(near, far));
            threads.submit(() -> pass(far, near));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  /** While frozen it still accepts connections, as a stopped process's kernel does. */
  void setFrozen(boolean value) {
    frozen = value;
  }

  private Void pass(Socket from, Socket to) throws IOException, InterruptedException {
    try (to) {
      byte[] buffer = new byte[8192];
      for (int n; (n = from.getInputStream().read(buffer)) >= 0; ) {
        while (frozen) {
          Thread.sleep(20);
        }
        to.getOutputStream().write(buffer, 0, n);
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
    threads.shutdownNow();
  }
}
