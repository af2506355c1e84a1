package io.rollcall.node.internal.agent;

import io.rollcall.node.internal.NodeRuntime;
import io.rollcall.node.internal.config.NodeConfig;
import io.rollcall.node.internal.config.Notices;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** Takes over from the entry class, on a JVM that is new enough. The host's {@code main} waits. */
public final class AgentStarter implements Runnable {
  private static volatile @Nullable NodeConfig wanted;
  private static @Nullable NodeConfig started;
  private static @Nullable NodeRuntime node;

  private final Instrumentation instrumentation;

  private AgentStarter(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  /** Called by name. */
  public static void start(@Nullable String options, Instrumentation instrumentation) {
    try {
      // Read at once, so that a mistake is reported even if main returns at once.
      wanted = AgentOptions.parse(options, System.getenv());
      Thread starter =
          new Thread(null, new AgentStarter(instrumentation), "rollcall-agent", 0, false);
      starter.setDaemon(true);
      starter.start();
    } catch (Throwable thrown) {
      stepAside(thrown);
    }
  }

  @Override
  public void run() {
    try {
      startLatest(instrumentation);
    } catch (Throwable thrown) {
      stepAside(thrown);
    }
  }

  /** The latest options win, so that a mistake in them needs no restart of the host. */
  @SuppressWarnings("ReferenceEquality")
  private static synchronized void startLatest(Instrumentation instrumentation) {
    NodeConfig config = wanted;
    if (config == null || config == started) {
      return;
    }
    if (node != null) {
      node.close();
    }
    started = config;
    node = NodeRuntime.start(config, instrumentation, Notices::print);
  }

  private static void stepAside(Throwable thrown) {
    boolean ours = thrown instanceof IllegalArgumentException;
    Notices.print("The agent is off. " + (ours ? thrown.getMessage() : thrown.toString()));
  }
}
