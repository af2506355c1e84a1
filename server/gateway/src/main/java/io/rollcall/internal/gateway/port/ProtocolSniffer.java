package io.rollcall.internal.gateway.port;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslContext;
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
  private static final byte TLS_HANDSHAKE = 0x16;
  private static final long PATIENCE_SECONDS = 15;

  private final @Nullable SslContext tls;
  private final Consumer<Channel> toHttp;
  private final Consumer<Channel> toGrpc;
  private final Consumer<Channel> toPostgres;
  private @Nullable Future<?> deadline;
  private boolean decided;

  /** Given a context, a socket that opens with TLS is decrypted and then sniffed again. */
  ProtocolSniffer(
      @Nullable SslContext tls,
      Consumer<Channel> toHttp,
      Consumer<Channel> toGrpc,
      Consumer<Channel> toPostgres) {
    this.toPostgres = toPostgres;
    this.tls = tls;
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
    if (bytes.getByte(bytes.readerIndex()) == TLS_HANDSHAKE) {
      if (tls == null) {
        // Any words in clear tell a TLS client what is wrong.
        bytes.skipBytes(bytes.readableBytes());
        context
            .writeAndFlush(Unpooled.copiedBuffer("HTTP/1.1 400 No TLS here\r\n\r\n", US_ASCII))
            .addListener(ChannelFutureListener.CLOSE);
        return;
      }
      context
          .pipeline()
          .addLast(
              tls.newHandler(context.alloc()),
              new ProtocolSniffer(null, toHttp, toGrpc, toPostgres));
      context.pipeline().remove(this);
    } else if (bytes.getInt(bytes.readerIndex()) == HTTP2_PREFACE_START) {
      toGrpc.accept(context.channel());
    } else {
      // PostgreSQL's first message opens with its length, which is small.
      (bytes.getByte(bytes.readerIndex()) == 0 ? toPostgres : toHttp).accept(context.channel());
      context.pipeline().remove(this);
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }
}
