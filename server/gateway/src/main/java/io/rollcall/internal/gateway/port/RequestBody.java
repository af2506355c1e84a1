package io.rollcall.internal.gateway.port;

import com.google.common.primitives.Bytes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The body of a request as it arrives. A declared length allocates nothing. */
final class RequestBody implements AutoCloseable {
  static final int MAX_BYTES = 16 << 20;

  /**
   * A request up to this size is never refused for lack of memory, so pings and cancels get
   * through.
   */
  static final int SMALL_BYTES = 64 << 10;

  private static final int START_BYTES = 256;

  private final List<byte[]> pieces = new ArrayList<>();
  private final MemoryBudget.Reservation memory;
  private final long declared;
  private byte[] start = new byte[0];
  private int size;

  /** The declared length is negative if there is none. */
  RequestBody(long declared, MemoryBudget budget) {
    this.declared = declared;
    memory = budget.reserve("Receiving the request");
  }

  /** Throws once the request is to be refused. */
  void add(ByteBuf content) {
    byte[] piece = ByteBufUtil.getBytes(content);
    if (size == 0) {
      start = Arrays.copyOf(piece, Math.min(piece.length, START_BYTES));
    }
    size += piece.length;
    if (Math.max(size, declared) > MAX_BYTES) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The request is larger than the limit of 16 MB; send fewer or smaller values at a time.");
    }
    if (size > SMALL_BYTES) {
      memory.resize(2L * size);
    }
    // Pieces of a byte each would cost far more than is counted.
    int last = pieces.size() - 1;
    if (last >= 0 && pieces.get(last).length < START_BYTES) {
      pieces.set(last, Bytes.concat(pieces.get(last), piece));
    } else {
      pieces.add(piece);
    }
  }

  byte[] start() {
    return start;
  }

  byte[] whole() {
    return pieces.size() == 1 ? pieces.get(0) : Bytes.concat(pieces.toArray(byte[][]::new));
  }

  @Override
  public void close() {
    pieces.clear();
    memory.close();
  }
}
