package io.rollcall.internal.executor.operator;

import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.executor.rows.RowBuffer;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Unnest;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Repeats rows for the elements of an array. A short array that a batch repeats is read once. */
public final class UnnestOperator implements BatchSource {
  private static final int BYTES_PER_ELEMENT = 64;
  private static final int SHORT_ARRAY = 1 << 10;
  private static final List<@Nullable String> ONE_NULL = Collections.singletonList(null);

  private final BatchSource input;
  private final Unnest plan;
  private final Workspace workspace;
  private final long mostBytes;
  private final Vector[] out;
  private final TextVector elements;
  private final Selection origins = new Selection();
  private final Map<Integer, List<@Nullable String>> byCode = new HashMap<>();
  private long remembered;
  private @Nullable Batch batch;
  private int position;
  private Iterator<@Nullable String> unread = Collections.emptyIterator();

  public UnnestOperator(
      BatchSource input, Unnest plan, List<DataType> outputTypes, Resources resources) {
    this.input = input;
    this.plan = plan;
    workspace = new Workspace(resources.budget(), resources.cancellation()::check);
    mostBytes = Math.min(1 << 20, resources.budget().limit() / 16);
    out = RowBuffer.vectors(outputTypes);
    elements = (TextVector) out[out.length - 1];
  }

  @Override
  public @Nullable Batch next() {
    for (Batch rows = rowsLeft(); rows != null; rows = rowsLeft()) {
      int[] chosen = origins.array(Batch.MAX_ROWS);
      int count = fill(rows, chosen);
      if (count > 0) {
        for (int c = 0; c < rows.width(); c++) {
          RowBuffer.gather(rows.column(c), chosen, 0, count, out[c]);
        }
        return Batch.of(out, count);
      }
    }
    return null;
  }

  private @Nullable Batch rowsLeft() {
    if (batch == null || (position == batch.count() && !unread.hasNext())) {
      byCode.clear();
      workspace.trySpare(-remembered);
      remembered = 0;
      batch = input.next();
      position = 0;
    }
    return batch;
  }

  private int fill(Batch rows, int[] chosen) {
    elements.reset(0);
    int count = 0;
    long bytes = 0;
    while (count < Batch.MAX_ROWS && bytes < mostBytes) {
      if (unread.hasNext()) {
        String element = unread.next();
        elements.ensureCapacity(count + 1);
        elements.set(count, element);
        chosen[count++] = rows.rows()[position - 1];
        bytes += BYTES_PER_ELEMENT + 2L * Footprint.CELL * out.length;
        bytes += element == null ? 0 : (long) Character.BYTES * element.length();
      } else if (position < rows.count()) {
        unread = elementsOf((TextVector) rows.column(plan.getArray()), rows.rows()[position++]);
      } else {
        break;
      }
    }
    return count;
  }

  private Iterator<@Nullable String> elementsOf(TextVector arrays, int row) {
    Iterator<@Nullable String> found =
        arrays.isNull(row) ? Collections.emptyIterator() : read(arrays, row);
    return found.hasNext() || !plan.getKeepsEmpty() ? found : ONE_NULL.iterator();
  }

  private Iterator<@Nullable String> read(TextVector arrays, int row) {
    List<@Nullable String> known = byCode.get(arrays.codes()[row]);
    if (known != null) {
      return known.iterator();
    }
    String array = arrays.text(row);
    // One element may be nearly the whole array, and is built before it is copied.
    workspace.reserve(mostBytes + Footprint.ofArray(3L * Character.BYTES * array.length()));
    long bytes = (long) BYTES_PER_ELEMENT * array.length() / 2;
    if (array.length() > SHORT_ARRAY || !workspace.trySpare(bytes)) {
      return new ArrayText.Cursor(array);
    }
    remembered += bytes;
    known = ArrayText.elements(array);
    byCode.put(arrays.codes()[row], known);
    return known.iterator();
  }

  @Override
  public void close() {
    input.close();
    workspace.close();
  }
}
