package io.rollcall.node.internal.watch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stack's frames as text, the innermost first.
 *
 * @param cut whether there were more frames
 */
record CallStack(List<String> frames, @Nullable String appFrame, boolean cut) {
  static final CallStack UNKNOWN = new CallStack(List.of(), null, false);

  @Nullable String topFrame() {
    return frames.isEmpty() ? null : frames.get(0);
  }

  @Nullable String text() {
    return frames.isEmpty() ? null : String.join("\n", frames) + (cut ? "\n..." : "");
  }
}
