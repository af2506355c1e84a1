package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.ArrayText;
import org.jspecify.annotations.Nullable;

/** Writes an array's text, and reserves it as it grows. */
public final class ArrayBuilder {
  private final StringBuilder text = new StringBuilder("{");
  private final Workspace room;

  public ArrayBuilder(Workspace room) {
    this.room = room;
  }

  /** The element is as an array holds it. */
  public ArrayBuilder add(@Nullable String element) {
    room.checkpoint();
    // Each character may need an escape.
    room.reserveBuilder(text.length() + (element == null ? 0 : 2L * element.length()));
    ArrayText.append(text, element);
    return this;
  }

  public String build() {
    return text.append('}').toString();
  }
}
