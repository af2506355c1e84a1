package io.rollcall.internal.gateway.slowlog;

import org.jspecify.annotations.Nullable;

/**
 * Where an entry starts, with all that a parser needs to start there.
 *
 * @param db that of the last {@code use}, which MySQL writes only when it changes
 * @param time that of the entry before, as old servers write a time only when it changes
 */
record Place(long offset, long line, @Nullable String db, @Nullable Long time) {
  static final Place START = new Place(0, 1, null, null);
  static final Place END = new Place(Long.MAX_VALUE, 0, null, null);
}
