package io.rollcall.node.internal.config;

import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * What the built-in tables may use of the JVM that they describe.
 *
 * @param threads the node's own, for work that may block; each task starts at once
 * @param show as in {@link NodeConfig}, like the rest
 */
public record Host(Executor threads, List<String> show, int maxPausePercent, List<String> inspect) {
  /** For tables that are only described, never read. */
  public static Host withDefaults() {
    return new Host(Runnable::run, List.of(), NodeConfig.DEFAULT_MAX_PAUSE_PERCENT, List.of());
  }

  /** Null until this JVM has the agent, which a library in any class loader may then borrow. */
  public @Nullable Instrumentation instrumentation() {
    try {
      return (Instrumentation)
          Class.forName(
                  "io.rollcall.node.internal.entry.Agent",
                  false,
                  ClassLoader.getSystemClassLoader())
              .getMethod("instrumentation")
              .invoke(null);
    } catch (ReflectiveOperationException | LinkageError noAgent) {
      return null;
    }
  }
}
