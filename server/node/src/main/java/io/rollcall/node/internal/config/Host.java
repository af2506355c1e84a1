package io.rollcall.node.internal.config;

import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * What the built-in tables may use of the JVM that they describe.
 *
 * @param instrumentation null unless the node is the agent
 * @param threads the node's own, for work that may block; each task starts at once
 * @param show as in {@link NodeConfig}, like the rest
 */
public record Host(
    @Nullable Instrumentation instrumentation,
    Executor threads,
    List<String> show,
    int maxPausePercent,
    List<String> inspect) {

  /** For tables that are only described, never read. */
  public static Host withDefaults() {
    return new Host(
        null, Runnable::run, List.of(), NodeConfig.DEFAULT_MAX_PAUSE_PERCENT, List.of());
  }
}
