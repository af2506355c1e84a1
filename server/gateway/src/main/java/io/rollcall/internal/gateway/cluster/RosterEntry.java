package io.rollcall.internal.gateway.cluster;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.wire.Capability;
import io.rollcall.internal.protocol.wire.NodeHello;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One incarnation of a node. The roster's lock guards it. */
final class RosterEntry {
  static final TableSpec TABLE =
      new TableSpec(
          "cluster",
          "nodes",
          "The nodes that this server knows",
          List.of(
              new Column("node_id", DataType.VARCHAR, "The node's id"),
              new Column("node_service", DataType.VARCHAR, "The service that it is a copy of"),
              new Column("state", DataType.VARCHAR, "up, lost, left or gone"),
              new Column(
                  "last_seen",
                  DataType.TIMESTAMPTZ,
                  "When the server last heard from it; NULL if it only remembers the node"),
              new Column("joined_at", DataType.TIMESTAMPTZ, "When this start of it first joined"),
              new Column("address", DataType.VARCHAR, "Where it last connected from"),
              new Column(
                  "labels", DataType.VARCHAR, "Its labels, as name=value with ; between them"),
              new Column("table_count", DataType.INTEGER, "How many tables it offers")));

  enum State {
    UP,
    LOST,
    LEFT,
    GONE
  }

  final String id;
  final String incarnation;

  /** Usually one. A node may reach a server under two names, or rejoin before a break is seen. */
  final List<NodeLink> links = new ArrayList<>();

  /** Whether another server had it up, when the store was last read. */
  boolean isElsewhere;

  /** Whether it is gone, and answers still say so. */
  boolean isMissed;

  private String service;
  private final boolean agent;
  private final String process;
  private final Map<String, String> labels;
  private final Scheduler clock;
  private final Instant joinedAt;
  private List<Capability> capabilities = List.of();
  private int workers = 1;
  private Offer offer = Offer.NONE;
  private State state = State.UP;
  private long sinceNanos;
  private Instant since;
  private Instant lastSeen;
  private String address = "";
  private int tableCount;
  private boolean everJoined = true;
  private @Nullable Member member;

  RosterEntry(String id, NodeHello hello, Scheduler clock) {
    this.id = id;
    this.clock = clock;
    joinedAt = clock.instant();
    lastSeen = joinedAt;
    since = joinedAt;
    incarnation = hello.getIncarnation();
    service = hello.getService();
    process = hello.getProcess();
    agent = hello.getAgent();
    labels = Map.copyOf(hello.getLabelsMap());
  }

  /** A node that the store remembers, and that has not joined this server. */
  static RosterEntry remembered(NodeHello hello, Scheduler clock) {
    RosterEntry entry = new RosterEntry(hello.getId(), hello, clock);
    entry.offer(Offer.fromWire(hello.getOffer()));
    entry.become(State.LOST);
    entry.everJoined = false;
    return entry;
  }

  /** What a server needs to await the node without having met it. */
  NodeHello.Builder identity() {
    return NodeHello.newBuilder()
        .setId(id)
        .setIncarnation(incarnation)
        .setService(service)
        .setProcess(process)
        .setAgent(agent)
        .putAllLabels(labels);
  }

  Offer offer() {
    return offer;
  }

  /** Why it has no link, as a sentence. */
  String absence() {
    if (isElsewhere) {
      return "It is lost to this server, though another still lists it as up.";
    }
    return (everJoined
            ? "It is lost, and was last seen at " + lastSeen().truncatedTo(ChronoUnit.SECONDS)
            : "It is lost: it has not joined since this server started")
        + " (FORGET NODE stops awaiting it).";
  }

  State state() {
    return state;
  }

  boolean isAwaited() {
    return state == State.UP || state == State.LOST;
  }

  boolean hasLasted(Duration time) {
    return clock.nanoTime() - sinceNanos >= time.toNanos();
  }

  void become(State next) {
    state = next;
    sinceNanos = clock.nanoTime();
    since = clock.instant();
    isMissed = false;
    member = null;
    if (!isAwaited()) {
      // A day of short-lived nodes should not fill the server.
      offer = offer.withEstimates(Map.of());
      capabilities = List.of();
    }
  }

  /** For a node that another server, or an earlier start of this one, saw go. */
  void backdate(Instant to) {
    sinceNanos -= Duration.between(to, since).toNanos();
    since = to;
  }

  Instant since() {
    return since;
  }

  boolean hasJoined() {
    return everJoined;
  }

  Cluster.Departure departure() {
    // A node that vanished took its rows when it was last heard from, not when the wait ended.
    return new Cluster.Departure(
        member(),
        everJoined && state == State.GONE ? lastSeen : since,
        state == State.LEFT,
        isMissed);
  }

  /** Returns whether that is news. */
  boolean takeServiceOf(NodeLink link) {
    String before = service;
    service = link.laterService().orElse(service);
    member = service.equals(before) ? member : null;
    return !service.equals(before);
  }

  void attach(NodeLink link, NodeHello hello) {
    links.add(link);
    takeServiceOf(link);
    everJoined = true;
    address = link.address();
    capabilities = List.copyOf(hello.getCapabilitiesList());
    workers = Math.max(1, hello.getWorkers());
    offer(link.offer());
    become(State.UP);
  }

  void detach(NodeLink link) {
    lastSeen = lastSeen();
    links.remove(link);
  }

  /** Returns whether anything changed. */
  boolean offer(Offer next) {
    if (next.equals(offer)) {
      return false;
    }
    offer = next;
    tableCount = next.tables().size();
    member = null;
    return true;
  }

  Member member() {
    if (member == null) {
      member =
          new Member(
              id,
              service,
              process,
              state == State.UP,
              agent,
              labels,
              capabilities,
              workers,
              offer.tables(),
              offer.withheld(),
              offer.estimatedRows());
    }
    return member;
  }

  Instant lastSeen() {
    return Stream.concat(Stream.of(lastSeen), links.stream().map(NodeLink::lastHeard))
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }

  List<@Nullable Object> row() {
    StringJoiner labelText = new StringJoiner(";");
    new TreeMap<>(labels).forEach((name, value) -> labelText.add(name + "=" + value));
    return Arrays.asList(
        id,
        service,
        state.name().toLowerCase(Locale.ROOT),
        everJoined ? lastSeen() : null,
        everJoined ? joinedAt : null,
        everJoined ? address : null,
        labelText.toString(),
        tableCount);
  }
}
