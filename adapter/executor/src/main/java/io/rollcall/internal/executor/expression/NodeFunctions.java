package io.rollcall.internal.executor.expression;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The functions that fragments may call, family by family. */
public final class NodeFunctions {
  public static final List<Declaration> ALL =
      Stream.of(
              LogicFunctions.DECLARED,
              ValueFunctions.DECLARED,
              TextFunctions.DECLARED,
              RegexFunctions.DECLARED,
              ArrayFunctions.DECLARED,
              Quantifiers.DECLARED,
              JsonFunctions.DECLARED,
              JsonBuilders.DECLARED,
              BitFunctions.DECLARED,
              JvmFunctions.DECLARED)
          .flatMap(List::stream)
          .toList();

  /** By their names in a fragment. */
  public static final Map<String, ScalarFunction> KERNELS =
      ALL.stream()
          .filter(function -> function.kernel() != null)
          .collect(
              Collectors.toUnmodifiableMap(
                  Declaration::wireName, function -> requireNonNull(function.kernel())));

  private NodeFunctions() {}
}
