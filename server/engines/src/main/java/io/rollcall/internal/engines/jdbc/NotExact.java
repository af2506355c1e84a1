package io.rollcall.internal.engines.jdbc;

/** The source might not give exactly our answer, so the work stays with us. */
final class NotExact extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NotExact() {
    super(null, null, false, false);
  }

  static void unless(boolean exact) {
    if (!exact) {
      throw new NotExact();
    }
  }
}
