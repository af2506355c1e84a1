package io.rollcall.internal.protocol;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Bounds what RE2/J would compile a pattern to, without compiling it. The pattern may be invalid.
 */
final class Re2Size {
  private static final java.util.regex.Pattern COUNT =
      java.util.regex.Pattern.compile("\\{(\\d{1,4})(?:,(\\d{0,4}))?}");
  private static final java.util.regex.Pattern FLAGS =
      java.util.regex.Pattern.compile("\\(\\?[imsU-]*\\)");
  private static final long HUGE = 1L << 40;

  private final String source;
  private final Deque<Long> beforeGroups = new ArrayDeque<>();
  private int at;
  private int groups;
  private int largeClasses;
  private long total;

  /** The size of what a repeat here would apply to. */
  private long last;

  Re2Size(String source) {
    this.source = source;
    while (at < source.length() && total < HUGE) {
      step();
    }
  }

  long instructions() {
    return total;
  }

  int groups() {
    return groups;
  }

  int largeClasses() {
    return largeClasses;
  }

  private void step() {
    char symbol = source.charAt(at++);
    switch (symbol) {
      case '(' -> open();
      case ')' -> {
        total += 3;
        last = total - (beforeGroups.isEmpty() ? 0 : beforeGroups.pop());
      }
      case '*', '+', '?', '|' -> {
        total += 2;
        last += 2;
      }
      case '{' -> repeat();
      case '[' -> skipClass();
      case '\\' -> escape();
      default -> atom();
    }
  }

  private void atom() {
    total++;
    last = 1;
  }

  private void open() {
    java.util.regex.Matcher flags = FLAGS.matcher(source).region(at - 1, source.length());
    if (flags.lookingAt()) {
      at = flags.end();
    } else {
      groups++;
      beforeGroups.push(total);
    }
  }

  private void repeat() {
    java.util.regex.Matcher count = COUNT.matcher(source).region(at - 1, source.length());
    if (!count.lookingAt()) {
      atom();
      return;
    }
    at = count.end();
    String most =
        count.group(2) == null || count.group(2).isEmpty() ? count.group(1) : count.group(2);
    long repeated = Math.max(1, Integer.parseInt(most)) * (last + 1);
    total += repeated - last;
    last = repeated;
  }

  private void escape() {
    if (source.startsWith("Q", at)) {
      int end = source.indexOf("\\E", at);
      for (at++; at < (end < 0 ? source.length() : end); at++) {
        atom();
      }
      at += 2;
    } else {
      skipEscaped();
      atom();
    }
  }

  private void skipEscaped() {
    if (at < source.length() && "pP".indexOf(source.charAt(at)) >= 0) {
      largeClasses++;
    }
    boolean braced = source.startsWith("{", at + 1) && "pPx".indexOf(source.charAt(at)) >= 0;
    at = Math.max(at, braced ? source.indexOf('}', at) : at) + 1;
  }

  private void skipClass() {
    at += source.startsWith("^", at) ? 1 : 0;
    int first = at;
    boolean wide = false;
    while (at < source.length() && (at == first || source.charAt(at) != ']')) {
      int named = source.startsWith("[:", at) ? source.indexOf(":]", at) : -1;
      wide |= source.charAt(at) > Byte.MAX_VALUE || source.startsWith("\\x{", at);
      if (named > 0) {
        at = named + 2;
      } else if (source.charAt(at++) == '\\') {
        skipEscaped();
      }
    }
    at++;
    largeClasses += wide ? 1 : 0;
    atom();
  }
}
