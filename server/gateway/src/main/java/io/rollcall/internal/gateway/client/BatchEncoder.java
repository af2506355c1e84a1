package io.rollcall.internal.gateway.client;

import io.rollcall.internal.gateway.connections.FrameEncoder;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchCodec;
import io.rollcall.internal.protocol.wire.EncodedBatch;
import java.util.ArrayList;
import java.util.List;

/** Frames as our driver takes them: in columns. */
final class BatchEncoder implements FrameEncoder<List<EncodedBatch>> {
  private final List<EncodedBatch> batches = new ArrayList<>();

  @Override
  public int bytesPerCell() {
    return 2 * Long.BYTES;
  }

  @Override
  public int bytesPerCharacter() {
    return 2;
  }

  @Override
  public void add(Batch batch) {
    batches.add(BatchCodec.encode(batch));
  }

  @Override
  public List<EncodedBatch> finish() {
    return batches;
  }
}
