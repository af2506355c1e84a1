package io.rollcall.node.internal.reach;

import java.lang.invoke.MethodHandles;
import java.util.function.Supplier;

/** Defined by {@link Internals} in a class loader of its own, where it sees only the JDK. */
public final class Key implements Supplier<MethodHandles.Lookup> {
  @Override
  public MethodHandles.Lookup get() {
    return MethodHandles.lookup();
  }
}
