package io.rollcall.node.internal.inspect.traffic;

import io.rollcall.node.internal.inspect.rewrite.Gaps;
import io.rollcall.node.internal.inspect.rewrite.Hook;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.LogTable;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.TableLayout;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code jvm.http_requests}. */
public final class HttpRequests {
  private static final int MAX_METHOD_LENGTH = 20;
  private static final Map<String, String> UNSEEN =
      Map.of(
          "io.undertow.server.HttpServerExchange", "Undertow",
          "io.vertx.core.http.impl.HttpServerImpl", "Vert.x",
          "org.glassfish.grizzly.http.server.HttpServer", "Grizzly",
          "com.linecorp.armeria.server.HttpServerHandler", "Armeria",
          "io.micronaut.http.server.netty.NettyHttpServer", "Micronaut",
          "io.helidon.webserver.LoomServer", "Helidon",
          "io.ktor.server.netty.NettyApplicationEngine", "Ktor on Netty",
          "sun.net.httpserver.ServerImpl", "the JDK's HttpServer");

  private final Gaps gaps = new Gaps();
  private final LogTable log;

  private record Row(
      Instant time,
      @Nullable String method,
      @Nullable String route,
      @Nullable Integer status,
      double millis,
      @Nullable String exception) {}

  public HttpRequests(long bytes, Caveats caveats) {
    log = LogTable.within(layout(), bytes);
    log.warnWith(caveats.ofLog(gaps, UNSEEN));
  }

  public static TableLayout layout() {
    return new BuiltIn<>(Row.class)
        .column("time", Instant.class, Row::time, "When the request ended")
        .column("method", String.class, Row::method, "Its HTTP method")
        .column(
            "route",
            String.class,
            Row::route,
            "The template that it matched, such as /orders/{id}; NULL if there is none")
        .column("status", Integer.class, Row::status, "The response's status")
        .column("duration_ms", Double.class, Row::millis, "How long it took, to its very end")
        .column(
            "exception", String.class, Row::exception, "The class of the exception that failed it")
        .layout("jvm", "http_requests", "The newest requests that the application has served");
  }

  public NodeTable table() {
    return log;
  }

  public List<Hook> hooks() {
    return Stream.concat(
            new ServletRequests(this).hooks(gaps).stream(),
            new ReactiveRequests(this).hooks(gaps).stream())
        .toList();
  }

  void ended(
      @Nullable Object method,
      @Nullable String route,
      @Nullable Object status,
      long nanos,
      @Nullable String exception) {
    log.append(
        new Row(
            Instant.ofEpochMilli(System.currentTimeMillis()),
            // A client chooses it.
            method instanceof String name && name.length() <= MAX_METHOD_LENGTH ? name : null,
            route,
            status instanceof Integer code ? code : null,
            (double) nanos / 1e6,
            exception));
  }
}
