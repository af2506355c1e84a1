package io.rollcall.internal.gateway.cluster;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.gateway.cluster.RosterEntry.State;
import io.rollcall.internal.gateway.security.RandomBytes;
import io.rollcall.internal.protocol.wire.NodeHello;
import io.rollcall.internal.protocol.wire.NodeWelcome;
import io.rollcall.internal.protocol.wire.ServerList;
import io.rollcall.internal.protocol.wire.ServerMessage;
import io.rollcall.node.internal.link.NodeRpc;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Who is there, under which id, and in what state. Thread-safe. */
final class Roster {
  private static final Logger LOG = LoggerFactory.getLogger(Roster.class);
  private static final int SUFFIX_LENGTH = 6;
  private static final int MAX_DEPARTURES = 10_000;

  /**
   * Pings are all that an idle host pays, so one that answers is pinged only in every so many
   * rounds.
   */
  private static final int IDLE_ROUNDS = 5;

  private final String serverId;
  private final ByteString fingerprintKey = ByteString.copyFrom(RandomBytes.of(32));
  private final Timing timing;
  private final Scheduler clock;
  private final Scheduler realTime;
  private final Map<String, RosterEntry> byId = new TreeMap<>();
  private final Map<NodeLink, RosterEntry> byLink = new HashMap<>();

  /** The latest first. Some have lost their ids to later starts. */
  private final Deque<RosterEntry> departed = new ArrayDeque<>();

  private final List<Consumer<NodeEvent>> eventListeners = new ArrayList<>();
  private volatile @Nullable List<Member> members;
  private volatile @Nullable List<Cluster.Departure> departures;
  private List<String> servers = List.of();
  private Runnable listener = () -> {};
  private final AtomicLong roundsWithAServer = new AtomicLong();
  private long rounds;
  private boolean closed;
  private boolean ready;

  /** A node as it stands at one moment. The hello holds neither tables nor capabilities. */
  record Standing(NodeHello hello, State state, Instant since, boolean missed, Offer offer) {}

  Roster(String serverId, Timing timing, Scheduler clock, Scheduler realTime) {
    this.serverId = serverId;
    this.timing = timing;
    this.clock = clock;
    this.realTime = realTime;
  }

  Instant now() {
    return clock.instant();
  }

  /** The same list for as long as nothing changes. */
  List<Member> members() {
    List<Member> known = members;
    return known == null ? listMembers() : known;
  }

  List<Cluster.Departure> departures() {
    List<Cluster.Departure> known = departures;
    return known == null ? listDepartures() : known;
  }

  synchronized boolean isMissed(String id) {
    RosterEntry entry = byId.get(id);
    return entry != null && (entry.state() == State.LOST || entry.isMissed);
  }

  synchronized void onEvent(Consumer<NodeEvent> action) {
    eventListeners.add(action);
  }

  /** Begins the wait for the remembered nodes: however long the start took, it was not theirs. */
  synchronized void becomeReady() {
    ready = true;
    byId.values().stream()
        .filter(entry -> entry.state() == State.LOST && !entry.hasJoined())
        .forEach(entry -> entry.become(State.LOST));
  }

  /** How often the roll has been called while a server was among the nodes that answer. */
  long roundsWithAServer() {
    return roundsWithAServer.get();
  }

  synchronized List<List<@Nullable Object>> rows() {
    return byId.values().stream().map(RosterEntry::row).toList();
  }

  /** The link on which a node answers, or null if it does not. */
  synchronized @Nullable NodeLink linkTo(String id) {
    RosterEntry entry = byId.get(id);
    return entry == null || entry.state() != State.UP ? null : liveliest(entry);
  }

  /** Why a node has no link, as a sentence. */
  synchronized String absence(String id) {
    RosterEntry entry = byId.get(id);
    if (entry == null || entry.state() == State.LEFT) {
      return "It has left.";
    }
    return entry.absence();
  }

  synchronized boolean await(Predicate<Member> wanted, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    try {
      while (members().stream().noneMatch(wanted)) {
        if (deadline - System.nanoTime() <= 0) {
          return false;
        }
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  synchronized void join(NodeLink link, NodeHello hello) {
    String suffixed = suffixed(hello);
    RosterEntry earlier = byId.get(suffixed);
    // Its welcome may have been lost. Under two ids its rows would count twice.
    boolean known = earlier != null && earlier.incarnation.equals(hello.getIncarnation());
    claim(known ? suffixed : hello.getId(), link, hello);
  }

  /** The link has a new offer, or has answered a ping. */
  synchronized void heardFrom(NodeLink link) {
    RosterEntry entry = byLink.get(link);
    if (entry == null) {
      return;
    }
    boolean sameTables = entry.offer().tables().equals(link.offer().tables());
    if (entry.offer(link.offer())) {
      members = null;
    }
    if (entry.takeServiceOf(link) || !sameTables) {
      changed();
    }
    if (entry.state() == State.LOST) {
      move(entry, State.UP, "It answers again.");
    }
  }

  synchronized void saidGoodbye(NodeLink link) {
    RosterEntry entry = byLink.get(link);
    if (entry != null) {
      dismiss(entry, State.LEFT, "It left during the statement.");
    }
  }

  synchronized void disconnected(NodeLink link) {
    RosterEntry entry = byLink.remove(link);
    if (entry != null) {
      entry.detach(link);
      if (entry.links.isEmpty()) {
        move(entry, State.LOST, "Its link broke.");
      }
    }
  }

  /** Pings everyone, and moves on those whose time is up. */
  synchronized void callRoll() {
    rounds++;
    if (members().stream()
        .anyMatch(node -> node.up() && node.service().equals(Member.SERVER_SERVICE))) {
      roundsWithAServer.incrementAndGet();
    }
    for (RosterEntry entry : List.copyOf(byId.values())) {
      if (entry.state() == State.UP) {
        checkSilence(entry);
      } else if (entry.state() == State.LOST) {
        if (!entry.isElsewhere
            && (ready || entry.hasJoined())
            && entry.hasLasted(
                entry.links.isEmpty() ? timing.awaitClosed() : timing.awaitSilent())) {
          dismiss(entry, State.GONE, "It stayed away, and is no longer awaited.");
          entry.isMissed = true;
        }
      } else if (entry.hasLasted(timing.listDeparted())) {
        byId.remove(entry.id);
      } else if (entry.isMissed && entry.hasLasted(timing.missGone())) {
        entry.isMissed = false;
        changed();
      }
    }
    while (departed.size() > MAX_DEPARTURES
        || (!departed.isEmpty() && departed.getLast().hasLasted(timing.listDeparted()))) {
      departed.removeLast();
      departures = null;
    }
  }

  /** Sets what runs, under the lock, when a node's state or tables change. */
  synchronized void onChange(Runnable action) {
    listener = action;
  }

  synchronized List<Standing> standings() {
    return byId.values().stream()
        .map(
            entry ->
                new Standing(
                    entry.identity().build(),
                    entry.state(),
                    entry.since(),
                    entry.isMissed,
                    entry.offer()))
        .toList();
  }

  /** Awaits a node that the store lists, unless some start of it has a link to this server. */
  synchronized void remember(NodeHello hello) {
    RosterEntry known = byId.get(hello.getId());
    boolean same = known != null && known.incarnation.equals(hello.getIncarnation());
    if (known != null && (!known.links.isEmpty() || (same && known.state() == State.LEFT))) {
      return;
    }
    if (known != null && same && known.state() == State.LOST) {
      known.offer(Offer.fromWire(hello.getOffer()));
    } else {
      replace(RosterEntry.remembered(hello, clock));
    }
    members = null;
  }

  /** Misses a node that the store lists as gone, unless this server knows better. */
  synchronized void rememberGone(NodeHello hello, Instant since) {
    RosterEntry known = byId.get(hello.getId());
    if (known != null && known.state() != State.LOST) {
      return;
    }
    if (known == null) {
      known = RosterEntry.remembered(hello, clock);
      replace(known);
      known.become(State.GONE);
      departed.addFirst(known);
    } else if (known.incarnation.equals(hello.getIncarnation())) {
      dismiss(known, State.GONE, "Another server no longer awaits it.");
    } else {
      return;
    }
    known.backdate(since);
    known.isMissed = !known.hasLasted(timing.missGone());
    changed();
  }

  /** Gives the entry its id. Whoever had that is no longer missed. */
  private void replace(RosterEntry entry) {
    RosterEntry earlier = byId.put(entry.id, entry);
    if (earlier != null) {
      earlier.isMissed = false;
    }
    departed.removeIf(old -> old.id.equals(entry.id) && old.incarnation.equals(entry.incarnation));
    departures = null;
  }

  /** The lost nodes among these do not time out. */
  synchronized void markElsewhere(Set<String> ids) {
    byId.values().forEach(entry -> entry.isElsewhere = ids.contains(entry.id));
  }

  /**
   * Stops awaiting a lost node, or missing a gone one. Gives the state that it had, or null if it
   * is unknown.
   */
  synchronized @Nullable State forget(String id) {
    RosterEntry entry = byId.get(id);
    State state = entry == null ? null : entry.state();
    if (entry != null && state == State.LOST) {
      dismiss(entry, State.GONE, "It was forgotten.");
    } else if (entry != null && entry.isMissed) {
      entry.isMissed = false;
      changed();
    }
    return state;
  }

  /** Tells every node, now and when it joins, where the servers are. */
  synchronized void announce(List<String> addresses) {
    if (!addresses.equals(servers)) {
      servers = List.copyOf(addresses);
      byLink.keySet().forEach(link -> link.send(serverList()));
    }
  }

  synchronized List<String> servers() {
    return servers;
  }

  private ServerMessage serverList() {
    return ServerMessage.newBuilder()
        .setServers(ServerList.newBuilder().addAllAddresses(servers))
        .build();
  }

  synchronized void close() {
    closed = true;
    List.copyOf(byLink.keySet())
        .forEach(link -> link.end(Status.UNAVAILABLE, "The server is stopping."));
  }

  /** Silence is counted in pings, so that a pause of the server itself loses nobody. */
  private void checkSilence(RosterEntry entry) {
    List<NodeLink> silent =
        entry.links.stream()
            .filter(link -> link.unansweredPings() >= timing.silentPings())
            .toList();
    if (silent.size() == entry.links.size()) {
      // The links stay open: the node is up again as soon as it answers the pings that it has.
      move(entry, State.LOST, "It does not answer pings.");
      return;
    }
    silent.forEach(link -> link.end(Status.UNAVAILABLE, "It fell silent."));
    for (NodeLink link : List.copyOf(entry.links)) {
      if (link.takeActivity() || link.unansweredPings() > 0 || rounds % IDLE_ROUNDS == 0) {
        link.ping();
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private synchronized void claim(String id, NodeLink link, NodeHello hello) {
    if (closed) {
      link.end(Status.UNAVAILABLE, "The server is stopping.");
      return;
    }
    RosterEntry holder = byId.get(id);
    if (holder != null && holder.isAwaited() && !link.mayBe(holder.member().service())) {
      // It would hide the absence of a node of another service.
      settle(holder, true, link, hello);
      return;
    }
    NodeLink rival = linkTo(id);
    if (holder == null || rival == null || holder.incarnation.equals(hello.getIncarnation())) {
      admit(id, link, hello);
      return;
    }
    rival
        .probe()
        .completeOnTimeout(false, timing.probe().toMillis(), TimeUnit.MILLISECONDS)
        .thenAccept(
            answered -> realTime.after(Duration.ZERO, () -> settle(holder, answered, link, hello)));
  }

  private synchronized void settle(
      RosterEntry holder, boolean answered, NodeLink link, NodeHello hello) {
    if (!holder.equals(byId.get(holder.id))) {
      // Another newcomer was quicker, and must be asked in its turn.
      claim(holder.id, link, hello);
    } else if (!answered) {
      admit(holder.id, link, hello);
    } else if (holder.id.equals(hello.getId())) {
      LOG.warn("The id {} is taken, so a node joins as {}.", holder.id, suffixed(hello));
      claim(suffixed(hello), link, hello);
    } else {
      link.end(Status.ALREADY_EXISTS, "The id " + holder.id + " is taken.");
    }
  }

  private void admit(String id, NodeLink link, NodeHello hello) {
    if (link.hasEnded()) {
      return;
    }
    RosterEntry entry = byId.get(id);
    if (entry == null || !entry.incarnation.equals(hello.getIncarnation())) {
      if (entry != null && entry.isAwaited()) {
        dismiss(entry, State.GONE, "It did not answer, and a new start took over its id.");
      }
      entry = new RosterEntry(id, hello, clock);
      replace(entry);
    } else if (!entry.isAwaited()) {
      departed.remove(entry);
    }
    boolean news = entry.links.isEmpty() || entry.state() != State.UP;
    if (entry.state() == State.LOST || entry.state() == State.GONE) {
      LOG.info("Node {} is up. It has joined.", id);
    }
    entry.attach(link, hello);
    byLink.put(link, entry);
    if (news) {
      tell(entry);
    }
    link.send(
        ServerMessage.newBuilder()
            .setWelcome(
                NodeWelcome.newBuilder()
                    .setProtocolVersion(NodeRpc.PROTOCOL_VERSION)
                    .setId(id)
                    .setServerId(serverId)
                    .setFingerprintKey(fingerprintKey)
                    .setPingIntervalMs((int) timing.pingInterval().toMillis()))
            .build());
    if (!servers.isEmpty()) {
      link.send(serverList());
    }
    changed();
  }

  private void dismiss(RosterEntry entry, State state, String why) {
    List<NodeLink> links = List.copyOf(entry.links);
    for (NodeLink link : links) {
      byLink.remove(link);
      entry.detach(link);
    }
    move(entry, state, why);
    links.forEach(link -> link.end(state == State.LEFT ? Status.OK : Status.ABORTED, why));
  }

  /** Follows from the hello alone, so that every server gives the same one. */
  private static String suffixed(NodeHello hello) {
    String hash = HexFormat.of().toHexDigits(hello.getIncarnation().hashCode());
    return hello.getId() + "-" + hash.substring(hash.length() - SUFFIX_LENGTH);
  }

  /** The link that has missed the fewest pings, and of those the newest. */
  private static @Nullable NodeLink liveliest(RosterEntry entry) {
    NodeLink best = null;
    for (NodeLink link : entry.links) {
      if (best == null || link.unansweredPings() <= best.unansweredPings()) {
        best = link;
      }
    }
    return best;
  }

  private synchronized List<Member> listMembers() {
    List<Member> listed =
        byId.values().stream().filter(RosterEntry::isAwaited).map(RosterEntry::member).toList();
    members = listed;
    return listed;
  }

  private synchronized List<Cluster.Departure> listDepartures() {
    List<Cluster.Departure> listed =
        departed.stream()
            .map(RosterEntry::departure)
            .sorted(Comparator.comparing(Cluster.Departure::at).reversed())
            .toList();
    departures = listed;
    return listed;
  }

  private void tell(RosterEntry entry) {
    NodeEvent.Kind kind =
        entry.state() == State.UP
            ? NodeEvent.Kind.JOINED
            : NodeEvent.Kind.valueOf(entry.state().name());
    NodeEvent event =
        new NodeEvent(entry.since(), entry.id, entry.member().service(), entry.incarnation, kind);
    eventListeners.forEach(action -> action.accept(event));
  }

  /** The log tells afterwards why answers failed, or shrank. An orderly exit is no news. */
  private void move(RosterEntry entry, State state, String why) {
    boolean news = entry.state() != state;
    if (entry.isAwaited() && (state == State.LEFT || state == State.GONE)) {
      departed.addFirst(entry);
    }
    entry.become(state);
    if (news && !closed) {
      tell(entry);
    }
    if (state != State.LEFT && !closed) {
      LOG.atLevel(state == State.UP ? Level.INFO : Level.WARN)
          .log("Node {} is {}. {}", entry.id, state.name().toLowerCase(Locale.ROOT), why);
    }
    changed();
  }

  private void changed() {
    members = null;
    departures = null;
    notifyAll();
    listener.run();
  }
}
