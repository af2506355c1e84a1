package io.rollcall.node.internal.link;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Trust;
import io.rollcall.internal.protocol.wire.NodeGoodbye;
import io.rollcall.internal.protocol.wire.NodeMessage;
import io.rollcall.internal.protocol.wire.NodePing;
import io.rollcall.internal.protocol.wire.NodePong;
import io.rollcall.internal.protocol.wire.ServerMessage;
import io.rollcall.internal.protocol.wire.TaskFailure;
import io.rollcall.internal.protocol.wire.TaskProgress;
import io.rollcall.internal.protocol.wire.TaskReceipt;
import io.rollcall.internal.protocol.wire.TaskResult;
import io.rollcall.internal.protocol.wire.TaskStart;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** One Join stream on a connection of its own, and its tasks. State is the socket thread's. */
final class JoinCall extends ClientCall.Listener<ServerMessage> {
  private static final long WATCH_INTERVAL_MS = 5000;

  /** Counted in checks rather than time, so that the host's own pause does not end the link. */
  private static final int SILENT_CHECKS_LIMIT = 6;

  private static final Set<Status.Code> REFUSALS =
      Set.of(Status.Code.UNAUTHENTICATED, Status.Code.INVALID_ARGUMENT);

  private final ManagedChannel channel;
  private final Links.Shared node;
  private final Ending ending;
  private final Runnable onWatch;
  private final ClientCall<NodeMessage, ServerMessage> call;
  private final Map<Long, FragmentTask> tasks = new ConcurrentHashMap<>();
  private @Nullable Future<?> watch;
  private @Nullable Runnable afterGoodbye;
  private long silenceLimitMs = WATCH_INTERVAL_MS * SILENT_CHECKS_LIMIT;
  private byte[] fingerprintKey = {};
  private int silentChecks;
  private Outcome outcome = Outcome.UNANSWERED;
  private boolean sendable = true;
  private boolean ended;

  /** Told once, when the stream is over. */
  interface Ending {
    void ended(Outcome outcome, String why);
  }

  /** How far a call got. */
  enum Outcome {
    UNANSWERED,
    REFUSED,
    WELCOMED
  }

  JoinCall(ManagedChannel channel, Links.Shared node, Ending ending, Runnable onWatch) {
    this.channel = channel;
    this.node = node;
    this.ending = ending;
    this.onWatch = onWatch;
    call = channel.newCall(NodeRpc.JOIN, CallOptions.DEFAULT.withExecutor(node::onLoop));
  }

  void start() {
    watch =
        node.loop()
            .scheduleWithFixedDelay(
                this::checkSilence, WATCH_INTERVAL_MS, WATCH_INTERVAL_MS, TimeUnit.MILLISECONDS);
    call.start(this, headers());
    call.request(Integer.MAX_VALUE);
    send(NodeMessage.newBuilder().setHello(node.identity().hello(node.tables().offer())).build());
  }

  void send(NodeMessage message) {
    if (sendable) {
      call.sendMessage(message);
    }
  }

  byte[] fingerprintKey() {
    return fingerprintKey;
  }

  boolean isWelcomed() {
    return outcome == Outcome.WELCOMED;
  }

  void sayGoodbye(Runnable heard) {
    afterGoodbye = heard;
    send(NodeMessage.newBuilder().setGoodbye(NodeGoodbye.getDefaultInstance()).build());
    sendable = false;
    call.halfClose();
  }

  /** Any thread may call this and the five methods after it. */
  Metadata headers() {
    return Channels.headers(node.access());
  }

  ClientCall<TaskResult, TaskReceipt> newDelivery() {
    return channel.newCall(NodeRpc.DELIVER, CallOptions.DEFAULT);
  }

  void reportResult(TaskResult whole) {
    node.onLoop(() -> send(NodeMessage.newBuilder().setResult(whole).build()));
  }

  void reportProgress(long task) {
    NodeMessage message =
        NodeMessage.newBuilder().setProgress(TaskProgress.newBuilder().setTask(task)).build();
    node.onLoop(() -> send(message));
  }

  void reportFailure(long task, RollcallException why) {
    NodeMessage message =
        NodeMessage.newBuilder()
            .setFailure(TaskFailure.newBuilder().setTask(task).setFailure(why.toWire()))
            .build();
    node.onLoop(() -> send(message));
  }

  void forget(long task) {
    tasks.remove(task);
  }

  @Override
  public void onMessage(ServerMessage message) {
    silentChecks = 0;
    call.request(1);
    switch (message.getKindCase()) {
      case WELCOME -> {
        outcome = Outcome.WELCOMED;
        fingerprintKey = message.getWelcome().getFingerprintKey().toByteArray();
        node.identity().welcomedAs(message.getWelcome().getId());
        silenceLimitMs = Math.max(silenceLimitMs, 15L * message.getWelcome().getPingIntervalMs());
      }
      case PING -> pong(message.getPing());
      case START -> startTask(message.getStart());
      case CANCEL -> withTask(message.getCancel().getTask(), FragmentTask::abandon);
      case READING -> withTask(message.getReading().getTask(), node.workers()::readerIsAlive);
      case KILL ->
          node.kills().answer(message.getKill(), answer -> node.onLoop(() -> send(answer)));
      case SERVERS -> node.announced().accept(message.getServers().getAddressesList());
      case KIND_NOT_SET -> {} // from a newer server
    }
  }

  @Override
  public void onClose(Status status, Metadata trailers) {
    Throwable cause = status.getCause();
    if (!isWelcomed()
        && (REFUSALS.contains(status.getCode()) || cause instanceof SSLHandshakeException)) {
      outcome = Outcome.REFUSED;
    }
    String why =
        cause == null
            ? status.getDescription()
            : node.access().tls() ? Trust.explain(cause) : cause.getMessage();
    end(why == null ? status.getCode().name() : why.lines().findFirst().orElse(""));
  }

  private void withTask(long id, Consumer<FragmentTask> action) {
    FragmentTask task = tasks.get(id);
    if (task != null) {
      action.accept(task);
    }
  }

  private void pong(NodePing ping) {
    NodePong.Builder pong =
        NodePong.newBuilder()
            .setSequence(ping.getSequence())
            .putAllEstimatedRows(node.tables().estimatedRows());
    send(NodeMessage.newBuilder().setPong(pong).build());
  }

  private void startTask(TaskStart start) {
    if (!sendable) {
      return;
    }
    FragmentTask task = null;
    try {
      task = new FragmentTask(start, this, node);
      tasks.put(start.getTask(), task);
      node.workers().submit(task);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      if (task != null) {
        task.abandon();
        task.release();
      }
      reportFailure(start.getTask(), RollcallException.of(e));
    }
  }

  private void checkSilence() {
    onWatch.run();
    if (++silentChecks * WATCH_INTERVAL_MS > silenceLimitMs) {
      end("the server does not answer");
    }
  }

  void end(String why) {
    if (ended) {
      return;
    }
    ended = true;
    sendable = false;
    if (watch != null) {
      watch.cancel(false);
    }
    tasks.values().forEach(FragmentTask::abandon);
    channel.shutdownNow();
    ending.ended(outcome, why);
    if (afterGoodbye != null) {
      afterGoodbye.run();
    }
  }
}
