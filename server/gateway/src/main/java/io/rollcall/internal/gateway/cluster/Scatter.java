package io.rollcall.internal.gateway.cluster;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.NodeOutcome;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchCodec;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.protocol.wire.TaskResult;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One fragment on many nodes. Decoding and all decisions happen on the thread that reads; any
 * thread may close it.
 */
final class Scatter implements Cluster.Deliveries {
  private static final int MAX_NODES_NAMED = 10;
  private static final int MAX_CAUSES = 2000;

  /** How a node says that a function's call is not for it, the more telling reason first. */
  private static final List<ErrorCode> DECLINING =
      List.of(ErrorCode.UNKNOWN_NAME, ErrorCode.WRONG_STATE);

  private final TableName table;
  private final Execution execution;
  private final StatementNodes history;
  private final Need need;
  private final boolean partial;
  private final boolean buffering;
  private final long timeoutMillis;
  private final long readingIntervalNanos;
  private final MemoryBudget.Reservation memory;
  private final List<NodeTask> tasks = new ArrayList<>();
  private final BlockingQueue<Optional<NodeTask.Event>> events = new LinkedBlockingQueue<>();
  private final Map<NodeTask, List<Cluster.Delivery>> withheld = new HashMap<>();
  private final Deque<Cluster.Delivery> ready = new ArrayDeque<>();

  private final List<RollcallException> declined = new ArrayList<>();
  private final Map<String, Set<String>> blindByCause = new LinkedHashMap<>();
  private final List<String> missing = new ArrayList<>();
  private final AtomicBoolean closed = new AtomicBoolean();
  private @Nullable RollcallException failure;
  private long heldBytes;
  private long nextCheckNanos = System.nanoTime();
  private long toldReadingNanos = System.nanoTime();
  private int working;

  /** What a statement needs, even under {@code partial_results}. */
  enum Need {
    ANY_ROWS,
    WHOLE_NODES,
    ALL_NODES
  }

  Scatter(TableName table, Need need, Execution execution, StatementNodes history, Timing timing) {
    readingIntervalNanos = timing.pingInterval().toNanos();
    this.table = table;
    this.execution = execution;
    this.history = history;
    this.need = need;
    partial = need != Need.ALL_NODES && execution.settings().flag(Setting.PARTIAL_RESULTS);
    // Without partial results a missing node fails the statement, so nothing need be held back.
    buffering = partial && need == Need.WHOLE_NODES;
    timeoutMillis = execution.settings().millis(Setting.NODE_TIMEOUT_MS);
    memory = execution.budget().reserve("Holding each node's rows until it has finished");
  }

  void start(List<Cluster.Assignment> assignments, Roster roster, AwaitedTasks registry) {
    for (Cluster.Assignment assignment : assignments) {
      tasks.add(new NodeTask(tasks.size(), assignment, event -> events.add(Optional.of(event))));
    }
    working = tasks.size();
    try {
      Map<NodeTask, NodeLink> links = new LinkedHashMap<>();
      Map<NodeTask, RollcallException> absent = new LinkedHashMap<>();
      for (NodeTask task : tasks) {
        NodeLink link = roster.linkTo(task.nodeId());
        if (link == null) {
          absent.put(task, ErrorCode.NODE_FAILURE.error("%s", roster.absence(task.nodeId())));
        } else {
          links.put(task, link);
        }
      }
      lose(absent);
      links.forEach((task, link) -> task.start(link, registry, timeoutMillis));
    } catch (RuntimeException | StackOverflowError e) {
      failure = RollcallException.of(e);
      close();
    }
    execution.cancellation().onCancel(this::close);
  }

  @Override
  public Cluster.@Nullable Delivery next() {
    if (failure != null) {
      throw failure;
    }
    if (System.nanoTime() - toldReadingNanos > readingIntervalNanos) {
      toldReadingNanos = System.nanoTime();
      tasks.forEach(NodeTask::tellThatTheClientReads);
    }
    try {
      while (true) {
        execution.cancellation().check();
        if (ready.isEmpty() && working == 0) {
          close();
          return null;
        }
        if (closed.get()) {
          throw ErrorCode.CANCELLED.error("The statement was closed.");
        }
        Cluster.Delivery delivery = ready.poll();
        if (delivery != null) {
          hold(buffering ? -delivery.batch().bytes() : 0);
          return delivery;
        }
        awaitEvent();
      }
    } catch (RollcallException e) {
      failure = e;
      close();
      throw e;
    }
  }

  @Override
  public List<NodeOutcome> outcomes() {
    return tasks.stream().map(NodeTask::outcome).toList();
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      tasks.forEach(NodeTask::stop);
      warnOfBlindNodes();
      events.clear();
      events.add(Optional.empty()); // wakes the reader
      // Storing and dropping chunks would crowd the statements out of the history.
      if (need != Need.ALL_NODES || tasks.stream().anyMatch(NodeTask::readsChunks)) {
        history.record(execution, table, tasks);
      }
    }
    memory.close();
  }

  private synchronized void noteBlind(String nodeId, String cause) {
    String kept =
        blindByCause.size() < MAX_CAUSES || blindByCause.containsKey(cause)
            ? cause
            : "Further warnings were left out.";
    blindByCause.computeIfAbsent(kept, first -> new HashSet<>()).add(nodeId);
  }

  /** At the end, when it is known which nodes share a cause. */
  private synchronized void warnOfBlindNodes() {
    blindByCause.forEach(
        (cause, ids) ->
            execution.warnBlind(
                ids, "N" + Member.phrase(ids).substring(1) + ", table " + table + ": " + cause));
  }

  private void awaitEvent() {
    long now = System.nanoTime();
    if (now - nextCheckNanos >= 0) {
      checkStandstills(now);
      return;
    }
    try {
      Optional<NodeTask.Event> event = events.poll(nextCheckNanos - now, TimeUnit.NANOSECONDS);
      if (event != null) {
        event.ifPresent(this::handle);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.error("The statement was interrupted.").causedBy(e);
    }
  }

  private void checkStandstills(long now) {
    long timeout = TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
    long longest = 0;
    Map<NodeTask, RollcallException> overdue = new LinkedHashMap<>();
    for (NodeTask task : tasks) {
      long still = task.isOver() ? 0 : task.stillNanos(now);
      if (still >= timeout) {
        overdue.put(
            task,
            ErrorCode.NODE_FAILURE.error(
                "It made no progress for %d ms (node_timeout_ms).", timeoutMillis));
      } else {
        longest = Math.max(longest, still);
      }
    }
    nextCheckNanos = now + timeout - longest;
    lose(overdue);
  }

  private void handle(NodeTask.Event event) {
    NodeTask task = event.task();
    if (task.isOver()) {
      return;
    }
    TaskResult result = event.result();
    if (result == null) {
      RollcallException why = requireNonNull(event.failure());
      if (!table.arguments().isEmpty() && DECLINING.contains(why.code())) {
        decline(task, why);
      } else {
        lose(Map.of(task, why));
      }
      return;
    }
    task.consumed(result);
    Batch batch;
    try {
      batch = decode(task, result);
    } catch (RollcallException malformed) {
      lose(Map.of(task, malformed));
      return;
    }
    for (String warning : result.getWarningsList()) {
      noteBlind(task.nodeId(), warning);
    }
    if (batch != null && buffering) {
      hold(batch.bytes());
      withheld
          .computeIfAbsent(task, first -> new ArrayList<>())
          .add(new Cluster.Delivery(task.position, batch));
    } else if (batch != null) {
      ready.add(new Cluster.Delivery(task.position, batch));
    }
    if (result.hasDone()) {
      task.answered(result.getDone());
      working--;
      ready.addAll(takeWithheld(task));
    }
  }

  private static @Nullable Batch decode(NodeTask task, TaskResult result) {
    Batch batch =
        result.hasBatch()
            ? BatchCodec.decode(result.getBatch(), task.assignment.outputTypes())
            : null;
    if (result.hasDone() && result.getDone().getRows() != task.rows()) {
      throw ErrorCode.MALFORMED_MESSAGE.error(
          "It sent %d rows but counted %d.", task.rows(), result.getDone().getRows());
    }
    return batch == null || batch.count() == 0 ? null : batch;
  }

  /** Other services need not have the class that a call names, but some node must. */
  private void decline(NodeTask task, RollcallException why) {
    task.missing(why.getMessage());
    working--;
    declined.add(why);
    if (declined.size() == tasks.size()) {
      throw Collections.min(
          declined, Comparator.comparingInt(each -> DECLINING.indexOf(each.code())));
    }
    noteBlind(task.nodeId(), why.getMessage());
  }

  /** The one place where a missing node becomes an error or a warning. */
  private void lose(Map<NodeTask, RollcallException> lost) {
    if (lost.isEmpty()) {
      return;
    }
    lost.forEach(
        (task, why) -> {
          task.missing(why.getMessage());
          working--;
          missing.add(task.nodeId());
          takeWithheld(task).forEach(dropped -> hold(-dropped.batch().bytes()));
        });
    Map.Entry<NodeTask, RollcallException> first = lost.entrySet().iterator().next();
    ErrorCode code = first.getValue().code();
    String node = first.getKey().nodeId();
    String cause = clause(first.getValue());
    // Dividing by zero fails at the root too, so leaving the node out would let push-down decide.
    if (code.sqlState().startsWith("22")) {
      throw code.error("On node %s, reading %s: %s.", node, table, cause);
    }
    if (need == Need.ALL_NODES) {
      throw code.error(
          "Node %s, which keeps part of %s, failed%s: %s.", node, table, othersThan(node), cause);
    }
    if (!partial) {
      throw code.error(
          "Node %s did not answer for %s%s: %s; SET partial_results = true answers without missing nodes.",
          node, table, othersThan(node), cause);
    }
    if (missing.size() == tasks.size()) {
      throw code.error(
          "No node answered for %s; node %s did not%s: %s.", table, node, othersThan(node), cause);
    }

    Map<String, List<String>> byCause = new LinkedHashMap<>();
    lost.forEach(
        (task, why) -> {
          if (buffering || task.rows() == 0) {
            byCause.computeIfAbsent(clause(why), unused -> new ArrayList<>()).add(task.nodeId());
          } else {
            warnOfMissing("some rows", List.of(task.nodeId()), clause(why));
          }
        });
    byCause.forEach((why, ids) -> warnOfMissing("the rows", ids, why));
  }

  private void warnOfMissing(String rows, List<String> ids, String cause) {
    execution.warnMissing(
        ids,
        "The answer lacks %s of %s for %s: %s%s."
            .formatted(rows, Member.phrase(ids), table, ids.size() > 1 ? "of each, " : "", cause));
  }

  private String othersThan(String node) {
    List<String> others = missing.stream().filter(id -> !id.equals(node)).distinct().toList();
    if (others.isEmpty()) {
      return "";
    }
    int named = Math.min(others.size(), MAX_NODES_NAMED);
    String more = named < others.size() ? " and " + (others.size() - named) + " more" : "";
    return " (nor did " + String.join(", ", others.subList(0, named)) + more + ")";
  }

  /** A sentence as part of a longer one. */
  private static String clause(RollcallException why) {
    String text = why.getMessage().replaceFirst("\\.+$", "");
    boolean capitalised = text.length() > 1 && !Character.isUpperCase(text.charAt(1));
    return capitalised ? Character.toLowerCase(text.charAt(0)) + text.substring(1) : text;
  }

  private List<Cluster.Delivery> takeWithheld(NodeTask task) {
    return Objects.requireNonNullElse(withheld.remove(task), List.of());
  }

  private void hold(long moreBytes) {
    if (moreBytes != 0) {
      heldBytes += moreBytes;
      memory.resize(heldBytes);
      if (closed.get()) {
        memory.close();
      }
    }
  }
}
