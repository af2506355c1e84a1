package io.rollcall.node.internal.table;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * One append. Each event log gets its own copy of this class, in which width and steps are
 * constants: the JIT then keeps the arrays in registers, and an append makes no garbage.
 */
final class RowAppender implements AppendSteps.Appender {
  private static final int WIDTH = FieldSteps.constant(MethodHandles.lookup(), Integer.class, 0);
  private static final MethodHandle FETCH =
      FieldSteps.constant(MethodHandles.lookup(), MethodHandle.class, 1);
  private static final MethodHandle STORE =
      FieldSteps.constant(MethodHandles.lookup(), MethodHandle.class, 2);

  /** The getters run outside the lock, so one that is slow holds up no other appender. */
  @Override
  public void append(Object row, LogTable log) throws Throwable {
    long[] bits = new long[WIDTH];
    @Nullable Object[] objects = new Object[WIDTH];
    FETCH.invokeExact(row, bits, objects);
    synchronized (log) {
      OpenChunk chunk = log.chunkWithRoom();
      int at = chunk.beginRow();
      STORE.invokeExact(row, bits, objects, chunk, at);
      chunk.endRow(at);
    }
  }
}
