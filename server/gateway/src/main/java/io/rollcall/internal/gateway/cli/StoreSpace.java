package io.rollcall.internal.gateway.cli;

import static java.util.Objects.requireNonNull;

import io.rollcall.node.internal.NodeRuntime;
import io.rollcall.node.internal.config.NodeOption;
import io.rollcall.node.internal.store.ChunkStore;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code rollcall node --store}: the space that the node offers to memory tables. */
final class StoreSpace {
  private static final long MEGABYTE = 1 << 20;
  private static final int MAX_WORKERS = 64;

  /** One statement may bring a fragment for each worker. */
  private static final int FRAGMENTS_PER_WORKER = 64;

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec spec;

  @Option(
      names = "--store",
      paramLabel = "SIZE",
      description = "Space for memory tables, such as 1g: at most three quarters of the heap.")
  private @Nullable String size;

  /** There is no host to spare here, so statements get every core and half of the free heap. */
  Map<String, String> defaults() {
    if (size == null) {
      return Map.of();
    }
    Runtime runtime = Runtime.getRuntime();
    int workers = Math.min(MAX_WORKERS, Math.max(2, runtime.availableProcessors()));
    return Map.of(
        NodeOption.MEMORY.variable(), Long.toString((runtime.maxMemory() - bytes(size)) / 2),
        NodeOption.WORKERS.variable(), Integer.toString(workers),
        NodeOption.MAX_FRAGMENTS.variable(), Integer.toString(workers * FRAGMENTS_PER_WORKER));
  }

  void offerOn(NodeRuntime node) {
    if (size != null) {
      node.tables()
          .put(new ChunkStore(bytes(size), "drop a table, or give the node a larger --store"));
    }
  }

  private long bytes(String text) {
    long bytes;
    try {
      bytes = NodeOption.size("--store", text);
    } catch (IllegalArgumentException e) {
      throw mistake(String.valueOf(e.getMessage()));
    }
    long heap = Runtime.getRuntime().maxMemory();
    if (bytes < MEGABYTE) {
      throw mistake("--store must be at least 1m, not " + text);
    }
    if (bytes > heap / 4 * 3) {
      throw mistake(
          "--store "
              + text
              + " does not fit a heap of "
              + heap / MEGABYTE
              + "m; set JAVA_OPTS=-Xmx"
              + bytes / MEGABYTE * 3 / 2
              + "m");
    }
    return bytes;
  }

  private ParameterException mistake(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }
}
