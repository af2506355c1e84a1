package io.rollcall.internal.gateway.slowlog;

import org.jspecify.annotations.Nullable;

/** Rows that are read from files as they are asked for. */
interface Rows<T> extends AutoCloseable {
  /** Null at the end. */
  @Nullable T next();

  @Override
  void close();
}
