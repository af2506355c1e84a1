package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.protocol.wire.EncodedBatch;
import java.util.List;

/**
 * The rows of one reply. Only the last frame of a result may be empty.
 *
 * @param offset how many rows came before
 * @param warnings those that no earlier frame carried
 */
public record Frame(
    long offset, int rows, List<EncodedBatch> batches, boolean last, List<String> warnings) {
  long bytes() {
    return batches.stream().mapToLong(EncodedBatch::getSerializedSize).sum();
  }
}
