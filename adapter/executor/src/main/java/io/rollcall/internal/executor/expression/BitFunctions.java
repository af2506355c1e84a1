package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.literal;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.VARCHAR;

import io.rollcall.internal.protocol.DataType;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions on the bits of integers. */
final class BitFunctions {
  static final List<Declaration> DECLARED =
      List.of(
          bitwise(
              function("bitand", "&").described("The bits that both have", "bitand(6, 3)"),
              (a, b) -> a & b),
          bitwise(
              function("bitor", "|").described("The bits that either has", "bitor(6, 3)"),
              (a, b) -> a | b),
          bitwise(
              function("bitxor", "#").described("The bits that only one has", "bitxor(6, 3)"),
              (a, b) -> a ^ b),
          function("bitnot")
              .takes(given -> widest(given, 1))
              .described("The number with each bit turned", "bitnot(6)")
              .as((in, type) -> call("bitxor", type, in.get(0), literal(-1, type))),
          function("<<")
              .sentAs("shift_left")
              .takes(BitFunctions::shifted)
              .by(in -> narrowed(in.integer(0) << distance(in), in.type(0))),
          function(">>")
              .sentAs("shift_right")
              .takes(BitFunctions::shifted)
              .by(in -> in.integer(0) >> distance(in)),
          function("to_hex")
              .takes(given -> widest(given, 1))
              .gives(VARCHAR)
              .described("The number in hex", "to_hex(255)")
              .by(
                  in ->
                      in.type(0).equals(BIGINT)
                          ? Long.toHexString(in.integer(0))
                          : Integer.toHexString((int) in.integer(0))));

  private BitFunctions() {}

  private static Declaration bitwise(Declaration.Builder function, LongBinaryOperator operation) {
    Kernel.RowKernel kernel =
        (in, row, out) ->
            Kernel.longs(out)[row] =
                operation.applyAsLong(Kernel.longs(in[0])[row], Kernel.longs(in[1])[row]);
    return function.takes(given -> widest(given, 2)).compiledBy(call -> call.perRow(kernel));
  }

  private static @Nullable List<DataType> widest(List<@Nullable DataType> given, int count) {
    List<DataType> known = given.stream().filter(Objects::nonNull).toList();
    return (given.size() == count && known.stream().allMatch(type -> type.kind().isInteger()))
        ? Collections.nCopies(count, known.stream().reduce(DataType::widen).orElse(INTEGER))
        : null;
  }

  private static @Nullable List<DataType> shifted(List<@Nullable DataType> given) {
    List<DataType> value = given.size() == 2 ? widest(given.subList(0, 1), 1) : null;
    return value == null ? null : List.of(value.get(0), BIGINT);
  }

  /** As the processors that PostgreSQL runs on take it. */
  private static long distance(Row in) {
    return in.integer(1) & ((in.type(0).equals(BIGINT) ? Long.SIZE : Integer.SIZE) - 1);
  }

  private static long narrowed(long bits, DataType type) {
    int unused = Long.numberOfLeadingZeros(type.kind().maximum()) - 1;
    return (bits << unused) >> unused;
  }
}
