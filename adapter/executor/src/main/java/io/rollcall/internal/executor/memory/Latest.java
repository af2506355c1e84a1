package io.rollcall.internal.executor.memory;

import java.util.function.BiFunction;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/** What was last compiled from a pattern and its options. Most calls have only one. */
public final class Latest<T> {
  private final Workspace workspace;
  private final ToLongBiFunction<String, String> size;
  private final BiFunction<String, String, T> compiler;
  private @Nullable T compiled;
  private String pattern = "";
  private String options = "";
  private long bytes;

  /** The size bounds the heap that compiling takes, and that its result keeps. */
  public Latest(
      Workspace workspace,
      ToLongBiFunction<String, String> size,
      BiFunction<String, String, T> compiler) {
    this.workspace = workspace;
    this.size = size;
    this.compiler = compiler;
  }

  public T of(String newPattern, String newOptions) {
    if (compiled == null || !pattern.equals(newPattern) || !options.equals(newOptions)) {
      compiled = null;
      long needed = size.applyAsLong(newPattern, newOptions);
      workspace.keep(needed - bytes);
      bytes = needed;
      pattern = newPattern;
      options = newOptions;
      compiled = compiler.apply(pattern, options);
    }
    return compiled;
  }
}
