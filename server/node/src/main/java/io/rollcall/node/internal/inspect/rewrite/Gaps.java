package io.rollcall.node.internal.inspect.rewrite;

import io.rollcall.node.internal.table.ScanContext;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the probes of one table have missed, for each statement that reads it. Thread-safe. */
public final class Gaps {
  private static final int MOST = 10;

  private final Set<String> sentences = ConcurrentHashMap.newKeySet();

  public void add(String sentence) {
    if (sentences.size() < MOST) {
      sentences.add(sentence);
    }
  }

  public void tell(ScanContext context) {
    sentences.stream().sorted().forEach(context::warn);
  }

  void cannotRewrite(String className, Throwable why) {
    add(
        "The class "
            + className
            + " cannot be rewritten ("
            + why.getClass().getName()
            + "), so what it does is not seen; a newer agent may know its format.");
  }

  void probeFailed(Throwable why) {
    add(
        "The agent failed to record some events ("
            + why.getClass().getName()
            + "); attach again to start afresh.");
  }
}
