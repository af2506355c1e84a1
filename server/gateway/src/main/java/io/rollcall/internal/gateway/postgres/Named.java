package io.rollcall.internal.gateway.postgres;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * A session's prepared statements, or its portals. The one without a name gives way to the next.
 */
final class Named<T> {
  private static final int MAX_COUNT = 10_000;
  private static final int OVERHEAD_BYTES = 500;

  private final Map<String, T> byName = new HashMap<>();
  private final String noun;
  private final ErrorCode unknown;
  private final ErrorCode duplicate;
  private final ToLongFunction<T> size;
  private final Consumer<T> closing;
  private final MemoryBudget.Reservation memory;
  private long bytes;
  private boolean released;

  private Named(
      String noun,
      ErrorCode unknown,
      ErrorCode duplicate,
      ToLongFunction<T> size,
      Consumer<T> closing,
      MemoryBudget budget) {
    this.noun = noun;
    this.unknown = unknown;
    this.duplicate = duplicate;
    this.size = size;
    this.closing = closing;
    memory = budget.reserve("Keeping the " + noun);
  }

  static Named<PreparedRequest> statements(MemoryBudget budget) {
    return new Named<>(
        "prepared statement",
        ErrorCode.UNKNOWN_PREPARED_STATEMENT,
        ErrorCode.DUPLICATE_PREPARED_STATEMENT,
        PreparedRequest::bytes,
        statement -> {},
        budget);
  }

  static Named<Portal> portals(MemoryBudget budget) {
    return new Named<>(
        "cursor",
        ErrorCode.UNKNOWN_CURSOR,
        ErrorCode.DUPLICATE_CURSOR,
        Portal::bytes,
        Portal::close,
        budget);
  }

  T get(String name) {
    T found = byName.get(name);
    if (found == null) {
      throw unknown.error("There is no %s '%.100s'.", noun, name);
    }
    return found;
  }

  void put(String name, T value) {
    if (name.isEmpty()) {
      remove(name);
    } else if (byName.containsKey(name)) {
      throw duplicate.error("There is already a %s '%.100s'.", noun, name);
    } else if (byName.size() >= MAX_COUNT) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The connection already has %,d %ss; close some.", MAX_COUNT, noun);
    }
    count(sizeOf(name, value));
    byName.put(name, value);
  }

  void remove(String name) {
    T removed = byName.remove(name);
    if (removed != null) {
      count(-sizeOf(name, removed));
      closing.accept(removed);
    }
  }

  void removeIf(Predicate<T> unwanted) {
    List.copyOf(byName.keySet()).stream()
        .filter(name -> unwanted.test(get(name)))
        .forEach(this::remove);
  }

  /** Gives the memory back for good. Only this may be called by any thread. */
  synchronized void release() {
    released = true;
    memory.close();
  }

  private long sizeOf(String name, T value) {
    return OVERHEAD_BYTES + 2L * name.length() + size.applyAsLong(value);
  }

  private synchronized void count(long more) {
    memory.resize(released ? 0 : Math.max(0, bytes + more - MessageDecoder.SMALL_BYTES));
    bytes += more;
  }
}
