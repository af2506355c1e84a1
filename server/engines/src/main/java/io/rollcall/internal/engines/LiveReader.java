package io.rollcall.internal.engines;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.NodeOutcome;
import io.rollcall.internal.executor.Pipeline;
import io.rollcall.internal.executor.operator.Concatenation;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The nodes' batches, completed by the server where a node could run only part of the fragment. */
public final class LiveReader implements Engine.Reader {
  private final Cluster.Deliveries deliveries;
  private final List<NodeFragment> fragments;
  private final Execution execution;
  private final BatchSource batches = new Concatenation(this::nextDelivery);

  public LiveReader(
      Cluster.Deliveries deliveries, List<NodeFragment> fragments, Execution execution) {
    this.deliveries = deliveries;
    this.fragments = fragments;
    this.execution = execution;
  }

  @Override
  public @Nullable Batch next() {
    return batches.next();
  }

  /** Running the remainder batch by batch is right, because every pushed operator is partial. */
  private @Nullable BatchSource nextDelivery() {
    Cluster.Delivery delivery = deliveries.next();
    if (delivery == null) {
      return null;
    }
    BatchSource batch = BatchSource.of(List.of(delivery.batch()));
    Pipeline remainder = fragments.get(delivery.assignment()).remainder();
    return remainder == null
        ? batch
        : remainder.open(batch, execution.budget(), execution.cancellation());
  }

  /** Counts are given for the operators as planned, without those added for a node or a user. */
  @Override
  public List<NodeOutcome> outcomes() {
    List<NodeOutcome> tasks = deliveries.outcomes();
    Map<String, NodeOutcome> byNode = new LinkedHashMap<>();
    for (int t = 0; t < tasks.size(); t++) {
      NodeOutcome task = tasks.get(t);
      List<Long> counts = task.operatorRows();
      int added = Math.min(fragments.get(t).added(), Math.max(0, counts.size() - 1));
      byNode.merge(
          task.nodeId(),
          new NodeOutcome(
              task.nodeId(),
              task.rows(),
              task.bytes(),
              task.elapsed(),
              counts.subList(added, counts.size()),
              task.failure()),
          NodeOutcome::plus);
    }
    return List.copyOf(byNode.values());
  }

  @Override
  public void close() {
    batches.close();
    deliveries.close();
  }
}
