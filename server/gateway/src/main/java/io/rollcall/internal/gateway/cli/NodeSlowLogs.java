package io.rollcall.internal.gateway.cli;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.gateway.slowlog.LogOptions;
import io.rollcall.internal.gateway.slowlog.SlowLogs;
import io.rollcall.node.internal.table.NodeTable;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that make {@code rollcall node} the sidecar of a database. */
final class NodeSlowLogs {
  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec spec;

  @Option(
      names = "--slow-log",
      paramLabel = "FILE",
      description =
          "A slow log of MySQL, MariaDB or TiDB, to offer with its rotated copies as cluster.slow_query. May be repeated.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--keep-literals",
      description = "Shows logged statements as they are, and not with ? for each literal.")
  private boolean keepLiterals;

  /**
   * The tables of the logs, whose index of times is kept up to date for as long as the JVM runs.
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  List<NodeTable> open() {
    if (files.isEmpty()) {
      if (keepLiterals) {
        throw mistake("--keep-literals needs --slow-log");
      }
      return List.of();
    }
    SlowLogs logs;
    try {
      logs = new SlowLogs(files, new LogOptions(keepLiterals, ZoneId.systemDefault()));
    } catch (IllegalArgumentException e) {
      throw mistake(String.valueOf(e.getMessage()));
    }
    Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "rollcall-log-index"))
        .scheduleWithFixedDelay(logs::catchUp, 0, 1, TimeUnit.MINUTES);
    return logs.tables();
  }

  private ParameterException mistake(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }
}
