package io.rollcall.internal.executor.keys;

/** What the hash tables share. Each has a power of two of slots, and fills at most half of them. */
final class Hashes {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Hashes() {}

  /** Folding the halves lets doubles, which differ in their high bits, spread as integers do. */
  static long spread(long value) {
    return (value ^ (value >>> 32)) * GOLDEN_RATIO;
  }

  /** The shift that leaves of a spread value the number of a slot. */
  static int shiftFor(int slots) {
    return Long.numberOfLeadingZeros(slots - 1L);
  }

  static int slotsFor(long keys) {
    return Math.toIntExact(Long.highestOneBit(Math.max(8, keys) - 1) * 4);
  }
}
