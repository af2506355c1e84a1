package io.rollcall.node.internal.inspect.rewrite;

import org.jspecify.annotations.Nullable;

/** Runs on the host's thread when a method begins. Nothing that it throws reaches the host. */
public interface Probe {
  /**
   * Returns what is to run when the method ends, if anything.
   *
   * @param self the method's class if it is static
   */
  @Nullable Exit enter(Object self, Object[] arguments) throws Throwable;

  /** The other half of a probe. */
  interface Exit {
    /** The result means nothing if the method threw. */
    void exit(@Nullable Object result, @Nullable Throwable thrown) throws Throwable;
  }
}
