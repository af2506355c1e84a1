package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.keys.KeyTable;
import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code x IN (constants)}, by hashing. A miss is NULL if the list holds a NULL. */
final class InList implements Evaluator {
  private static final int BYTES_PER_ITEM = 64;

  private final List<Evaluator> items;
  private final Evaluator lookup;
  private final Selection matches = new Selection();
  private @Nullable KeyTable set;
  private boolean holdsNull;

  InList(CallSite call) {
    call.requireAll(call.argument(0).type());
    items = call.arguments().subList(1, call.arguments().size());
    call.require(
        call.type().equals(DataType.BOOLEAN)
            && items.stream().allMatch(Constant.class::isInstance));
    call.workspace().keep((long) BYTES_PER_ITEM * items.size());
    lookup = new StrictCall(call.choices(), List.of(call.argument(0)), this::lookUp, true);
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public Vector evaluate(Batch batch) {
    return lookup.evaluate(batch);
  }

  @Override
  public int select(Batch batch, int[] selected) {
    return lookup.select(batch, selected);
  }

  private void lookUp(Vector[] in, int[] rows, int count, Vector out) {
    int[] found = matches.array(rows[count - 1] + 1);
    set(in[0].type()).find(Batch.of(in, 0).select(rows, count), found);
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      Kernel.longs(out)[row] = found[row] == KeyTable.ABSENT ? 0 : 1;
      if (holdsNull && found[row] == KeyTable.ABSENT) {
        out.setNull(row);
      }
    }
  }

  private KeyTable set(DataType type) {
    if (set == null) {
      KeyTable values = new KeyTable(List.of(type));
      for (Evaluator item : items) {
        Vector value = ((Constant) item).value();
        holdsNull |= value.isNull(0);
        values.insert(Batch.of(new Vector[] {value}, 1), new int[1]);
      }
      set = values;
    }
    return set;
  }
}
