package io.rollcall.node.internal.table;

import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import org.jspecify.annotations.Nullable;

/**
 * Notices that a collection which is not made for it changed while it was read. Its iterator need
 * not: that of a HashMap which is resizing sees a part of the entries, and ends quietly.
 */
final class CountCheck {
  private final Collection<?> source;
  private final int sizeBefore;

  private CountCheck(Collection<?> source) {
    this.source = source;
    sizeBefore = source.size();
  }

  /** Null if the source has no size to go by. */
  static @Nullable CountCheck before(Iterable<?> source) {
    if (!(source instanceof Collection<?> collection)
        || source.getClass().getPackageName().equals("java.util.concurrent")) {
      return null;
    }
    int traits = collection.spliterator().characteristics();
    boolean fragile = (traits & (Spliterator.CONCURRENT | Spliterator.IMMUTABLE)) == 0;
    return fragile && (traits & Spliterator.SIZED) != 0 ? new CountCheck(collection) : null;
  }

  /**
   * @throws ConcurrentModificationException if rows are known to be missing
   */
  void after(Iterator<?> ended, long count, ScanContext context) {
    String type = source.getClass().getName();
    // A wrapper or another library's class may stand for a map whose size may rightly change.
    boolean plain = type.startsWith("java.util.") && !type.startsWith("java.util.Collections$");
    if (plain && (count != sizeBefore || count != source.size() || goesOn(ended))) {
      throw new ConcurrentModificationException();
    }
    if (count != sizeBefore && count != source.size()) {
      context.warn(
          "The rows changed while they were read, so some may be missing; publish a concurrent collection or a copy.");
    }
  }

  /** Also lets the iterator make the check that hasNext leaves out. */
  private static boolean goesOn(Iterator<?> ended) {
    try {
      ended.next();
      return true;
    } catch (NoSuchElementException unchanged) {
      return false;
    }
  }
}
