package io.rollcall.internal.gateway.port;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.NetUtil;
import io.rollcall.internal.gateway.port.Endpoint.Reply;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves the HTTP requests of one socket, one at a time, on threads that may block. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the socket.
final class HttpFront extends SimpleChannelInboundHandler<FullHttpRequest> implements Caller.Line {
  private static final String DRIVER_PATH = "/rollcall/v1/client";
  private static final String HEALTH_PATH = "/health";

  private final Routes routes;
  private final WebGuard guard;
  private final Executor workers;
  private final AtomicLong requests = new AtomicLong();
  private volatile boolean open = true;
  private @Nullable Cancellation inFlight;

  HttpFront(Routes routes, WebGuard guard, Executor workers) {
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
  protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
    if (inFlight != null) {
      // No client of ours pipelines, and replies that nobody reads would pile up.
      context.close();
      return;
    }
    requests.incrementAndGet();
    Cancellation hungUp = new Cancellation();
    inFlight = hungUp;
    if (request.decoderResult().isFailure()) {
      write(context, Reply.text(400, "The request is not valid HTTP."), false);
      return;
    }
    boolean keepAlive =
        HttpUtil.isKeepAlive(request) && request.protocolVersion().isKeepAliveDefault();
    String path = request.uri().split("\\?", 2)[0];
    Caller caller = new Caller(hungUp, this);
    Optional<String> objection = guard.objection(request);
    if (objection.isPresent()) {
      write(context, Reply.text(403, objection.get()), false);
    } else if (request.method().equals(HttpMethod.POST)) {
      Endpoint endpoint = path.equals(DRIVER_PATH) ? routes.driver() : routes.avatica();
      byte[] body = ByteBufUtil.getBytes(request.content());
      workers.execute(() -> serve(context, () -> endpoint.answer(body, caller), keepAlive));
    } else if (!request.method().equals(HttpMethod.GET)
        && !request.method().equals(HttpMethod.HEAD)) {
      write(context, Reply.text(405, "Rollcall takes GET, HEAD and POST."), keepAlive);
    } else if (!routes.ready().getAsBoolean()) {
      write(context, Reply.text(503, "starting"), keepAlive);
    } else if (path.equals(HEALTH_PATH)) {
      write(context, Reply.text(200, "ok"), keepAlive);
    } else {
      String host =
          request
              .headers()
              .get(
                  HttpHeaderNames.HOST,
                  NetUtil.toSocketAddressString(
                      (InetSocketAddress) context.channel().localAddress()));
      workers.execute(
          () -> serve(context, () -> routes.pages().get(path, host, caller), keepAlive));
    }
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
    context
        .writeAndFlush(response)
        .addListener(
            written -> {
              inFlight = null;
              if (!keepAlive || !written.isSuccess()) {
                context.close();
              }
            });
  }
}
