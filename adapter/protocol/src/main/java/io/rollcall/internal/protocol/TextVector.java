package io.rollcall.internal.protocol;

import java.util.Arrays;

/**
 * Dictionary-coded text: each row holds a position in a list of strings, so that work on a string
 * can be done once for all the rows that share it. Entries may repeat. It also holds the types that
 * are {@linkplain DataType#isStructured structured}, each in its own order.
 */
public final class TextVector extends Vector {
  private static final int STRING_OVERHEAD = 48;

  private int[] codes;
  private String[] entries = new String[4];
  private int entryCount;
  private long textBytes;

  public TextVector(int capacity) {
    this(DataType.VARCHAR, capacity);
  }

  TextVector(DataType type, int capacity) {
    super(type, capacity);
    codes = new int[capacity];
  }

  /** Orders by code point. {@link String#compareTo} would put U+1F600 before U+FFFD. */
  public static int compare(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      char a = left.charAt(i);
      char b = right.charAt(i);
      if (a != b) {
        boolean supplementary = Character.isSurrogate(a);
        if (supplementary == Character.isSurrogate(b)) {
          return a - b;
        }
        return supplementary ? 1 : -1;
      }
    }
    return left.length() - right.length();
  }

  public int[] codes() {
    return codes;
  }

  public int entryCount() {
    return entryCount;
  }

  public String entry(int code) {
    return entries[code];
  }

  /** Adds a dictionary entry without looking for an equal one, and returns its code. */
  public int addEntry(String text) {
    if (entryCount == entries.length) {
      entries = Arrays.copyOf(entries, entryCount * 2);
    }
    entries[entryCount] = text;
    textBytes += STRING_OVERHEAD + 2L * text.length();
    return entryCount++;
  }

  /** Adds all the entries of another, in their order. */
  public void addEntries(TextVector other) {
    int needed = entryCount + other.entryCount;
    if (needed > entries.length) {
      entries = Arrays.copyOf(entries, Math.max(needed, 2 * entries.length));
    }
    System.arraycopy(other.entries, 0, entries, entryCount, other.entryCount);
    entryCount = needed;
    textBytes += other.textBytes;
  }

  public String text(int row) {
    return entries[codes[row]];
  }

  /** Gives the row an entry of its own, unless the newest entry is this very string. */
  @SuppressWarnings("ReferenceEquality")
  public void setText(int row, String text) {
    boolean repeated = entryCount > 0 && entries[entryCount - 1] == text;
    codes[row] = repeated ? entryCount - 1 : addEntry(text);
  }

  /** Changes an entry for every row that has its code. */
  public void replaceEntry(int code, String text) {
    textBytes += 2L * (text.length() - entries[code].length());
    entries[code] = text;
  }

  @Override
  public void reset(int rows) {
    super.reset(rows);
    Arrays.fill(entries, 0, entryCount, null);
    entryCount = 0;
    textBytes = 0;
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    String left = text(row);
    String right = ((TextVector) other).text(otherRow);
    if (left.equals(right)) {
      return 0;
    }
    return switch (type().form()) {
      case INTERVAL -> Interval.ofPrinted(left).compareTo(Interval.ofPrinted(right));
      case ARRAY -> ArrayText.compare(left, right, type().elementType());
      case JSONB -> JsonValue.compare(left, right);
      default -> compare(left, right);
    };
  }

  @Override
  public long hash(int row) {
    return switch (type().form()) {
      case INTERVAL -> Interval.ofPrinted(text(row)).span();
      case ARRAY -> ArrayText.hash(text(row), type().elementType());
      case JSONB -> JsonValue.hash(text(row));
      default -> text(row).hashCode();
    };
  }

  @Override
  void resize(int rows) {
    codes = Arrays.copyOf(codes, rows);
  }

  @Override
  Object box(int row) {
    return text(row);
  }

  @Override
  void unbox(int row, Object value) {
    setText(row, (String) value);
  }

  @Override
  void copyValue(int row, Vector source, int sourceRow) {
    setText(row, ((TextVector) source).text(sourceRow));
  }

  /** Keeps a small dictionary small, so that later work is still done once for each string. */
  @Override
  void gatherValues(int at, Vector source, int[] chosen, int from, int count) {
    TextVector text = (TextVector) source;
    if (text.entryCount > count) {
      gatherEach(at, source, chosen, from, count);
      return;
    }
    int[] ownCodePlusOne = new int[text.entryCount];
    for (int i = 0; i < count; i++) {
      int code = text.codes[chosen[from + i]];
      if (ownCodePlusOne[code] == 0) {
        ownCodePlusOne[code] = addEntry(text.entries[code]) + 1;
      }
      codes[at + i] = ownCodePlusOne[code] - 1;
    }
  }

  @Override
  long valueBytes() {
    return (long) Integer.BYTES * (codes.length + entries.length) + textBytes;
  }
}
