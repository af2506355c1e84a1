package io.rollcall.node.internal.inspect.traffic;

import static io.rollcall.node.internal.inspect.traffic.Members.field;

import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What HikariCP's fields tell. */
final class Hikari {
  private static final String PACKAGE = "com.zaxxer.hikari.";
  private static final Integer IN_USE = 1;

  private Hikari() {}

  private static boolean owns(Object object) {
    return object.getClass().getName().startsWith(PACKAGE);
  }

  /** The name of a statement's pool; null if that is not HikariCP. */
  static @Nullable String poolOf(Object statement) throws IllegalAccessException {
    return owns(statement)
        ? Members.text(
            field(field(entryOf(field(statement, "connection")), "hikariPool"), "poolName"))
        : null;
  }

  /** The pool's own object for a borrowed connection; null if that is not HikariCP. */
  static @Nullable Object entryOf(@Nullable Object connection) throws IllegalAccessException {
    return connection != null && owns(connection) ? field(connection, "poolEntry") : null;
  }

  static boolean isBorrowed(@Nullable Object entry) {
    try {
      return IN_USE.equals(field(entry, "state"));
    } catch (IllegalAccessException unknown) {
      return true;
    }
  }

  /** The borrowed entries of the pools, each with a value that changes when it is given back. */
  static IdentityHashMap<Object, Object> borrowed(List<Object> pools)
      throws IllegalAccessException {
    IdentityHashMap<Object, Object> borrowed = new IdentityHashMap<>();
    for (Object pool : pools) {
      if (field(field(pool, "connectionBag"), "sharedList") instanceof List<?> entries) {
        for (Object entry : entries) {
          if (IN_USE.equals(field(entry, "state"))) {
            borrowed.put(entry, field(entry, "lastAccessed"));
          }
        }
      }
    }
    return borrowed;
  }
}
