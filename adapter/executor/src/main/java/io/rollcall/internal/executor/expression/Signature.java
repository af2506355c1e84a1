package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.DataType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The arguments that a function takes. */
@FunctionalInterface
public interface Signature {
  /**
   * The types that the arguments must be cast to, or null if the function does not take them.
   * Whether those casts are allowed is the caller's to judge.
   *
   * @param given null for what has no type yet: NULL, a quoted literal or a parameter
   */
  @Nullable List<DataType> accept(List<@Nullable DataType> given);

  /** Takes any arguments as they are, and as text those that have no type. */
  static List<DataType> asGiven(List<@Nullable DataType> given) {
    return given.stream().map(type -> type == null ? DataType.VARCHAR : type).toList();
  }

  /** Those types, and then any number of the last, but at least one. */
  static Signature repeatingLast(DataType... types) {
    return given ->
        given.size() < types.length
            ? null
            : IntStream.range(0, given.size())
                .mapToObj(i -> types[Math.min(i, types.length - 1)])
                .toList();
  }
}
