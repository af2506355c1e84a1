package io.rollcall.jdbc.internal;

import java.sql.SQLWarning;
import org.jspecify.annotations.Nullable;

/** A chain of warnings. Thread-safe. */
final class Warnings {
  private static final int MAX_LENGTH = 2048;

  private @Nullable SQLWarning first;
  private int length;

  synchronized void add(String sentence) {
    // A pooled connection may be warned for ever and never cleared.
    if (length == MAX_LENGTH) {
      return;
    }
    length++;
    SQLWarning warning = new SQLWarning(sentence, "01000");
    if (first == null) {
      first = warning;
    } else {
      first.setNextWarning(warning);
    }
  }

  synchronized @Nullable SQLWarning first() {
    return first;
  }

  synchronized void clear() {
    first = null;
    length = 0;
  }
}
