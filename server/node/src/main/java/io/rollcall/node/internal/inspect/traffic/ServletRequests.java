package io.rollcall.node.internal.inspect.traffic;

import static io.rollcall.node.internal.inspect.traffic.Members.call;
import static io.rollcall.node.internal.inspect.traffic.Members.field;
import static io.rollcall.node.internal.inspect.traffic.Members.text;

import io.rollcall.node.internal.inspect.rewrite.Gaps;
import io.rollcall.node.internal.inspect.rewrite.Hook;
import io.rollcall.node.internal.inspect.rewrite.Probe;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The requests of Tomcat and Jetty. Each is seen where its server writes the access log, which is
 * once, and after an asynchronous request's end.
 */
final class ServletRequests {
  private static final String SPRING_ROUTE =
      "org.springframework.web.servlet.HandlerMapping.bestMatchingPattern";

  /** The route before an error page or a forward put its own in that place; empty for none. */
  private static final String FIRST_ROUTE = "io.rollcall.route";

  private static final String RECORDED = "io.rollcall.recorded";
  private static final List<String> FAILURES =
      List.of(
          "jakarta.servlet.error.exception",
          "javax.servlet.error.exception",
          "org.springframework.web.servlet.DispatcherServlet.EXCEPTION",
          "org.springframework.boot.web.servlet.error.DefaultErrorAttributes.ERROR");

  private final HttpRequests requests;

  ServletRequests(HttpRequests requests) {
    this.requests = requests;
  }

  List<Hook> hooks(Gaps gaps) {
    return List.of(
        Hook.named(
            "org.springframework.web.servlet.DispatcherServlet",
            "doService(",
            ServletRequests::keepFirstRoute,
            gaps),
        Hook.named("org.apache.catalina.core.StandardEngine", "logAccess(", this::tomcat, gaps),
        Hook.named("org.eclipse.jetty.server.HttpChannel", "onCompleted()", this::oldJetty, gaps),
        Hook.named(
            "org.eclipse.jetty.ee10.servlet.ServletChannel org.eclipse.jetty.ee11.servlet.ServletChannel",
            "onCompleted()",
            this::jettyServlet,
            gaps),
        Hook.named(
            """
            org.eclipse.jetty.server.internal.HttpChannelState
            org.eclipse.jetty.server.internal.HttpChannelState$HandlerInvoker
            """,
            "completeStream(",
            this::jettyHandler,
            gaps));
  }

  private static Probe.@Nullable Exit keepFirstRoute(Object servlet, Object[] arguments)
      throws ReflectiveOperationException {
    Object request = arguments[0];
    if (call(request, "getDispatcherType") instanceof Enum<?> dispatch
        && !dispatch.name().equals("REQUEST")
        && call(request, "getAttribute", FIRST_ROUTE) == null) {
      String route = text(call(request, "getAttribute", SPRING_ROUTE));
      if (route != null || dispatch.name().equals("ERROR")) {
        call(request, "setAttribute", FIRST_ROUTE, route == null ? "" : route);
      }
    }
    return null;
  }

  private Probe.@Nullable Exit tomcat(Object engine, Object[] arguments)
      throws ReflectiveOperationException {
    Object inner = field(arguments[0], "coyoteRequest");
    long nanos =
        field(inner, "startTimeNanos") instanceof Long began && began != -1
            ? System.nanoTime() - began
            : nanosSince(field(inner, "startTime"));
    return record(arguments[0], arguments[1], nanos);
  }

  /** Jetty 9 to 11. */
  private Probe.@Nullable Exit oldJetty(Object channel, Object[] unused)
      throws ReflectiveOperationException {
    Object request = call(channel, "getRequest");
    return record(request, call(channel, "getResponse"), nanosSince(call(request, "getTimeStamp")));
  }

  private Probe.@Nullable Exit jettyServlet(Object channel, Object[] unused)
      throws ReflectiveOperationException {
    Object request = call(channel, "getServletContextRequest");
    call(request, "setAttribute", RECORDED, true);
    return record(
        call(request, "getServletApiRequest"),
        call(channel, "getServletContextResponse"),
        nanosOfJetty(request));
  }

  /** Also what no servlet served. The method has moved between the two classes. */
  private Probe.@Nullable Exit jettyHandler(Object self, Object[] unused)
      throws ReflectiveOperationException {
    Object outer = field(self, "this$0");
    Object channel = outer == null ? self : outer;
    Object request = field(channel, "_request");
    return request == null || call(request, "getAttribute", RECORDED) != null
        ? null
        : record(request, field(channel, "_response"), nanosOfJetty(request));
  }

  private Probe.@Nullable Exit record(
      @Nullable Object request, @Nullable Object response, long nanos)
      throws ReflectiveOperationException {
    Object status = call(response, "getStatus");
    boolean failed = status instanceof Integer code && code >= 400;
    requests.ended(
        call(request, "getMethod"),
        routeOf(request),
        // Jetty leaves it unset where it is the default.
        Integer.valueOf(0).equals(status) ? 200 : status,
        nanos,
        failed ? failureOf(request) : null);
    return null;
  }

  private static @Nullable String routeOf(@Nullable Object request)
      throws ReflectiveOperationException {
    String route = text(call(request, "getAttribute", FIRST_ROUTE));
    if (route == null) {
      route = text(call(request, "getAttribute", SPRING_ROUTE));
    }
    if (route == null) {
      route = text(call(call(request, "getHttpServletMapping"), "getPattern"));
    }
    return route == null || route.isEmpty() ? null : route;
  }

  private static @Nullable String failureOf(@Nullable Object request)
      throws ReflectiveOperationException {
    for (String attribute : FAILURES) {
      if (call(request, "getAttribute", attribute) instanceof Throwable thrown) {
        String type = thrown.getClass().getName();
        boolean wraps = type.matches("(jakarta|javax|org\\.springframework)\\..*ServletException");
        Throwable cause = wraps ? thrown.getCause() : null;
        return cause == null ? type : cause.getClass().getName();
      }
    }
    return null;
  }

  private static long nanosOfJetty(@Nullable Object request) throws ReflectiveOperationException {
    return call(request, "getBeginNanoTime") instanceof Long began ? System.nanoTime() - began : 0;
  }

  private static long nanosSince(@Nullable Object epochMillis) {
    return epochMillis instanceof Long began && began > 0
        ? TimeUnit.MILLISECONDS.toNanos(Math.max(0, System.currentTimeMillis() - began))
        : 0;
  }
}
