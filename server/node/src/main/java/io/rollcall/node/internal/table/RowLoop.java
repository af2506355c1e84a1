package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.ErrorCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Iterator;

/**
 * The loop over a host's rows. Each set of columns gets its own copy of this class, in which the
 * getters are a constant: the JIT then compiles iterator, getters and stores as one piece, and sees
 * only that table's types.
 */
final class RowLoop implements RowWriter.Loop {
  private static final MethodHandle STEPS =
      FieldSteps.constant(MethodHandles.lookup(), MethodHandle.class, 0);

  /** Row by row, because an iterator may hand out one object again and again with new values. */
  @Override
  public int fill(Iterator<?> rows, int most, RowWriter out, ScanContext context) throws Throwable {
    Cancellation cancellation = context.cancellation();
    int count = 0;
    while (count < most && out.hasRoom()) {
      cancellation.check();
      out.betweenRows();
      if (!rows.hasNext()) {
        out.end();
        break;
      }
      Object row = rows.next();
      if (row == null) {
        throw ErrorCode.NODE_FAILURE.error("One of the rows is null.");
      }
      STEPS.invokeExact(row, out, count++);
      context.advance();
    }
    return count;
  }
}
