package io.rollcall.internal.gateway.postgres;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a socket's bytes into messages, and answers the requests for encryption that come before
 * them. It passes on each {@link ClientMessage}, or one {@link RollcallException} and nothing more.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class MessageDecoder extends ByteToMessageDecoder {
  static final int SMALL_BYTES = 64 << 10;

  private static final int MAX_BYTES = 16 << 20;
  private static final int MAX_LOGIN_BYTES = 10_000;
  private static final int TLS_REQUEST = 80877103;
  private static final int GSS_REQUEST = 80877104;
  private static final String TYPES = "BCDEFHPQSXcdfp";
  private static final long PATIENCE_SECONDS = 15;

  private final @Nullable SslContext tls;
  private final MemoryBudget.Reservation memory;
  private final Set<Integer> answered = new HashSet<>();
  private volatile boolean stranger;
  private @Nullable Future<?> deadline;
  private boolean started;
  private boolean failed;

  MessageDecoder(@Nullable SslContext tls, MemoryBudget budget, boolean needsLogin) {
    this.tls = tls;
    memory = budget.reserve("Receiving the message");
    stranger = needsLogin;
  }

  /** From now on messages may be long. */
  void loggedIn() {
    stranger = false;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    try {
      if (!failed) {
        decodeOne(context, in, out);
      }
    } catch (RollcallException e) {
      failed = true;
      out.add(e);
    }
    if (failed) {
      in.skipBytes(in.readableBytes());
      memory.close();
    }
  }

  private void decodeOne(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    char type = started ? (char) in.getUnsignedByte(in.readerIndex()) : ClientMessage.FIRST;
    if (started && TYPES.indexOf(type) < 0) {
      throw ErrorCode.PROTOCOL_VIOLATION.error("There is no message of the type %d.", (int) type);
    }
    int header = (started ? 1 : 0) + Integer.BYTES;
    if (in.readableBytes() < header) {
      return;
    }
    long length = in.getUnsignedInt(in.readerIndex() + header - Integer.BYTES) - Integer.BYTES;
    if (length < (started ? 0 : Integer.BYTES)
        || ((stranger || !started) && length > MAX_LOGIN_BYTES)) {
      throw ErrorCode.PROTOCOL_VIOLATION.error(
          "A message cannot have the length %d here.", length + Integer.BYTES);
    }
    if (length > MAX_BYTES) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The message is larger than the limit of 16 MB; send fewer or smaller values at a time.");
    }
    if (in.readableBytes() < header + length) {
      memory.resize(in.readableBytes() > SMALL_BYTES ? 2L * in.readableBytes() : 0);
      return;
    }
    memory.close();
    int code = started ? 0 : in.getInt(in.readerIndex() + header);
    byte[] body = new byte[(int) length];
    in.skipBytes(header).readBytes(body);
    if ((code == TLS_REQUEST || code == GSS_REQUEST) && answered.add(code)) {
      answerEncryption(context, code, in);
    } else {
      started = true;
      out.add(new ClientMessage(type, body));
    }
  }

  private void answerEncryption(ChannelHandlerContext context, int code, ByteBuf in) {
    // Whoever sits between could otherwise slip clear text in ahead of the handshake.
    if (in.isReadable()) {
      throw ErrorCode.PROTOCOL_VIOLATION.error(
          "The client did not wait for the answer to its request for encryption.");
    }
    SslContext offered =
        code == TLS_REQUEST && context.pipeline().get(SslHandler.class) == null ? tls : null;
    context.writeAndFlush(Unpooled.buffer(1).writeByte(offered == null ? 'N' : 'S'));
    if (offered != null) {
      context.pipeline().addFirst(offered.newHandler(context.alloc()));
    }
  }

  /** A message that has begun must keep coming, unless it is we who have stopped reading. */
  @Override
  public void channelReadComplete(ChannelHandlerContext context) throws Exception {
    stopWaiting();
    if (actualReadableBytes() > 0) {
      deadline =
          context
              .executor()
              .scheduleWithFixedDelay(
                  () -> giveUp(context), PATIENCE_SECONDS, PATIENCE_SECONDS, TimeUnit.SECONDS);
    }
    super.channelReadComplete(context);
  }

  @Override
  protected void handlerRemoved0(ChannelHandlerContext context) {
    stopWaiting();
    memory.close();
  }

  private void giveUp(ChannelHandlerContext context) {
    if (!failed && context.channel().config().isAutoRead()) {
      failed = true;
      context.fireChannelRead(
          ErrorCode.PROTOCOL_VIOLATION.error(
              "The rest of a message did not come within %d s.", PATIENCE_SECONDS));
    }
  }

  private void stopWaiting() {
    if (deadline != null) {
      deadline.cancel(false);
      deadline = null;
    }
  }
}
