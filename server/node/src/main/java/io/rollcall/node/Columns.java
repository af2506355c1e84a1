package io.rollcall.node;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.node.internal.table.Field;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns, listed as lambdas. Immutable: each method returns a longer list.
 *
 * <pre>{@code
 * Columns.<Session>create()
 *     .add("user", String.class, session -> session.user().name())
 *     .addLong("requests", Session::requestCount)
 * }</pre>
 *
 * <p>Each method throws {@link IllegalArgumentException} for a name that is empty or starts with
 * {@code node_}, and for a type that has no SQL type.
 */
public final class Columns<T> {
  private final List<Field> fields;

  private Columns(List<Field> fields) {
    this.fields = fields;
  }

  /** An empty list. */
  public static <T> Columns<T> create() {
    return new Columns<>(List.of());
  }

  /** Adds a column of any type that a record component may have. Null reads as NULL. */
  public <V> Columns<T> add(
      String name, Class<V> type, Function<? super T, ? extends @Nullable V> getter) {
    requireNonNull(getter, "getter");
    return with(Field.ofObject(name, type, row -> getter.apply(cast(row))));
  }

  /** Adds a {@code BOOLEAN} column. */
  public Columns<T> addBoolean(String name, Predicate<? super T> getter) {
    requireNonNull(getter, "getter");
    return with(Field.ofLong(name, DataType.BOOLEAN, row -> getter.test(cast(row)) ? 1 : 0));
  }

  /** Adds an {@code INTEGER} column. */
  public Columns<T> addInt(String name, ToIntFunction<? super T> getter) {
    requireNonNull(getter, "getter");
    return with(Field.ofLong(name, DataType.INTEGER, row -> getter.applyAsInt(cast(row))));
  }

  /** Adds a {@code BIGINT} column. */
  public Columns<T> addLong(String name, ToLongFunction<? super T> getter) {
    requireNonNull(getter, "getter");
    return with(Field.ofLong(name, DataType.BIGINT, row -> getter.applyAsLong(cast(row))));
  }

  /** Adds a {@code DOUBLE} column. */
  public Columns<T> addDouble(String name, ToDoubleFunction<? super T> getter) {
    requireNonNull(getter, "getter");
    return with(Field.ofDouble(name, DataType.DOUBLE, row -> getter.applyAsDouble(cast(row))));
  }

  /** Adds a {@code DECIMAL(precision, scale)} column. Null reads as NULL. */
  public Columns<T> addDecimal(
      String name, int precision, int scale, Function<? super T, @Nullable BigDecimal> getter) {
    requireNonNull(getter, "getter");
    return with(Field.ofDecimal(name, precision, scale, row -> getter.apply(cast(row))));
  }

  List<Field> fields() {
    return fields;
  }

  private Columns<T> with(Field field) {
    return new Columns<>(Stream.concat(fields.stream(), Stream.of(field)).toList());
  }

  @SuppressWarnings("unchecked") // Node only pairs these columns with rows of T
  private T cast(Object row) {
    return (T) row;
  }
}
