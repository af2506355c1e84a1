package io.rollcall.node.internal.jvm;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.Date;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes any value as text of a bounded length. It calls {@code toString} only on the JDK's small
 * values: that of a record around a million strings would fill the heap.
 */
final class BoundedText {
  private static final int MAX_DEPTH = 8;
  private static final int MAX_BITS = 1024;

  private static final Pattern SMALL =
      Pattern.compile(
          "java\\.(time|math)\\..*|java\\.lang\\.(Boolean|Character|Byte|Short|Integer|Long|Float|Double|Class|StackTraceElement)"
              + "|java\\.net\\.(UR[IL]|Inet\\w*Address)|java\\.io\\.File|sun\\.nio\\.cs\\..*|java\\.util\\.(UUID|Locale|Currency|logging\\.Level|regex\\.Pattern)"
              + "|java\\.util\\.concurrent\\.atomic\\.(Atomic(Boolean|Integer|Long)|\\w+Adder)|javax\\.management\\.ObjectName");

  private final StringBuilder text = new StringBuilder();
  private final int limit;

  private BoundedText(int limit) {
    this.limit = limit;
  }

  /** A longer text is cut to one character more than the limit. */
  static String of(@Nullable Object value, int limit) {
    BoundedText bounded = new BoundedText(limit);
    bounded.add(value, 0);
    return bounded.text.toString();
  }

  static boolean isList(Object value) {
    return value instanceof Collection<?> || value.getClass().isArray();
  }

  static Iterable<?> items(Object list) {
    if (list instanceof Collection<?> collection) {
      return collection;
    }
    Iterable<Object> elements =
        () ->
            IntStream.range(0, Array.getLength(list)).mapToObj(i -> Array.get(list, i)).iterator();
    return elements;
  }

  @SuppressWarnings("JavaUtilDate") // JMX has no other type for a time
  private void add(@Nullable Object value, int depth) {
    if (value == null || value instanceof CharSequence) {
      append(value == null ? "null" : (CharSequence) value);
    } else if (depth > MAX_DEPTH) {
      append("...");
    } else if (value instanceof Enum<?> constant) {
      append(constant.name());
    } else if (value instanceof Date date) {
      append(Instant.ofEpochMilli(date.getTime()).toString());
    } else if (value instanceof byte[] || value instanceof char[]) {
      // These hold keys and passwords more often than anything worth reading.
      append(value.getClass().getComponentType() + "[" + Array.getLength(value) + "]");
    } else if (isList(value)) {
      addEach(
          items(value),
          depth == 0 ? "" : "[",
          depth == 0 ? " " : ", ",
          depth == 0 ? "" : "]",
          depth);
    } else if (value instanceof Map<?, ?> map) {
      addEach(map.entrySet(), "{", ", ", "}", depth);
    } else if (value instanceof Map.Entry<?, ?> entry) {
      add(entry.getKey(), depth);
      append("=");
      add(entry.getValue(), depth + 1);
    } else if (value instanceof Optional<?> optional) {
      add(optional.orElse(null), depth + 1);
    } else if (value instanceof Record) {
      addRecord(value, depth);
    } else if (isSmall(value)) {
      append(value.toString());
    } else if (value instanceof Number number) {
      append(Double.toString(number.doubleValue()));
    } else {
      append(value.getClass().getName());
    }
  }

  private void addEach(Iterable<?> parts, String open, String between, String close, int depth) {
    append(open);
    for (Iterator<?> each = parts.iterator(); text.length() <= limit && each.hasNext(); ) {
      add(each.next(), depth + 1);
      append(each.hasNext() ? between : "");
    }
    append(close);
  }

  private void addRecord(Object value, int depth) {
    append(value.getClass().getSimpleName() + "[");
    String between = "";
    for (RecordComponent component : value.getClass().getRecordComponents()) {
      append(between + component.getName() + "=");
      between = ", ";
      try {
        Field field = value.getClass().getDeclaredField(component.getName());
        add(text.length() <= limit && field.trySetAccessible() ? field.get(value) : "?", depth + 1);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("A record lacks the field of a component.", e);
      }
    }
    append("]");
  }

  private static boolean isSmall(Object value) {
    if (value instanceof BigDecimal decimal) {
      return isSmall(decimal.unscaledValue());
    }
    if (value instanceof BigInteger integer) {
      return integer.bitLength() <= MAX_BITS;
    }
    return value instanceof Path || SMALL.matcher(value.getClass().getName()).matches();
  }

  private void append(CharSequence more) {
    text.append(more, 0, Math.min(more.length(), limit + 1 - text.length()));
  }
}
