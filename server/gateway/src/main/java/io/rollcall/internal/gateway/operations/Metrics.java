package io.rollcall.internal.gateway.operations;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.gateway.cluster.ClusterService;
import io.rollcall.internal.gateway.cluster.RunningStatement;
import io.rollcall.internal.gateway.cluster.StatementObserver;
import io.rollcall.internal.gateway.connections.Connections;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.TableFilter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** {@code /metrics}. It names no user, node or table. */
public final class Metrics implements StatementObserver {
  private static final Duration[] BUCKETS =
      LongStream.of(1, 5, 25, 100, 300, 1000, 5000, 30_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<String, Timer> byOutcome = new ConcurrentHashMap<>();
  private final AtomicInteger running = new AtomicInteger();
  private final Counter rowsGiven =
      Counter.builder("rollcall.rows").description("Rows returned or written").register(registry);
  private final Counter partialAnswers =
      Counter.builder("rollcall.partial.answers")
          .description("Statements that lacked a node")
          .register(registry);

  public Metrics(ClusterService cluster, Connections connections, MemoryBudget budget) {
    Gauge.builder("rollcall.statements.running", () -> running).register(registry);
    Gauge.builder("rollcall.connections", connections::count).register(registry);
    Gauge.builder("rollcall.memory.used", budget::used).baseUnit("bytes").register(registry);
    Gauge.builder("rollcall.memory.limit", budget::limit).baseUnit("bytes").register(registry);
    for (boolean up : List.of(true, false)) {
      Gauge.builder(
              "rollcall.nodes",
              () -> cluster.roster().stream().filter(node -> node.up() == up).count())
          .tag("state", up ? "up" : "lost")
          .register(registry);
    }
    new JvmMemoryMetrics().bindTo(registry);
    new JvmThreadMetrics().bindTo(registry);
    new FileDescriptorMetrics().bindTo(registry);
  }

  /**
   * In Prometheus's text format. A figure is left out for a user whose rules hide the table that
   * has it.
   */
  public String scrape(Rights rights) {
    return registry
        .scrape()
        .lines()
        .filter(line -> isShown(line.replaceFirst("^# (HELP|TYPE) ", ""), rights.rules()))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private static boolean isShown(String metric, TableFilter rules) {
    if (metric.startsWith("rollcall_nodes")) {
      return rules.admits("cluster", "nodes");
    }
    return metric.startsWith("rollcall_")
        ? rules.admits("cluster", "statement_summary")
        : rules.admits("jvm", "runtime");
  }

  @Override
  public RunningStatement began(Execution execution, String db, String sql) {
    long start = System.nanoTime();
    running.incrementAndGet();
    return (rows, failure) -> {
      running.decrementAndGet();
      rowsGiven.increment((double) rows);
      partialAnswers.increment(execution.missingNodes().isEmpty() ? 0 : 1);
      byOutcome
          .computeIfAbsent(
              failure == null ? "00" : failure.code().sqlState().substring(0, 2), this::timer)
          .record(Duration.ofNanos(System.nanoTime() - start));
    };
  }

  private Timer timer(String stateClass) {
    return Timer.builder("rollcall.statements")
        .description("Statements that have ended, by the class of their SQLSTATE")
        .tag("class", stateClass)
        .serviceLevelObjectives(BUCKETS)
        .register(registry);
  }
}
