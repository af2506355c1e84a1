package io.rollcall.node.internal.link;

import io.grpc.ManagedChannel;
import io.rollcall.internal.protocol.wire.NodeMessage;
import io.rollcall.node.internal.link.JoinCall.Outcome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Joins one server, and joins it again whenever the link breaks. State is the socket thread's. */
final class ServerLink {
  private static final long FIRST_DELAY_MS = 100;
  private static final long MAX_DELAY_MS = 3000;

  /** Beyond any wait for a connection, a ping or the next attempt. */
  private static final int LIFELESS_CHECKS_LIMIT = 15;

  private final InetSocketAddress server;
  private final Links.Shared node;
  private @Nullable JoinCall current;
  private volatile int failures;
  private volatile boolean leaving;
  private volatile boolean dialling;
  private final AtomicInteger lifelessChecks = new AtomicInteger();
  private final Set<Outcome> reported = EnumSet.noneOf(Outcome.class);

  ServerLink(InetSocketAddress server, Links.Shared node) {
    this.server = server;
    this.node = node;
  }

  /** Dials on the connecting thread, because resolving a name blocks. */
  void dialSoon() {
    dialling = true;
    try {
      node.connector().execute(this::dial);
    } catch (OutOfMemoryError full) {
      dialling = false;
    }
  }

  private void dial() {
    if (leaving) {
      return;
    }
    try {
      ManagedChannel channel = Channels.open(server, resolve(), node);
      node.onLoop(() -> join(channel));
    } catch (IOException | GeneralSecurityException | RuntimeException | OutOfMemoryError e) {
      node.onLoop(() -> ended(Outcome.UNANSWERED, e.toString()));
    } finally {
      dialling = false;
      noteLife();
    }
  }

  /** Asked once a second. False once a lost step has left it neither joined nor trying. */
  boolean showsLife() {
    return dialling || lifelessChecks.incrementAndGet() < LIFELESS_CHECKS_LIMIT;
  }

  private void noteLife() {
    lifelessChecks.set(0);
  }

  void giveUp() {
    leaving = true;
  }

  InetSocketAddress server() {
    return server;
  }

  /** Stops trying, unless the server has welcomed the node and is still there. */
  boolean retireIfAway() {
    if (current != null && current.isWelcomed()) {
      return false;
    }
    leaving = true;
    if (current != null) {
      current.end("it is no longer listed");
    }
    return true;
  }

  void send(NodeMessage message) {
    if (current != null) {
      current.send(message);
    }
  }

  /** Any thread may call this. The latch opens once the server has nothing more to hear. */
  CountDownLatch leave() {
    leaving = true;
    CountDownLatch heard = new CountDownLatch(1);
    node.onLoop(
        () -> {
          if (current == null) {
            heard.countDown();
          } else {
            current.sayGoodbye(heard::countDown);
          }
        });
    return heard;
  }

  /** Tries a name's addresses in turn: "localhost" may have one that nothing listens on. */
  private InetSocketAddress resolve() throws UnknownHostException {
    if (!server.isUnresolved()) {
      return server;
    }
    InetAddress[] addresses = InetAddress.getAllByName(server.getHostString());
    return new InetSocketAddress(
        addresses[Math.floorMod(failures, addresses.length)], server.getPort());
  }

  private void join(ManagedChannel channel) {
    if (leaving) {
      channel.shutdownNow();
      return;
    }
    JoinCall call = new JoinCall(channel, node, this::ended, this::noteLife);
    current = call;
    call.start();
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void ended(Outcome outcome, String why) {
    current = null;
    if (leaving) {
      return;
    }
    failures = outcome == Outcome.WELCOMED ? 0 : failures + 1;
    if (outcome != Outcome.WELCOMED && reported.add(outcome)) {
      String sentence =
          "Cannot join "
              + server.getHostString()
              + ":"
              + server.getPort()
              + " yet, and will keep trying: "
              + why;
      if (outcome == Outcome.REFUSED) {
        node.problems().report(sentence);
      } else {
        node.problems().reportAbsence(sentence);
      }
    }
    // Jittered, so that a fleet does not come back to a restarted server all at once.
    long ceiling = Math.min(MAX_DELAY_MS, FIRST_DELAY_MS << Math.min(failures, 10));
    long delay = ThreadLocalRandom.current().nextLong(ceiling / 2, ceiling);
    node.loop().schedule(this::dialSoon, delay, TimeUnit.MILLISECONDS);
  }
}
