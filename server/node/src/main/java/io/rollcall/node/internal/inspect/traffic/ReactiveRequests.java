package io.rollcall.node.internal.inspect.traffic;

import static io.rollcall.node.internal.inspect.traffic.Members.call;
import static io.rollcall.node.internal.inspect.traffic.Members.text;

import com.google.common.collect.MapMaker;
import io.rollcall.node.internal.inspect.rewrite.Gaps;
import io.rollcall.node.internal.inspect.rewrite.Hook;
import io.rollcall.node.internal.inspect.rewrite.Probe;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The requests of Spring's WebFlux on Netty, each of which may pass through many threads. */
final class ReactiveRequests {
  private static final String ROUTE =
      "org.springframework.web.reactive.HandlerMapping.bestMatchingPattern";
  private static final int MAX_DECORATORS = 16;

  private final HttpRequests requests;

  /** By Reactor's own object for a request and its response. */
  private final Map<Object, Begun> begun = new MapMaker().weakKeys().concurrencyLevel(16).makeMap();

  private static final class Begun {
    final long nanos = System.nanoTime();
    volatile @Nullable String route;
    volatile @Nullable String exception;
  }

  ReactiveRequests(HttpRequests requests) {
    this.requests = requests;
  }

  List<Hook> hooks(Gaps gaps) {
    return List.of(
        Hook.named(
            "org.springframework.http.server.reactive.ReactorHttpHandlerAdapter",
            "apply(",
            this::begin,
            gaps),
        Hook.named(
            "org.springframework.web.reactive.DispatcherHandler",
            "handleRequestWith( invokeHandler(",
            this::routed,
            gaps),
        Hook.named(
            """
            org.springframework.boot.autoconfigure.web.reactive.error.AbstractErrorWebExceptionHandler
            org.springframework.boot.webflux.autoconfigure.error.AbstractErrorWebExceptionHandler
            org.springframework.web.server.handler.ResponseStatusExceptionHandler
            """,
            "handle(",
            this::failed,
            gaps),
        Hook.named("reactor.netty.channel.ChannelOperations", "terminate()", this::end, gaps));
  }

  private Probe.@Nullable Exit begin(Object adapter, Object[] arguments) {
    begun.put(arguments[0], new Begun());
    return null;
  }

  private Probe.@Nullable Exit routed(Object dispatcher, Object[] arguments)
      throws ReflectiveOperationException {
    Begun request = begunOf(arguments[0]);
    if (request != null) {
      request.route = text(call(call(arguments[0], "getAttribute", ROUTE), "getPatternString"));
    }
    return null;
  }

  private Probe.@Nullable Exit failed(Object handler, Object[] arguments)
      throws ReflectiveOperationException {
    Begun request = begunOf(arguments[0]);
    if (request != null && request.exception == null) {
      request.exception = arguments[1].getClass().getName();
    }
    return null;
  }

  private Probe.@Nullable Exit end(Object operations, Object[] unused)
      throws ReflectiveOperationException {
    Begun request = begun.remove(operations);
    if (request != null) {
      // A client that left got no status, though the response has its default.
      boolean answered = !Boolean.FALSE.equals(call(operations, "hasSentHeaders"));
      requests.ended(
          call(call(operations, "method"), "name"),
          request.route,
          answered ? call(call(operations, "status"), "code") : null,
          System.nanoTime() - request.nanos,
          request.exception);
    }
    return null;
  }

  /** By the response, since filters often put a copy in the request's place. */
  private @Nullable Begun begunOf(Object exchange) throws ReflectiveOperationException {
    Object response = call(exchange, "getResponse");
    for (int i = 0; i < MAX_DECORATORS && call(response, "getDelegate") != null; i++) {
      response = call(response, "getDelegate");
    }
    Object operations = call(response, "getNativeResponse");
    return operations == null ? null : begun.get(operations);
  }
}
