package io.rollcall.node.internal.jvm;

import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;

/** The parts of each item in turn. The iterator of a stream's flatMap would read further ahead. */
final class FlatMapped<T, R> implements Iterator<R> {
  private final Iterator<T> items;
  private final Function<T, ? extends Iterable<? extends R>> partsOf;
  private Iterator<? extends R> parts = Collections.emptyIterator();

  private FlatMapped(Iterator<T> items, Function<T, ? extends Iterable<? extends R>> partsOf) {
    this.items = items;
    this.partsOf = partsOf;
  }

  static <T, R> Iterable<R> of(
      Iterable<T> items, Function<T, ? extends Iterable<? extends R>> partsOf) {
    return () -> new FlatMapped<>(items.iterator(), partsOf);
  }

  @Override
  public boolean hasNext() {
    while (!parts.hasNext() && items.hasNext()) {
      parts = partsOf.apply(items.next()).iterator();
    }
    return parts.hasNext();
  }

  @Override
  public R next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return parts.next();
  }
}
