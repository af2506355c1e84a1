package io.rollcall.tck.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Asks one route on loopback as fast as it answers, at little cost of its own. */
final class HttpLoad {
  private static final int CLIENTS = 4;

  private HttpLoad() {}

  /** The requests that were answered in that time. The route must give a short JSON number. */
  static long run(int port, String path, Duration time) {
    long end = System.nanoTime() + time.toNanos();
    List<CompletableFuture<Long>> clients =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> ask(port, path, end), task -> new Thread(task).start()))
            .limit(CLIENTS)
            .toList();
    return clients.stream().mapToLong(CompletableFuture::join).sum();
  }

  private static long ask(int port, String path, long end) {
    byte[] request = ("GET " + path + " HTTP/1.1\r\nHost: shop\r\n\r\n").getBytes(US_ASCII);
    byte[] buffer = new byte[4096];
    long answered = 0;
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout(60_000);
      for (; System.nanoTime() - end < 0; answered++) {
        socket.getOutputStream().write(request);
        String response = "";
        while (!response.endsWith("\r\n0\r\n\r\n")) {
          int count = socket.getInputStream().read(buffer);
          response += count < 0 ? "" : new String(buffer, 0, count, US_ASCII);
          if (count < 0 || !response.startsWith("HTTP/1.1 200")) {
            throw new IOException("The route answered: " + response);
          }
        }
      }
      return answered;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
