package io.rollcall.tck.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Takes notices on loopback. */
final class Listener implements AutoCloseable {
  volatile int status = 200;

  private final HttpServer http;
  private final Map<String, List<JsonNode>> taken = new ConcurrentHashMap<>();
  private final AtomicInteger refused = new AtomicInteger();

  Listener() throws IOException {
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.createContext(
        "/",
        exchange -> {
          JsonNode body = new ObjectMapper().readTree(exchange.getRequestBody());
          if (status == 200) {
            at(exchange.getRequestURI().getPath()).add(body);
          } else {
            refused.incrementAndGet();
          }
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
        });
    http.start();
  }

  /** A section of the configuration, for a target that is named after its format. */
  String target(String format, String path) {
    return "[notify.%s]\nformat = '%1$s'\nurl = '%s'\n".formatted(format, url(path));
  }

  String url(String path) {
    return "http://127.0.0.1:" + http.getAddress().getPort() + path;
  }

  List<JsonNode> at(String path) {
    return taken.computeIfAbsent(path, unused -> new CopyOnWriteArrayList<>());
  }

  int refused() {
    return refused.get();
  }

  void reset() {
    status = 200;
    taken.clear();
    refused.set(0);
  }

  @Override
  public void close() {
    http.stop(0);
  }
}
