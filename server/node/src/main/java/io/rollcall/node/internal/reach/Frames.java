package io.rollcall.node.internal.reach;

import org.jspecify.annotations.Nullable;

/** Stacks as tables show them. */
public final class Frames {
  /** The innermost frames that a stack shows. */
  public static final int MOST = 512;

  private Frames() {}

  /** Without its module and loader, a frame reads the same on every Java version. */
  public static String text(StackTraceElement frame) {
    return append(new StringBuilder(), frame).toString();
  }

  /** A frame on each line; null for no frames. */
  public static @Nullable String text(StackTraceElement[] stack) {
    if (stack.length == 0) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < Math.min(stack.length, MOST); i++) {
      append(i == 0 ? text : text.append('\n'), stack[i]);
    }
    return text.append(stack.length > MOST ? "\n..." : "").toString();
  }

  private static StringBuilder append(StringBuilder text, StackTraceElement frame) {
    text.append(frame.getClassName()).append('.').append(frame.getMethodName()).append('(');
    if (frame.isNativeMethod()) {
      text.append("Native Method");
    } else if (frame.getFileName() == null) {
      text.append("Unknown Source");
    } else {
      text.append(frame.getFileName());
      if (frame.getLineNumber() >= 0) {
        text.append(':').append(frame.getLineNumber());
      }
    }
    return text.append(')');
  }
}
