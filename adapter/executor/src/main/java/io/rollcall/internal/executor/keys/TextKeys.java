package io.rollcall.internal.executor.keys;

import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;

/** Numbers plain texts. An entry of a batch's dictionary is hashed once for all its rows. */
final class TextKeys extends ColumnKeys {
  private final Selection numberOfCode = new Selection();

  /** By number. That of NULL holds an empty text, and has no slot. */
  private String[] texts = new String[8];

  /** Open addressing. A slot holds a text's hash and, below it, its number plus one; or 0. */
  private long[] slots = new long[Hashes.slotsFor(0)];

  @Override
  public long bytes() {
    return (long) Long.BYTES * slots.length + (long) Integer.BYTES * texts.length;
  }

  @Override
  public boolean takes(Batch batch) {
    return true;
  }

  @Override
  Batch runs(Vector column, Batch batch) {
    return ((TextVector) column).entryCount() == 1 ? batch.slice(0, 1) : batch;
  }

  @Override
  int lookUp(Vector column, Batch batch, int[] numbers) {
    TextVector text = (TextVector) column;
    if (text.entryCount() > batch.count()) {
      return findRows(text, batch.rows(), batch.count(), numbers);
    }
    int[] known = numberOfCode.array(text.entryCount());
    findEntries(text, known);
    return translate(text.codes(), batch.rows(), batch.count(), known, numbers);
  }

  private int findRows(TextVector text, int[] rows, int count, int[] numbers) {
    int signs = 0;
    for (int i = 0; i < count; i++) {
      numbers[rows[i]] = numberIn(slotOf(text.text(rows[i])));
      signs |= numbers[rows[i]];
    }
    return signs;
  }

  private void findEntries(TextVector text, int[] known) {
    for (int code = 0, entries = text.entryCount(); code < entries; code++) {
      known[code] = numberIn(slotOf(text.entry(code)));
    }
  }

  private static int translate(int[] codes, int[] rows, int count, int[] known, int[] numbers) {
    int signs = 0;
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      int number = known[codes[row]];
      numbers[row] = number;
      signs |= number;
    }
    return signs;
  }

  private int numberIn(int slot) {
    return (int) slots[slot] - 1;
  }

  /** The slot that holds the text, or else the free one that would. */
  private int slotOf(String text) {
    int hash = text.hashCode();
    int slot = (int) (Hashes.spread(hash) >>> Hashes.shiftFor(slots.length));
    for (long held = slots[slot]; held != 0; held = slots[slot]) {
      if ((int) (held >> 32) == hash && texts[(int) held - 1].equals(text)) {
        break;
      }
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  @Override
  void prepare(Vector column, Batch batch) {
    long most = (long) size + Math.min(batch.count(), ((TextVector) column).entryCount());
    if (most > slots.length / 2) {
      slots = moved(slots, new long[Hashes.slotsFor(most)]);
    }
  }

  private static long[] moved(long[] from, long[] to) {
    for (long held : from) {
      int slot = (int) (Hashes.spread(held >> 32) >>> Hashes.shiftFor(to.length));
      while (held != 0 && to[slot] != 0) {
        slot = (slot + 1) & (to.length - 1);
      }
      to[slot] |= held;
    }
    return to;
  }

  @Override
  int add(Vector column, int row) {
    String text = ((TextVector) column).text(row);
    int slot = slotOf(text);
    if (slots[slot] == 0) {
      skipNumber();
      texts[size - 1] = text;
      slots[slot] = (long) text.hashCode() << 32 | size;
    }
    return numberIn(slot);
  }

  @Override
  void skipNumber() {
    if (size == texts.length) {
      texts = Arrays.copyOf(texts, 2 * size);
    }
    texts[size++] = "";
  }

  /** Writes the rows' texts with their numbers as codes, so that many groups share one entry. */
  void keepCoded(Batch rows, int[] numbers, TextVector into, int at) {
    while (into.entryCount() < size) {
      into.addEntry(texts[into.entryCount()]);
    }
    int[] codes = into.codes();
    for (int i = 0; i < rows.count(); i++) {
      codes[at + i] = numbers[rows.rows()[i]];
      if (codes[at + i] == nullNumber()) {
        into.setNull(at + i);
      }
    }
  }
}
