package io.rollcall.node.internal.inspect.traffic;

import io.rollcall.node.internal.inspect.rewrite.Gaps;
import io.rollcall.node.internal.table.LostTimes;
import io.rollcall.node.internal.table.ScanContext;
import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.function.Consumer;

/** What all tables of traffic must tell a statement that they cannot see. */
public final class Caveats {
  private final Instrumentation agent;
  private final boolean attachedLate;
  private volatile long seesSince = Long.MAX_VALUE;

  public Caveats(Instrumentation agent, boolean attachedLate) {
    this.agent = agent;
    this.attachedLate = attachedLate;
  }

  /** Called once the probes are in place. */
  public void beginSeeing() {
    seesSince = System.currentTimeMillis();
  }

  /**
   * For a table whose first column is its time.
   *
   * @param unseen the libraries that have no probes, each by a class that it loads only when in use
   */
  Consumer<ScanContext> ofLog(Gaps gaps, Map<String, String> unseen) {
    return context -> {
      gaps.tell(context);
      if (attachedLate && LostTimes.NONE.and(0, 0, seesSince).areAskedFor(context.demand())) {
        context.warn(
            "The table begins when the agent was attached, and the statement asks for an earlier time; -javaagent with inspect sees a JVM from its start.");
      }
      if (unseen.isEmpty()) {
        return;
      }
      for (Class<?> type : agent.getAllLoadedClasses()) {
        String library = unseen.get(type.getName());
        if (library != null) {
          context.warn(
              "The table does not cover "
                  + library
                  + "; jvm.metrics or jvm.mbeans may have counts.");
        }
      }
    };
  }
}
