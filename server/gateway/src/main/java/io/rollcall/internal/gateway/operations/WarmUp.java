package io.rollcall.internal.gateway.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import com.google.protobuf.InvalidProtocolBufferException;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.executor.Rehearsal;
import io.rollcall.internal.gateway.connections.StatementServices;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchCodec;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.EncodedBatch;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.Session;
import io.rollcall.internal.sql.service.SqlService;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has the JIT compile a statement's way, once, when a node first has a large table. Its statements
 * read only the server's own node, and it works only while no client's statement runs.
 */
public final class WarmUp implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);
  private static final Duration CHECK_INTERVAL = Duration.ofMillis(500);
  private static final int ROUNDS = 2;
  private static final int RUNS_OF_FIRST = 120;
  private static final int BATCHES = 500;
  private static final int RECEIPTS = 100;

  private final StatementServices services;
  private final String ownNode;
  private final BooleanSupplier idle;
  private final Cancellation cancellation = new Cancellation();
  private final Deque<Runnable> steps = new ArrayDeque<>();
  private final Scheduler.Task checks;

  public WarmUp(
      StatementServices services, String ownNode, BooleanSupplier idle, Scheduler scheduler) {
    this.services = services;
    this.ownNode = ownNode;
    this.idle = idle;
    checks = scheduler.every(CHECK_INTERVAL, CHECK_INTERVAL, this::workIfDue);
  }

  private void workIfDue() {
    if (cancellation.isCancelled() || (steps.isEmpty() && !hasLargeTable())) {
      return;
    }
    try {
      if (steps.isEmpty()) {
        steps.addAll(steps(services, ownNode, cancellation));
      }
      while (!steps.isEmpty() && idle.getAsBoolean()) {
        steps.remove().run();
      }
    } catch (RollcallException e) {
      LOG.debug("Warming up ended early.", e);
      steps.clear();
    }
    if (steps.isEmpty()) {
      close();
    }
  }

  private boolean hasLargeTable() {
    return services.cluster().roster().stream()
        .flatMap(node -> node.estimatedRows().values().stream())
        .anyMatch(rows -> rows >= Rehearsal.WORTH_ROWS);
  }

  private static List<Runnable> steps(
      StatementServices services, String ownNode, Cancellation cancellation) {
    List<String> statements = statements(ownNode);
    List<Runnable> steps = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      // A service of its own plans each afresh, and leaves the users' plans in their cache.
      SqlService sql = new SqlService(services.catalog(), Duration.ofMinutes(1));
      for (String statement :
          Iterables.concat(statements, Collections.nCopies(RUNS_OF_FIRST, statements.get(0)))) {
        steps.add(() -> run(statement, sql, services.budget(), cancellation));
      }
      steps.add(() -> Rehearsal.run(BATCHES, cancellation, WarmUp::receive));
    }
    return steps;
  }

  /** The statements, over the tables of that node. */
  public static List<String> statements(String node) {
    String tables =
        "WITH pauses AS NOT MATERIALIZED (SELECT * FROM jvm.gc_pauses WHERE node_id = '%1$s'), collectors AS (SELECT * FROM jvm.gc WHERE node_id = '%1$s') "
            .formatted(node.replace("'", "''"));
    try {
      return Resources.readLines(Resources.getResource(WarmUp.class, "warm-up.sql"), UTF_8).stream()
          .map(line -> tables + line)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void run(
      String statement, SqlService sql, MemoryBudget budget, Cancellation cancellation) {
    cancellation.check();
    Execution execution = new Execution("warm-up", Settings.DEFAULTS, budget);
    try (Result result = sql.execute(statement, List.of(), 0, new Session(), execution)) {
      for (Batch batch = result.next(); batch != null; batch = result.next()) {
        BatchCodec.encode(batch);
      }
    }
  }

  private static void receive(EncodedBatch batch, List<DataType> types) {
    try {
      for (int i = 0; i < RECEIPTS; i++) {
        BatchCodec.decode(EncodedBatch.parseFrom(batch.toByteString()), types);
      }
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    cancellation.cancel(ErrorCode.CANCELLED.error("Warming up is over."));
    checks.cancel();
  }
}
