package io.rollcall.node.internal.watch;

import org.jspecify.annotations.Nullable;

/** One row of a watch. Its weight is settled when the watch ends. */
final class Sample {
  final long timeMillis;
  final @Nullable String thread;
  final CallStack stack;
  double weight;

  /** Of the allocated object, the lock or the exception. */
  @Nullable String className;

  /** The lock's owner, or the exception's message. */
  @Nullable String detail;

  Sample(long timeMillis, @Nullable String thread, CallStack stack, double weight) {
    this.timeMillis = timeMillis;
    this.thread = thread;
    this.stack = stack;
    this.weight = weight;
  }
}
