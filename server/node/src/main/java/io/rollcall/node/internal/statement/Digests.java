package io.rollcall.node.internal.statement;

import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Remembers digests, since applications prepare the same few texts again and again. Thread-safe.
 */
public final class Digests {
  private static final int SLOTS = 256;
  private static final int MAX_KEPT_LENGTH = 2048;

  private final AtomicReferenceArray<Digested> kept = new AtomicReferenceArray<>(SLOTS);

  /** A text with its digest. */
  public record Digested(RedactableSql text, long digest) {}

  public Digested of(String sql, RedactableSql.Dialect dialect, boolean prepared) {
    RedactableSql text = RedactableSql.of(sql, dialect);
    if (!prepared || sql.length() > MAX_KEPT_LENGTH) {
      return new Digested(text, text.digest());
    }
    int slot = sql.hashCode() & (SLOTS - 1);
    Digested known = kept.get(slot);
    if (known == null || !known.text().equals(text)) {
      known = new Digested(text, text.digest());
      kept.set(slot, known);
    }
    return known;
  }
}
