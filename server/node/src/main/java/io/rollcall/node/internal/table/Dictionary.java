package io.rollcall.node.internal.table;

import io.rollcall.internal.protocol.TextVector;
import java.util.Arrays;

/** Gives equal strings in one vector the same code. */
final class Dictionary {
  /** Strings made to collide get repeated entries rather than slowing the host down. */
  private static final int MAX_PROBES = 32;

  private final String[] entries;
  private final short[] slots;
  private final int shift;

  /** For at most that many calls of {@link #code} between clearings. */
  Dictionary(int rows) {
    entries = new String[rows];
    slots = new short[Integer.highestOneBit(2 * rows - 1) * 2];
    shift = Integer.numberOfLeadingZeros(slots.length - 1);
  }

  /** The text's code in the vector, to which it is added if it is new. */
  int code(String text, TextVector vector) {
    int slot = (text.hashCode() * 0x9E3779B9) >>> shift;
    for (int probes = 0; slots[slot] != 0 && probes < MAX_PROBES; probes++) {
      if (entries[slots[slot] - 1].equals(text)) {
        return slots[slot] - 1;
      }
      slot = (slot + 1) & (slots.length - 1);
    }
    String repaired = Text.wellFormed(text);
    if (!repaired.equals(text)) {
      return code(repaired, vector);
    }
    int code = vector.addEntry(text);
    entries[code] = text;
    slots[slot] = (short) (code + 1);
    return code;
  }

  /** Unlike the vector's own list this one never moves, so it can be read while it grows. */
  String entry(int code) {
    return entries[code];
  }

  void clear() {
    Arrays.fill(slots, (short) 0);
    Arrays.fill(entries, null);
  }
}
