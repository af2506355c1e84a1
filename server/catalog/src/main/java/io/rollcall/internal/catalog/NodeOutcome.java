package io.rollcall.internal.catalog;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one node did for one fragment.
 *
 * @param rows the rows that the server received
 * @param bytes the size of the messages that the server received
 * @param operatorRows the rows that came out of the scan, then out of each operator; empty unless
 *     the node finished
 * @param failure why the node is missing, or null if it is not
 */
public record NodeOutcome(
    String nodeId,
    long rows,
    long bytes,
    Duration elapsed,
    List<Long> operatorRows,
    @Nullable String failure) {
  /** With the outcome of another task of the same fragment, which ran there at the same time. */
  public NodeOutcome plus(NodeOutcome other) {
    return new NodeOutcome(
        nodeId,
        rows + other.rows,
        bytes + other.bytes,
        elapsed.compareTo(other.elapsed) < 0 ? other.elapsed : elapsed,
        IntStream.range(0, Math.min(operatorRows.size(), other.operatorRows.size()))
            .mapToObj(i -> operatorRows.get(i) + other.operatorRows.get(i))
            .toList(),
        failure == null ? other.failure : failure);
  }
}
