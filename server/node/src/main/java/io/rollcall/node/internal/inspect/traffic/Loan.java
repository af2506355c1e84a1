package io.rollcall.node.internal.inspect.traffic;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.rollcall.node.internal.reach.Frames;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A connection that a data source has handed out. Thread-safe. */
final class Loan {
  private static final Pattern POOLS =
      Pattern.compile(
          "(com\\.zaxxer\\.hikari|com\\.mchange|com\\.alibaba\\.druid\\.pool|io\\.agroal\\.pool|oracle\\.ucp"
              + "|org\\.apache\\.(commons\\.dbcp2?|tomcat\\.dbcp|tomcat\\.jdbc\\.pool))\\..*");

  /** Connections leak from few places. */
  private static final Interner<List<StackTraceElement>> STACKS = Interners.newWeakInterner();

  final String pool;
  final String thread = Thread.currentThread().getName();
  final long since = System.nanoTime();

  private final String sourceClass;
  private final WeakReference<Object> connection;
  private final @Nullable WeakReference<Object> hikariEntry;
  private @Nullable Throwable origin = new BorrowedHere();
  private List<StackTraceElement> stack = List.of();
  private boolean ofAPool;

  /** Never thrown: making one is the cheapest way to note a stack. */
  private static final class BorrowedHere extends Throwable {
    private static final long serialVersionUID = 1;
  }

  /** Made on the borrower's thread. The sources are those that the call went through. */
  Loan(List<Object> sources, Object connection) throws IllegalAccessException {
    Object source = sources.get(0);
    String name = null;
    for (Object each : sources) {
      name = Members.text(Members.field(each, "poolName"));
      if (name != null || isPoolCode(each.getClass().getName())) {
        source = each;
        break;
      }
    }
    sourceClass = source.getClass().getName();
    pool = name == null ? sourceClass : name;
    this.connection = new WeakReference<>(connection);
    Object entry = Hikari.entryOf(connection);
    hikariEntry = entry == null ? null : new WeakReference<>(entry);
  }

  static boolean isPoolCode(String className) {
    return POOLS.matcher(className).matches();
  }

  @Nullable Object hikariEntry() {
    return hikariEntry == null ? null : hikariEntry.get();
  }

  /** The first call lets go of the JVM's own note, which keeps class loaders alive. */
  synchronized List<StackTraceElement> stack() {
    if (origin != null) {
      stack =
          STACKS.intern(
              Stream.of(origin.getStackTrace())
                  .dropWhile(frame -> frame.getClassName().startsWith("io.rollcall.node."))
                  .limit(Frames.MOST + 1L)
                  .toList());
      ofAPool = stack.stream().skip(1).anyMatch(frame -> isPoolCode(frame.getClassName()));
      origin = null;
    }
    return stack;
  }

  /**
   * False for a connection that a pool took to fill itself, or has evicted. One that nobody refers
   * to is still missing from its pool, if it has one.
   */
  synchronized boolean isOutstanding() {
    stack();
    if (hikariEntry != null) {
      return !ofAPool && Hikari.isBorrowed(hikariEntry.get());
    }
    return !ofAPool && (connection.get() != null || isPoolCode(sourceClass));
  }
}
