package io.rollcall.node.internal.inspect.values;

import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.Date;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JDK's plain values. A subclass is none of them, since its methods are the application's. */
public final class PlainValues {
  private static final int MAX_BOXES = 4;
  private static final Map<Class<?>, Reading> READINGS = new HashMap<>();

  private record Reading(Class<?> gives, Function<Object, Object> read) {}

  static {
    for (Class<?> same :
        new Class<?>[] {
          String.class,
          Boolean.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          BigDecimal.class,
          Instant.class,
          LocalDateTime.class,
          LocalDate.class,
          Duration.class
        }) {
      READINGS.put(same, new Reading(same, value -> value));
    }
    for (Class<?> text :
        new Class<?>[] {
          Character.class,
          UUID.class,
          URI.class,
          Locale.class,
          Currency.class,
          LocalTime.class,
          YearMonth.class,
          Period.class
        }) {
      READINGS.put(text, new Reading(String.class, Object::toString));
    }
    add(BigInteger.class, BigDecimal.class, BigDecimal::new);
    add(OffsetDateTime.class, Instant.class, OffsetDateTime::toInstant);
    add(ZonedDateTime.class, Instant.class, ZonedDateTime::toInstant);
    add(AtomicBoolean.class, Boolean.class, AtomicBoolean::get);
    add(AtomicInteger.class, Integer.class, AtomicInteger::get);
    add(AtomicLong.class, Long.class, AtomicLong::get);
    add(LongAdder.class, Long.class, LongAdder::sum);
    add(Date.class, Instant.class, PlainValues::momentOf);
  }

  private PlainValues() {}

  /** The class that {@link #of} gives for such values; null if they are not plain. */
  public static @Nullable Class<?> classOf(Class<?> type) {
    if (Enum.class.isAssignableFrom(type)) {
      return String.class;
    }
    Reading reading =
        readingOf(type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type);
    return reading == null ? null : reading.gives();
  }

  /** Text, a number, a boolean, a time or a duration; null if the value is not plain. */
  public static @Nullable Object of(Object value) {
    if (value instanceof String || value instanceof Long || value instanceof Integer) {
      return value;
    }
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    Reading reading = readingOf(value.getClass());
    return reading == null ? null : reading.read().apply(value);
  }

  /** What an Optional, an AtomicReference or a completed future holds; else the object itself. */
  public static @Nullable Object unboxed(@Nullable Object box) {
    Object value = box;
    for (int i = 0; i < MAX_BOXES && value != null; i++) {
      if (value instanceof Optional<?> optional) {
        value = optional.orElse(null);
      } else if (value instanceof AtomicReference<?> reference) {
        value = reference.get();
      } else if (value instanceof CompletableFuture<?> future
          && value.getClass() == CompletableFuture.class
          && future.isDone()
          && !future.isCompletedExceptionally()) {
        value = future.join();
      } else {
        break;
      }
    }
    return value;
  }

  /** The dates of java.sql are known by their module, which a runtime may lack. */
  private static @Nullable Reading readingOf(Class<?> type) {
    boolean ofJdbc = type.getSuperclass() == Date.class && type.getName().startsWith("java.sql.");
    return READINGS.get(ofJdbc ? Date.class : type);
  }

  @SuppressWarnings("JavaUtilDate") // toInstant fails for some of its subclasses
  private static Instant momentOf(Date date) {
    return Instant.ofEpochMilli(date.getTime());
  }

  private static <T, V> void add(Class<T> type, Class<V> gives, Function<T, V> read) {
    READINGS.put(type, new Reading(gives, value -> read.apply(type.cast(value))));
  }
}
