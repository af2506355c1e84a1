package io.rollcall.node.internal.inspect.objects;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.node.internal.inspect.values.Elements;
import io.rollcall.node.internal.inspect.values.Packages;
import io.rollcall.node.internal.inspect.values.PlainValues;
import io.rollcall.node.internal.inspect.values.Renderer;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.table.ScanContext;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The elements at the ends of a path. It hands out itself as each row in turn. */
final class ObjectRows implements Iterator<ObjectRows> {
  private final Iterator<ObjectPath.End> ends;
  private final Reach reach;
  private final Packages packages;
  private final ScanContext context;
  private @Nullable Elements elements;
  private boolean secret;
  private boolean ready;
  private @Nullable Object key;
  private @Nullable Object value;

  ObjectRows(List<ObjectPath.End> ends, Reach reach, Packages packages, ScanContext context) {
    this.ends = ends.iterator();
    this.reach = reach;
    this.packages = packages;
    this.context = context;
  }

  boolean hasKey() {
    return elements != null && elements.hasKeys();
  }

  @Nullable Object key() {
    return key;
  }

  @Nullable Object value() {
    return value;
  }

  @Override
  public boolean hasNext() {
    while (!ready) {
      ready = elements != null && elements.next();
      if (!ready && !nextEnd()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public ObjectRows next() {
    if (!hasNext() || elements == null) {
      throw new NoSuchElementException();
    }
    ready = false;
    // In a map such as tokens, the key is as likely the secret as the value.
    key = Renderer.masked(elements.key(), secret);
    Object held = PlainValues.unboxed(elements.value());
    value =
        Renderer.masked(
            held, secret && held != null && !ObjectColumns.hasFields(held.getClass(), packages));
    return this;
  }

  private boolean nextEnd() {
    if (elements != null && elements.mayHaveMissedSome()) {
      context.warn(
          "The application changed the collection while it was read, so elements may be missing; try again.");
    }
    elements = null;
    if (!ends.hasNext()) {
      return false;
    }
    ObjectPath.End end = ends.next();
    secret = end.secret();
    Object held = PlainValues.unboxed(end.value());
    if (held != null) {
      elements = elementsOf(held);
    }
    return true;
  }

  /** Anything but a container is one row. */
  private @Nullable Elements elementsOf(Object value) {
    boolean opaque = value instanceof byte[] || value instanceof char[];
    Elements found = opaque ? null : Elements.of(value, reach);
    if (found == null && reach.containers().isContainer(value)) {
      throw ErrorCode.UNSUPPORTED.error(
          "The path leads to a %s; only the application's own data in the JDK's collections and in Caffeine's and Guava's caches can be read.",
          value.getClass().getName());
    }
    return found == null ? Elements.of(new Object[] {value}, reach) : found;
  }
}
