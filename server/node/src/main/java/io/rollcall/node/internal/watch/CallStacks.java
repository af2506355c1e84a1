package io.rollcall.node.internal.watch;

import io.rollcall.node.internal.reach.AppCode;
import io.rollcall.node.internal.reach.Frames;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import org.jspecify.annotations.Nullable;

/** The stacks and names of one watch, each kept once. */
final class CallStacks {
  private static final int ENTRY_BYTES = 96;

  private final AppCode app;
  private final Map<CallStack, CallStack> stacks = new HashMap<>();
  private final Map<String, String> texts = new HashMap<>();
  private final IdentityHashMap<RecordedStackTrace, CallStack> recent = new IdentityHashMap<>();
  private long bytes;

  CallStacks(AppCode app) {
    this.app = app;
  }

  long bytes() {
    return bytes;
  }

  /** The recording's own objects are far larger than ours, so none is kept for long. */
  void forgetRecorded() {
    recent.clear();
  }

  /** Without the constructors of {@code made}, if that class is given, and of its parents. */
  CallStack of(@Nullable RecordedStackTrace trace, @Nullable String made) {
    if (trace == null) {
      return CallStack.UNKNOWN;
    }
    return recent.computeIfAbsent(
        trace, first -> of(withoutConstructors(framesOf(trace), made), trace.isTruncated()));
  }

  CallStack of(List<StackTraceElement> frames, boolean cut) {
    List<String> lines = frames.stream().map(frame -> shared(Frames.text(frame))).toList();
    int at = app.appFrame(frames.size(), i -> frames.get(i).getClassName());
    CallStack stack = new CallStack(lines, at < 0 ? null : lines.get(at), cut);
    CallStack known = stacks.putIfAbsent(stack, stack);
    bytes += known == null ? ENTRY_BYTES + (long) Long.BYTES * lines.size() : 0;
    return known == null ? stack : known;
  }

  String shared(String text) {
    String known = texts.putIfAbsent(text, text);
    bytes += known == null ? ENTRY_BYTES + 2L * text.length() : 0;
    return known == null ? text : known;
  }

  private static List<StackTraceElement> framesOf(RecordedStackTrace trace) {
    List<StackTraceElement> frames = new ArrayList<>();
    for (RecordedFrame frame : trace.getFrames()) {
      RecordedMethod method = frame.getMethod();
      if (method != null && method.getType() != null && !method.isHidden()) {
        String type = method.getType().getName();
        int line = Modifier.isNative(method.getModifiers()) ? -2 : frame.getLineNumber();
        frames.add(new StackTraceElement(type, method.getName(), likelyFile(type), line));
      }
    }
    return frames;
  }

  /** A recording names no files. This one makes a Java frame read as in {@code jvm.threads}. */
  private static String likelyFile(String type) {
    int start = type.lastIndexOf('.') + 1;
    int nested = type.indexOf('$', start + 1);
    return type.substring(start, nested < 0 ? type.length() : nested) + ".java";
  }

  private static List<StackTraceElement> withoutConstructors(
      List<StackTraceElement> frames, @Nullable String made) {
    int from = 0;
    for (int i = 0; i < frames.size() && frames.get(i).getMethodName().equals("<init>"); i++) {
      from = frames.get(i).getClassName().equals(made) ? i + 1 : from;
    }
    return frames.subList(from, frames.size());
  }
}
