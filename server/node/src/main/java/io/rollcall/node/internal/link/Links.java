package io.rollcall.node.internal.link;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.wire.NodeMessage;
import io.rollcall.node.internal.config.Access;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.config.NodeConfig;
import io.rollcall.node.internal.config.Notices;
import io.rollcall.node.internal.statement.StatementFeed;
import io.rollcall.node.internal.table.Tables;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A node's links to all its servers, and their threads: one for the sockets, one that comes and
 * goes for whatever may block while connecting, the workers, and one that looks after the others.
 */
public final class Links {
  /** A runtime made with jlink may lack it. */
  public static final boolean HAS_JMX =
      ModuleLayer.boot().findModule("java.management").isPresent();

  private static final Duration GOODBYE_LIMIT = Duration.ofSeconds(1);
  private static final Duration CLOSE_LIMIT = Duration.ofSeconds(5);

  private static final int MAX_ANNOUNCED = 64;

  private final NodeConfig config;
  private final boolean isAgent;
  private final Owner owner;
  private final Tables tables;
  private final Notices problems;
  private final NodeThreads threads = new NodeThreads();
  private final ThreadPoolExecutor connector;
  private final ThreadPoolExecutor getters;
  private final Host host;
  private final SpringName springName;
  private final Kills kills;
  private final WarmUp warmUp;
  private final Keeper keeper = new Keeper(threads.named("keeper"), this::keepConnected);
  private final List<ServerLink> links = new ArrayList<>();
  private final AtomicBoolean offerDue = new AtomicBoolean();
  private @Nullable Identity identity;
  private int knownDeaths;
  private @Nullable Shared shared;
  private List<CountDownLatch> farewells = List.of();
  private boolean closed;

  /** What the links ask of their node, on threads of their own. */
  public interface Owner {
    /** Called once, for work that the host should not wait for. */
    void beforeJoining();

    void eachSecond();

    Optional<StatementFeed.Running> findStatement(String id);
  }

  /** What the links of one node have in common. */
  record Shared(
      Identity identity,
      Access access,
      Tables tables,
      SocketLoop loop,
      Executor connector,
      Workers workers,
      Kills kills,
      MemoryBudget budget,
      Consumer<List<String>> announced,
      Notices problems) {

    /** Runs an action on the socket thread, unless the node has closed. */
    void onLoop(Runnable action) {
      try {
        loop.execute(action);
      } catch (RejectedExecutionException closed) {
        // Nobody is left to tell.
      }
    }
  }

  public Links(NodeConfig config, boolean isAgent, Tables tables, Owner owner, Notices problems) {
    kills = new Kills(owner::findStatement, threads.named("kill"));
    this.owner = owner;
    this.config = config;
    this.isAgent = isAgent;
    this.tables = tables;
    this.problems = problems;
    connector =
        new ThreadPoolExecutor(
            0,
            1,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            threads.named("connect"),
            new ThreadPoolExecutor.DiscardPolicy());
    getters =
        new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            10,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            threads.named("mbeans"));
    host = new Host(getters, config.show(), config.maxPausePercent(), config.inspect());
    springName = new SpringName(host);
    warmUp = new WarmUp(tables, threads.named("warm-up"));
  }

  public Host host() {
    return host;
  }

  /** Returns at once: loading gRPC takes half a second, which the host should not wait for. */
  public void start() {
    keeper.start();
  }

  /** For an exiting JVM, which would wait 300 ms for a thread that is still watching sockets. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void exit() {
    sayGoodbye();
    synchronized (this) {
      if (shared != null) {
        shared.loop().shutdownGracefully(0, 0, TimeUnit.SECONDS);
      }
    }
  }

  /** Tells the servers that the node is leaving, and waits briefly for them to have heard. */
  private void sayGoodbye() {
    List<CountDownLatch> awaited;
    synchronized (this) {
      if (!closed) {
        closed = true;
        keeper.stop();
        farewells = links.stream().map(ServerLink::leave).toList();
      }
      // The host's own exit hook may close the node while ours says goodbye. Both must wait.
      awaited = farewells;
    }
    long deadline = System.nanoTime() + GOODBYE_LIMIT.toNanos();
    try {
      for (CountDownLatch heard : awaited) {
        if (!heard.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Says goodbye, then ends all threads but those stuck in the host's own code. */
  public void close() {
    // An interrupted caller, as at many a shutdown, must still get its goodbye out.
    boolean interrupted = Thread.interrupted();
    sayGoodbye();
    connector.shutdownNow();
    getters.shutdownNow();
    kills.close();
    warmUp.stop();
    tables.close();
    disconnect();
    try {
      threads.awaitEnd(CLOSE_LIMIT);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    RecordCaches.displace();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Runs once a second. Makes the links, and makes them anew if they have been damaged. */
  private void keepConnected() {
    if (identity == null) {
      Optional<String> obstacle = Metaspace.tooSmallToJoin();
      if (obstacle.isPresent()) {
        problems.report("The node stays off. " + obstacle.get());
        keeper.stop();
        return;
      }
      owner.beforeJoining();
      identity = new Identity(config, isAgent);
    }
    if (Identity.namedService(config).isEmpty()) {
      Identity named = identity;
      springName
          .poll()
          .ifPresent(
              name -> {
                named.learnService(name);
                tables.offerAgain();
              });
    }
    if (!isSound()) {
      knownDeaths = threads.deaths();
      disconnect();
      connect(identity);
    }
    owner.eachSecond();
    warmUp.beginIfDue();
  }

  private synchronized boolean isSound() {
    return closed
        || (shared != null
            && threads.deaths() == knownDeaths
            && shared.loop().isSound()
            && links.stream().allMatch(ServerLink::showsLife));
  }

  /** Ending the loop closes its sockets, whatever state their calls are in. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private void disconnect() {
    Shared running;
    synchronized (this) {
      running = shared;
      links.forEach(ServerLink::giveUp);
      links.clear();
    }
    if (running != null) {
      running.workers().close();
      running.loop().shutdownGracefully(0, 0, TimeUnit.SECONDS);
    }
    synchronized (this) {
      shared = null;
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void connect(Identity identity) {
    SocketLoop loop = new SocketLoop(threads.named("link"));
    MemoryBudget budget =
        new MemoryBudget(
            config.statementBytes(),
            "raise it with the node's memoryBudget, or the agent's option memory");
    Workers workers = new Workers(threads.named("worker"), loop, config);
    Shared all =
        new Shared(
            identity,
            config.access(),
            tables,
            loop,
            connector,
            workers,
            kills,
            budget,
            this::joinAlso,
            problems);
    List<ServerLink> made =
        config.servers().stream().map(server -> new ServerLink(server, all)).toList();
    synchronized (this) {
      if (closed) {
        loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
        return;
      }
      shared = all;
      links.addAll(made);
    }
    offerDue.set(false);
    tables.onChange(() -> offerSoon(all));
    made.forEach(ServerLink::dialSoon);
  }

  /** Follows a server's list of its peers. Runs on the socket thread. */
  private synchronized void joinAlso(List<String> addresses) {
    Shared all = shared;
    if (closed || all == null) {
      return;
    }
    Set<InetSocketAddress> listed = new HashSet<>();
    for (String address : addresses.subList(0, Math.min(addresses.size(), MAX_ANNOUNCED))) {
      try {
        listed.add(NodeConfig.parseAddress(address));
      } catch (IllegalArgumentException e) {
        problems.report("A server named a peer that cannot be joined. " + e.getMessage());
      }
    }
    for (Iterator<ServerLink> each = links.iterator(); each.hasNext(); ) {
      ServerLink link = each.next();
      boolean wanted = listed.remove(link.server()) || config.servers().contains(link.server());
      if (!wanted && link.retireIfAway()) {
        each.remove();
      }
    }
    for (InetSocketAddress server : listed) {
      ServerLink link = new ServerLink(server, all);
      links.add(link);
      link.dialSoon();
    }
  }

  private synchronized List<ServerLink> current() {
    return List.copyOf(links);
  }

  /** Many changes in quick succession make one offer. */
  private void offerSoon(Shared all) {
    if (offerDue.compareAndSet(false, true)) {
      all.onLoop(
          () -> {
            offerDue.set(false);
            NodeMessage offer =
                NodeMessage.newBuilder()
                    .setOffer(all.identity().withService(tables.offer()))
                    .build();
            current().forEach(link -> link.send(offer));
          });
    }
  }
}
