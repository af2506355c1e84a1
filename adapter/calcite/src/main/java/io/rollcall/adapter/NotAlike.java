package io.rollcall.adapter;

import java.util.Optional;
import java.util.function.Supplier;

/** The server might not give Calcite's answer, so the work stays in the application. */
final class NotAlike extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NotAlike() {
    super(null, null, false, false);
  }

  static void unless(boolean alike) {
    if (!alike) {
      throw new NotAlike();
    }
  }

  static <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (NotAlike e) {
      return Optional.empty();
    }
  }
}
