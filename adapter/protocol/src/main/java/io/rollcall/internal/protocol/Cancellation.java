package io.rollcall.internal.protocol;

import java.util.concurrent.CompletableFuture;

/** Lets any thread stop a statement or fragment. The first reason given is the one reported. */
public final class Cancellation {
  private final CompletableFuture<RollcallException> reason = new CompletableFuture<>();

  public void cancel(RollcallException why) {
    reason.complete(why);
  }

  public boolean isCancelled() {
    return reason.isDone();
  }

  /** Throws the reason, if there is one. Working code calls this about once a batch. */
  public void check() {
    if (reason.isDone()) {
      throw reason.join();
    }
  }

  /** From now on it is cancelled when the other is, and for the same reason. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void follow(Cancellation other) {
    other.reason.thenAccept(this::cancel);
  }

  /** Runs a short action on the cancelling thread, or at once if that has already happened. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void onCancel(Runnable action) {
    reason.thenRun(action);
  }
}
