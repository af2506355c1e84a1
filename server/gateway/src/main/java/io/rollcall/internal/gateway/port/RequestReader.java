package io.rollcall.internal.gateway.port;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the pieces of each request. One that is too large is passed on at once, to be refused in
 * its own protocol, and its rest is read and dropped, since a client reads no reply before it has
 * sent all.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class RequestReader extends SimpleChannelInboundHandler<HttpObject> {
  private static final long PATIENCE_SECONDS = 120;

  /**
   * A request.
   *
   * @param body only its start, if there is a refusal
   */
  @SuppressWarnings("ArrayRecordComponent") // Requests are never compared.
  record Request(HttpRequest head, byte[] body, @Nullable RollcallException refusal) {}

  private final MemoryBudget budget;
  private @Nullable HttpRequest head;
  private @Nullable RequestBody body;
  private @Nullable Future<?> deadline;

  RequestReader(MemoryBudget budget) {
    this.budget = budget;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
    if (part.decoderResult().isFailure()) {
      drop();
      context.fireChannelRead(part.decoderResult());
      return;
    }
    if (part instanceof HttpRequest request) {
      head = request;
      body = new RequestBody(HttpUtil.getContentLength(request, -1L), budget);
    }
    if (part instanceof HttpContent content && head != null && body != null) {
      add(context, head, body, content);
    }
  }

  private void add(
      ChannelHandlerContext context, HttpRequest of, RequestBody into, HttpContent content) {
    Request request;
    try {
      into.add(content.content());
      if (!(content instanceof LastHttpContent)) {
        return;
      }
      request = new Request(of, into.whole(), null);
    } catch (RollcallException e) {
      request = new Request(of, into.start(), e);
    }
    drop();
    context.fireChannelRead(request);
  }

  /** Most requests come whole in one read, and need no timer. */
  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    if (body != null && deadline == null) {
      deadline =
          context.executor().schedule(() -> context.close(), PATIENCE_SECONDS, TimeUnit.SECONDS);
    }
    context.fireChannelReadComplete();
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    drop();
    context.fireChannelInactive();
  }

  private void drop() {
    if (body != null) {
      body.close();
    }
    if (deadline != null) {
      deadline.cancel(false);
    }
    head = null;
    body = null;
    deadline = null;
  }
}
