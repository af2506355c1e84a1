package io.rollcall.internal.gateway.port;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.rollcall.internal.gateway.connections.Caller;
import io.rollcall.internal.gateway.port.Endpoint.Reply;
import io.rollcall.internal.gateway.security.Credentials;
import io.rollcall.internal.gateway.security.Login;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves the HTTP requests of one socket, one at a time, on threads that may block. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the socket.
final class HttpFront extends ChannelInboundHandlerAdapter implements Caller.Line {
  private static final String DRIVER_PATH = "/rollcall/v1/client";
  private static final String HEALTH_PATH = "/health";

  private static final long PATIENCE_SECONDS = 600;
  private static final long BRIEF_PATIENCE_SECONDS = 2;

  private final Routes routes;
  private final WebGuard guard;
  private final boolean lacksTls;
  private final Executor workers;
  private final AtomicLong requests = new AtomicLong();
  private volatile boolean open = true;
  private @Nullable Cancellation inFlight;

  HttpFront(Routes routes, WebGuard guard, boolean lacksTls, Executor workers) {
    this.lacksTls = lacksTls;
    this.routes = routes;
    this.guard = guard;
    this.workers = workers;
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public long requests() {
    return requests.get();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (inFlight != null) {
      // No client of ours pipelines, and replies that nobody reads would pile up.
      context.close();
      return;
    }
    requests.incrementAndGet();
    Cancellation hungUp = new Cancellation();
    inFlight = hungUp;
    if (message instanceof RequestReader.Request request) {
      route(context, request, new Caller(hungUp, this, credentials(context, request.head())));
    } else {
      write(context, Reply.text(400, "The request is not valid HTTP."), false);
    }
  }

  private void route(ChannelHandlerContext context, RequestReader.Request request, Caller caller) {
    HttpRequest head = request.head();
    boolean keepAlive = HttpUtil.isKeepAlive(head) && head.protocolVersion().isKeepAliveDefault();
    String path = head.uri().split("\\?", 2)[0];
    boolean post = head.method().equals(HttpMethod.POST);
    boolean health = !post && path.equals(HEALTH_PATH);
    Endpoint endpoint =
        path.equals(DRIVER_PATH)
            ? routes.driver()
            : routes.console().getOrDefault(path, routes.avatica());
    Optional<String> objection = guard.objection(head, !post || routes.console().containsKey(path));
    if (objection.isPresent()) {
      write(context, Reply.text(403, objection.get()), false);
    } else if (lacksTls && !health) {
      write(context, Reply.text(403, "This server takes TLS only; use https, or tls=true."), false);
    } else if (post && request.refusal() != null) {
      write(context, endpoint.refuse(request.body(), request.refusal()), keepAlive);
    } else if (post) {
      workers.execute(
          () -> serve(context, () -> endpoint.answer(request.body(), caller), keepAlive));
    } else if (!head.method().equals(HttpMethod.GET) && !head.method().equals(HttpMethod.HEAD)) {
      write(context, Reply.text(405, "Rollcall takes GET, HEAD and POST."), keepAlive);
    } else if (health) {
      write(
          context,
          routes.trouble().get().map(why -> Reply.text(503, why)).orElse(Reply.text(200, "ok")),
          keepAlive);
    } else {
      workers.execute(() -> serve(context, () -> routes.pages().get(path, caller), keepAlive));
    }
  }

  private static Credentials credentials(ChannelHandlerContext context, HttpRequest head) {
    return new Credentials(
        ((InetSocketAddress) context.channel().remoteAddress()).getAddress(),
        Login.fromHeader(head.headers().get(HttpHeaderNames.AUTHORIZATION)),
        TicketCookie.in(head));
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    open = false;
    if (inFlight != null) {
      inFlight.cancel(ErrorCode.CANCELLED.error("The client stopped waiting for the statement."));
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }

  private void serve(ChannelHandlerContext context, Supplier<Reply> answer, boolean keepAlive) {
    try {
      Reply reply = answer.get();
      context.executor().execute(() -> write(context, reply, keepAlive));
    } catch (RejectedExecutionException ignored) {
      // The server is stopping, and has closed the socket.
    } catch (RuntimeException | Error e) {
      context.close();
      throw e;
    }
  }

  /** A client that does not take its reply loses its socket, when time or memory runs out. */
  private void holdUntilRead(ChannelHandlerContext context, ChannelFuture writing, int bytes) {
    MemoryBudget.Reservation memory = routes.budget().reserve("An unread reply");
    long patience = memory.tryResize(bytes) ? PATIENCE_SECONDS : BRIEF_PATIENCE_SECONDS;
    Future<?> deadline =
        context.executor().schedule(() -> context.close(), patience, TimeUnit.SECONDS);
    writing.addListener(
        written -> {
          memory.close();
          deadline.cancel(false);
        });
  }

  private void write(ChannelHandlerContext context, Reply reply, boolean keepAlive) {
    FullHttpResponse response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1,
            HttpResponseStatus.valueOf(reply.status()),
            Unpooled.wrappedBuffer(reply.body()));
    response.headers().set(HttpHeaderNames.CONTENT_TYPE, reply.contentType());
    reply.headers().forEach(response.headers()::set);
    HttpUtil.setContentLength(response, reply.body().length);
    HttpUtil.setKeepAlive(response, keepAlive);
    ChannelFuture writing = context.writeAndFlush(response);
    if (!writing.isDone() && reply.body().length > RequestBody.SMALL_BYTES) {
      holdUntilRead(context, writing, reply.body().length);
    }
    writing.addListener(
        written -> {
          inFlight = null;
          if (!keepAlive || !written.isSuccess()) {
            context.close();
          }
        });
  }
}
