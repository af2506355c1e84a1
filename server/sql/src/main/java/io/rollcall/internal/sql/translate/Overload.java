package io.rollcall.internal.sql.translate;

import io.rollcall.internal.executor.expression.Casts;
import io.rollcall.internal.executor.expression.Declaration;
import io.rollcall.internal.protocol.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** The function that a call means, with the types that its arguments are cast to. */
record Overload(Declaration function, List<DataType> types, DataType result) {
  private static final int WIDENED = 1;
  private static final int NARROWED = 4;
  private static final int FROM_TEXT = 16;
  private static final int TO_TEXT = 64;
  private static final int REFUSED = -1;

  /** The one whose casts change the least, and among equals the first. Null if none fits. */
  static @Nullable Overload choose(
      List<Declaration> functions,
      List<RelDataType> operands,
      IntFunction<@Nullable Object> literals) {
    List<@Nullable DataType> given = new ArrayList<>();
    operands.forEach(type -> given.add(isUntyped(type) ? null : Types.fromCalcite(type)));
    Overload best = null;
    int least = Integer.MAX_VALUE;
    for (Declaration function : functions) {
      List<DataType> wanted = function.accept(given);
      if (wanted == null) {
        continue;
      }
      int[] costs =
          IntStream.range(0, given.size()).map(i -> cost(given.get(i), wanted.get(i))).toArray();
      if (IntStream.of(costs).noneMatch(cost -> cost == REFUSED)
          && IntStream.of(costs).sum() < least) {
        least = IntStream.of(costs).sum();
        best = new Overload(function, wanted, function.result().of(wanted, literals));
      }
    }
    return best;
  }

  /** As in PostgreSQL, a quoted literal takes the type that is wanted. Only it is a CHAR. */
  private static boolean isUntyped(RelDataType type) {
    return switch (type.getSqlTypeName()) {
      case NULL, ANY, UNKNOWN, CHAR -> true;
      default -> false;
    };
  }

  private static int cost(@Nullable DataType given, DataType wanted) {
    if (given == null) {
      return wanted.isText() ? 0 : WIDENED;
    }
    if (given.equals(wanted)) {
      return 0;
    }
    if (given.kind().isNumeric() && wanted.kind().isNumeric()) {
      return given.widen(wanted).equals(wanted) ? WIDENED : NARROWED;
    }
    if (given.isText() || wanted.isText()) {
      return given.isText() ? FROM_TEXT : TO_TEXT;
    }
    if (given.isArray() && wanted.isArray()) {
      int cost = cost(given.elementType(), wanted.elementType());
      return cost == FROM_TEXT ? REFUSED : cost;
    }
    if (given.isJson() && wanted.isJson()) {
      return NARROWED;
    }
    boolean akin = given.kind().isTemporal() && wanted.kind().isTemporal();
    return akin && Casts.exists(given.kind(), wanted.kind()) ? NARROWED : REFUSED;
  }
}
