package io.rollcall.node.internal.agent;

import io.rollcall.node.internal.NodeConfig;
import io.rollcall.node.internal.NodeRuntime;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Takes over from the entry class, on a JVM that is new enough. The host's {@code main} waits. */
public final class AgentStarter implements Runnable {
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private final NodeConfig config;

  private AgentStarter(NodeConfig config) {
    this.config = config;
  }

  /** Called by name. */
  public static void start(@Nullable String options) {
    try {
      // Read at once, so that a mistake is reported even if main returns at once.
      NodeConfig config = AgentOptions.parse(options, System.getenv());
      if (STARTED.getAndSet(true)) {
        report("The agent is running already, so the new options are ignored.");
        return;
      }
      Thread starter = new Thread(null, new AgentStarter(config), "rollcall-agent", 0, false);
      starter.setDaemon(true);
      starter.start();
    } catch (Throwable thrown) {
      stepAside(thrown);
    }
  }

  @Override
  public void run() {
    try {
      NodeRuntime.start(config, AgentStarter::report);
    } catch (Throwable thrown) {
      stepAside(thrown);
    }
  }

  private static void stepAside(Throwable thrown) {
    boolean ours = thrown instanceof IllegalArgumentException;
    report("The agent is off. " + (ours ? thrown.getMessage() : thrown.toString()));
  }

  private static void report(String sentence) {
    System.err.println("rollcall: " + sentence.replace('\n', ' '));
  }
}
