package io.rollcall.internal.gateway.port;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds a new socket's first bytes until they show its protocol. Removing it from the pipeline
 * passes them on.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class ProtocolSniffer extends ByteToMessageDecoder {
  private static final int HTTP2_PREFACE_START = 0x50524920; // "PRI "
  private static final long PATIENCE_SECONDS = 60;

  private final Consumer<Channel> toHttp;
  private final Consumer<Channel> toGrpc;
  private @Nullable Future<?> deadline;
  private boolean decided;

  ProtocolSniffer(Consumer<Channel> toHttp, Consumer<Channel> toGrpc) {
    this.toHttp = toHttp;
    this.toGrpc = toGrpc;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    deadline =
        context.executor().schedule(() -> context.close(), PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext context) {
    if (deadline != null) {
      deadline.cancel(false);
    }
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf bytes, List<Object> unused) {
    if (decided || bytes.readableBytes() < Integer.BYTES) {
      return;
    }
    decided = true;
    if (bytes.getInt(bytes.readerIndex()) == HTTP2_PREFACE_START) {
      toGrpc.accept(context.channel());
    } else {
      toHttp.accept(context.channel());
      context.pipeline().remove(this);
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }
}
