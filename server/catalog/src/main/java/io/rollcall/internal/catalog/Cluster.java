package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Fragment;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The nodes, as an engine sees them. */
public interface Cluster {
  /** The nodes that are up or lost, ordered by id. Does no I/O. */
  List<Member> roster();

  /** The starts of nodes that have ended within a day, the latest first. Does no I/O. */
  List<Departure> departures();

  /**
   * Sends every assignment at once, and returns without waiting. A node that is lost, dies, fails
   * or stands still fails the stream by name or, with {@code partial_results}, becomes a warning.
   *
   * @param table the table's name, for messages
   * @param wholeNodes whether a node that goes missing must contribute no rows at all
   */
  Deliveries scatter(
      TableName table, List<Assignment> assignments, boolean wholeNodes, Execution execution);

  /** Cancels the statement with that id in {@code cluster.processlist}, on whichever node. */
  void kill(String statementId, Execution execution);

  /** Stops awaiting a lost node. */
  void forget(String nodeId);

  /**
   * The same for the nodes that keep a stored table, none of which may be missing. Only here may a
   * node have several assignments.
   */
  Deliveries scatterToAll(TableName table, List<Assignment> assignments, Execution execution);

  /**
   * A start of a node that statements no longer await, with the tables that it had.
   *
   * @param orderly whether it said goodbye
   * @param missed whether it vanished so lately that answers say so; not once it has been forgotten
   *     or its id is back
   */
  record Departure(Member node, Instant at, boolean orderly, boolean missed) {}

  /** A fragment for one node, and the types of the columns that it gives. */
  record Assignment(Member node, Fragment fragment, List<DataType> outputTypes) {}

  /** A batch, never empty, from the assignment at that position. */
  record Delivery(int assignment, Batch batch) {}

  /** The nodes' batches as they arrive. A node is held back while its batches lie unread. */
  interface Deliveries extends AutoCloseable {
    /** Waits for a batch, or for the statement's cancellation. Null once all nodes are done. */
    @Nullable Delivery next();

    /** One for each assignment, in their order. */
    List<NodeOutcome> outcomes();

    /** Stops the nodes that are still at work. */
    @Override
    void close();
  }
}
