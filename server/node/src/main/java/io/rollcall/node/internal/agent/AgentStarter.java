package io.rollcall.node.internal.agent;

import io.rollcall.node.internal.NodeRuntime;
import io.rollcall.node.internal.NodeRuntime.Arrival;
import io.rollcall.node.internal.config.NodeConfig;
import io.rollcall.node.internal.config.Notices;
import org.jspecify.annotations.Nullable;

/** Takes over from the entry class, on a JVM that is new enough. The host's {@code main} waits. */
public final class AgentStarter implements Runnable {
  private static volatile @Nullable NodeConfig wanted;
  private static @Nullable NodeConfig started;
  private static @Nullable NodeRuntime node;

  private final boolean attached;

  private AgentStarter(boolean attached) {
    this.attached = attached;
  }

  /** Called by name. */
  public static void start(@Nullable String options, boolean attached) {
    try {
      // Read at once, so that a mistake is reported even if main returns at once.
      NodeConfig config = AgentOptions.parse(options, System.getenv());
      wanted = config;
      if (!config.inspect().isEmpty()) {
        // Or the probes would miss what the application does next.
        startLatest(attached);
        return;
      }
      Thread starter = new Thread(null, new AgentStarter(attached), "rollcall-agent", 0, false);
      starter.setDaemon(true);
      starter.start();
    } catch (Throwable thrown) {
      stepAside(thrown);
    }
  }

  @Override
  public void run() {
    try {
      startLatest(attached);
    } catch (Throwable thrown) {
      stepAside(thrown);
    }
  }

  /** The latest options win, so that a mistake in them needs no restart of the host. */
  @SuppressWarnings("ReferenceEquality")
  private static synchronized void startLatest(boolean attached) {
    NodeConfig config = wanted;
    if (config == null || config == started) {
      return;
    }
    if (node != null) {
      node.close();
    }
    started = config;
    node =
        NodeRuntime.start(
            config, attached ? Arrival.AGENT_ATTACHED : Arrival.AGENT_AT_START, Notices::print);
  }

  private static void stepAside(Throwable thrown) {
    boolean ours = thrown instanceof IllegalArgumentException;
    Notices.print("The agent is off. " + (ours ? thrown.getMessage() : thrown.toString()));
  }
}
