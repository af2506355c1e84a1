package io.rollcall.internal.gateway.postgres;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.ssl.SslHandler;
import io.rollcall.internal.gateway.connections.Caller;
import io.rollcall.internal.gateway.connections.Failures;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Hands a socket's messages to a listener, one at a time, on a thread that may block. A socket that
 * has sent nothing holds no thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the socket.
final class ClientSocket extends ChannelInboundHandlerAdapter implements Caller.Line {
  private static final long LOGIN_SECONDS = 30;
  private static final long READER_PATIENCE_MINUTES = 10;
  private static final long LINGER_SECONDS = 2;

  /** What waits in the queue, beside its bytes. */
  private static final int MESSAGE_OVERHEAD = 128;

  /** A message becomes text, and that is respelled. */
  private static final int HEAP_PER_BYTE = 6;

  /** Takes the messages. What it throws ends the connection, as a fatal error. */
  interface Listener {
    void received(ClientMessage message);
  }

  final Replies replies = new Replies(this::write);

  private final Channel channel;
  private final MessageDecoder decoder;
  private final Executor workers;
  private final MemoryBudget.Reservation memory;
  private final InetAddress peer;
  private final Future<?> loginDeadline;
  private final Deque<Object> queue = new ArrayDeque<>();
  private volatile Listener listener = message -> {};
  private volatile boolean ended;
  private @Nullable ChannelFuture lastWrite;
  private long queuedBytes;
  private long messages;
  private boolean working;

  ClientSocket(Channel channel, MessageDecoder decoder, Executor workers, MemoryBudget budget) {
    this.channel = channel;
    this.decoder = decoder;
    this.workers = workers;
    memory = budget.reserve("Reading the message");
    peer = ((InetSocketAddress) channel.remoteAddress()).getAddress();
    loginDeadline =
        channel
            .eventLoop()
            .schedule(
                () ->
                    enqueue(
                        ErrorCode.PROTOCOL_VIOLATION.error(
                            "The client did not log in within %d s.", LOGIN_SECONDS)),
                LOGIN_SECONDS,
                TimeUnit.SECONDS);
  }

  void passTo(Listener next) {
    listener = next;
  }

  void loggedIn() {
    loginDeadline.cancel(false);
    decoder.loggedIn();
  }

  InetAddress peer() {
    return peer;
  }

  boolean isEncrypted() {
    return channel.pipeline().get(SslHandler.class) != null;
  }

  /** The action may block, and may run while the listener does. */
  void onClose(Runnable action) {
    channel.closeFuture().addListener(closed -> work(action));
  }

  /** Sends what has been said, and reads nothing more. */
  void close() {
    ended = true;
    replies.flush();
    // Closing at once, with bytes unread, could make the client lose the last message.
    channel
        .writeAndFlush(Unpooled.EMPTY_BUFFER)
        .addListener(
            written -> {
              if (channel instanceof DuplexChannel halves && !isEncrypted()) {
                halves.shutdownOutput();
              } else {
                channel.close();
              }
            });
    channel.config().setAutoRead(true);
    channel.eventLoop().schedule(() -> channel.close(), LINGER_SECONDS, TimeUnit.SECONDS);
  }

  @Override
  public boolean isOpen() {
    return channel.isActive();
  }

  @Override
  public synchronized long requests() {
    return messages;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    enqueue(message);
  }

  @Override
  public synchronized void channelInactive(ChannelHandlerContext context) {
    ended = true;
    loginDeadline.cancel(false);
    if (!working) {
      memory.close();
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }

  private synchronized void enqueue(Object message) {
    if (ended) {
      return;
    }
    messages++;
    try {
      count(sizeOf(message));
      queue.add(message);
    } catch (RollcallException noMemory) {
      queue.add(noMemory);
    }
    if (!working) {
      working = true;
      work(this::drain);
    }
  }

  private void work(Runnable action) {
    try {
      workers.execute(action);
    } catch (RejectedExecutionException stopping) {
      channel.close();
    }
  }

  private void drain() {
    for (Object next = take(0); next != null; next = take(sizeOf(next))) {
      try {
        if (next instanceof RollcallException fault) {
          throw fault;
        }
        listener.received((ClientMessage) next);
      } catch (RuntimeException | Error e) {
        replies.fatal(Failures.report(e));
        close();
      }
    }
  }

  private synchronized @Nullable Object take(long doneBytes) {
    count(-doneBytes);
    if (ended) {
      queue.clear();
      memory.close();
    }
    working = !queue.isEmpty();
    return queue.poll();
  }

  /** A client that sends faster than we work is held back. */
  private void count(long moreBytes) {
    long total = queuedBytes + moreBytes;
    memory.resize(Math.max(0, total - MessageDecoder.SMALL_BYTES) * HEAP_PER_BYTE);
    queuedBytes = total;
    channel
        .config()
        .setAutoRead(ended || total <= MessageDecoder.SMALL_BYTES || (queue.isEmpty() && !working));
  }

  private static long sizeOf(Object queued) {
    return queued instanceof ClientMessage message ? message.size() + MESSAGE_OVERHEAD : 0;
  }

  /** One write is under way while the next is made, so a client that does not read stops us. */
  private void write(ByteBuf bytes) {
    if (!ended
        && lastWrite != null
        && !lastWrite.awaitUninterruptibly(READER_PATIENCE_MINUTES, TimeUnit.MINUTES)) {
      channel.close();
    }
    lastWrite = channel.writeAndFlush(bytes);
  }
}
