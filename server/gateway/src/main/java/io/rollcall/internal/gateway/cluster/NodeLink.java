package io.rollcall.internal.gateway.cluster;

import io.grpc.Grpc;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.Status;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.gateway.security.NodeGate;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.KillAnswer;
import io.rollcall.internal.protocol.wire.KillRequest;
import io.rollcall.internal.protocol.wire.NodeHello;
import io.rollcall.internal.protocol.wire.NodeMessage;
import io.rollcall.internal.protocol.wire.NodePing;
import io.rollcall.internal.protocol.wire.NodePong;
import io.rollcall.internal.protocol.wire.ServerMessage;
import io.rollcall.internal.protocol.wire.TaskCancel;
import io.rollcall.internal.protocol.wire.TaskStart;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The server's end of one Join stream. Thread-safe; it calls nobody while it holds its lock. */
final class NodeLink extends ServerCall.Listener<NodeMessage> {
  private static final int MAX_ID_LENGTH = 256;

  private final ServerCall<NodeMessage, ServerMessage> call;
  private final Roster roster;
  private final Predicate<String> allowedServices = NodeGate.allowedServices();
  private final Map<Long, NodeTask> tasks = new ConcurrentHashMap<>();
  private final Map<Long, CompletableFuture<Boolean>> probes = new ConcurrentHashMap<>();
  private final Map<Long, CompletableFuture<KillAnswer>> kills = new ConcurrentHashMap<>();
  private final AtomicBoolean active = new AtomicBoolean(true);
  private final AtomicLong lastKill = new AtomicLong();
  private final AtomicLong lastPing = new AtomicLong();
  private final AtomicInteger unansweredPings = new AtomicInteger();
  private volatile Offer offer = Offer.NONE;
  private volatile Instant lastHeard;
  private volatile @Nullable String endedBecause;
  private boolean greeted;

  private NodeLink(ServerCall<NodeMessage, ServerMessage> call, Roster roster) {
    this.call = call;
    this.roster = roster;
    lastHeard = roster.now();
  }

  static NodeLink accept(ServerCall<NodeMessage, ServerMessage> call, Roster roster) {
    call.sendHeaders(new Metadata());
    call.request(1);
    return new NodeLink(call, roster);
  }

  Offer offer() {
    return offer;
  }

  Instant lastHeard() {
    return lastHeard;
  }

  int unansweredPings() {
    return unansweredPings.get();
  }

  /** Whether the node's token covers that service. */
  boolean mayBe(String service) {
    return allowedServices.test(service);
  }

  /** The service that its offer names, if it may be that. */
  Optional<String> laterService() {
    return Optional.of(offer.service())
        .filter(name -> isName(name) && !name.equals(Member.SERVER_SERVICE) && mayBe(name));
  }

  boolean hasEnded() {
    return endedBecause != null;
  }

  String address() {
    return call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR)
            instanceof InetSocketAddress peer
        ? peer.getHostString() + ":" + peer.getPort()
        : "";
  }

  synchronized void send(ServerMessage message) {
    if (!hasEnded()) {
      call.sendMessage(message);
    }
  }

  /** Whether it has a task, or has had one or joined since the last call. */
  boolean takeActivity() {
    return active.getAndSet(false) || !tasks.isEmpty();
  }

  void ping() {
    unansweredPings.incrementAndGet();
    sendPing(lastPing.incrementAndGet());
  }

  /** Completes with true when the node answers a new ping, or with false when the link ends. */
  @SuppressWarnings("FutureReturnValueIgnored")
  CompletableFuture<Boolean> probe() {
    long sequence = lastPing.incrementAndGet();
    CompletableFuture<Boolean> answered = new CompletableFuture<>();
    probes.put(sequence, answered);
    answered.thenRun(() -> probes.remove(sequence));
    sendPing(sequence);
    if (hasEnded()) {
      answered.complete(false);
    }
    return answered;
  }

  /** Fails if the link ends first. The caller cancels it when it stops waiting. */
  @SuppressWarnings("FutureReturnValueIgnored")
  CompletableFuture<KillAnswer> kill(String statementId, String onlyOfUser) {
    long request = lastKill.incrementAndGet();
    CompletableFuture<KillAnswer> answer = new CompletableFuture<>();
    kills.put(request, answer);
    answer.whenComplete((given, failure) -> kills.remove(request));
    send(
        ServerMessage.newBuilder()
            .setKill(
                KillRequest.newBuilder()
                    .setRequest(request)
                    .setStatement(statementId)
                    .setOnlyOfUser(onlyOfUser))
            .build());
    failKillsIfEnded();
    return answer;
  }

  private void failKillsIfEnded() {
    String why = endedBecause;
    if (why != null) {
      kills
          .values()
          .forEach(kill -> kill.completeExceptionally(ErrorCode.NODE_FAILURE.error("%s", why)));
    }
  }

  void start(NodeTask task, TaskStart start) {
    active.set(true);
    tasks.put(start.getTask(), task);
    send(ServerMessage.newBuilder().setStart(start).build());
    String why = endedBecause;
    if (why != null) {
      task.broke(why);
    }
  }

  void forget(long id, boolean cancel) {
    if (tasks.remove(id) != null && cancel) {
      send(ServerMessage.newBuilder().setCancel(TaskCancel.newBuilder().setTask(id)).build());
    }
  }

  /** Ends the stream and fails its tasks. The reason is a sentence about the node. */
  void end(Status status, String why) {
    synchronized (this) {
      if (hasEnded()) {
        return;
      }
      endedBecause = why;
      call.close(status.withDescription(why), new Metadata());
    }
    roster.disconnected(this);
    tasks.values().forEach(task -> task.broke(why));
    probes.values().forEach(probe -> probe.complete(false));
    failKillsIfEnded();
  }

  @Override
  public void onMessage(NodeMessage message) {
    lastHeard = roster.now();
    try {
      if (greeted == message.hasHello()) {
        throw new IllegalArgumentException("A node must send one hello, as its first message.");
      }
      greeted = true;
      handle(message);
      call.request(1);
    } catch (IllegalArgumentException | RollcallException refused) {
      end(Status.INVALID_ARGUMENT, String.valueOf(refused.getMessage()));
    }
  }

  @Override
  public void onHalfClose() {
    end(Status.OK, "Its connection closed.");
  }

  @Override
  public void onCancel() {
    end(Status.CANCELLED, "Its connection closed.");
  }

  @Override
  public void onComplete() {
    onCancel();
  }

  private void handle(NodeMessage message) {
    switch (message.getKindCase()) {
      case HELLO -> {
        check(message.getHello());
        offer = Offer.fromWire(message.getHello().getOffer());
        if (!mayBe(message.getHello().getService()) && laterService().isEmpty()) {
          throw new IllegalArgumentException(
              "The node's token is not for the service " + message.getHello().getService() + ".");
        }
        roster.join(this, message.getHello());
      }
      case OFFER -> {
        offer = Offer.fromWire(message.getOffer());
        roster.heardFrom(this);
      }
      case PONG -> pong(message.getPong());
      case PROGRESS -> withTask(message.getProgress().getTask(), NodeTask::progressed);
      case RESULT ->
          withTask(message.getResult().getTask(), task -> task.receivedWhole(message.getResult()));
      case FAILURE ->
          withTask(
              message.getFailure().getTask(),
              task -> task.failed(RollcallException.fromWire(message.getFailure().getFailure())));
      case KILL_ANSWER -> {
        CompletableFuture<KillAnswer> kill = kills.get(message.getKillAnswer().getRequest());
        if (kill != null) {
          kill.complete(message.getKillAnswer());
        }
      }
      case GOODBYE -> {
        roster.saidGoodbye(this);
        end(Status.OK, "It left during the statement.");
      }
      case KIND_NOT_SET -> {} // from a newer node
    }
  }

  private static void check(NodeHello hello) {
    if (hello.getProtocolVersion() == 0) {
      throw new IllegalArgumentException("A hello needs a protocol version.");
    }
    for (String name :
        List.of(hello.getId(), hello.getService(), hello.getIncarnation(), hello.getProcess())) {
      if (!isName(name)) {
        throw new IllegalArgumentException(
            "A hello needs an id, a service, an incarnation and a process of 1 to "
                + MAX_ID_LENGTH
                + " characters.");
      }
    }
  }

  private static boolean isName(String text) {
    return !text.isBlank() && text.length() <= MAX_ID_LENGTH;
  }

  private void pong(NodePong pong) {
    unansweredPings.set(0);
    offer = offer.withEstimates(pong.getEstimatedRowsMap());
    roster.heardFrom(this);
    CompletableFuture<Boolean> probe = probes.get(pong.getSequence());
    if (probe != null) {
      probe.complete(true);
    }
  }

  private void withTask(long id, Consumer<NodeTask> action) {
    NodeTask task = tasks.get(id);
    if (task != null) {
      action.accept(task);
    }
  }

  private void sendPing(long sequence) {
    send(ServerMessage.newBuilder().setPing(NodePing.newBuilder().setSequence(sequence)).build());
  }
}
