package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.TIMESTAMP;
import static io.rollcall.internal.protocol.DataType.VARCHAR;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.Expression;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.jspecify.annotations.Nullable;

/**
 * Functions that follow a calendar's names, the rules of zones or Unicode's tables. The server
 * computes them, since hosts on different versions of Java would disagree.
 */
final class FormatCalls {
  private final RexCall rex;
  private final Translator translator;
  private final RootScope scope;
  private final String name;

  private FormatCalls(RexCall rex, Translator translator, RootScope scope) {
    this.rex = rex;
    this.translator = translator;
    this.scope = scope;
    name = rex.getOperator().getName().toLowerCase(Locale.ROOT);
  }

  static Optional<Expression> translate(RexCall rex, Translator translator, RootScope scope) {
    return Optional.ofNullable(new FormatCalls(rex, translator, scope).translate());
  }

  private @Nullable Expression translate() {
    return switch (name) {
      case "to_char" -> call(VARCHAR, FormatCalls::writer, TIMESTAMP, VARCHAR);
      case "to_timestamp", "to_date" -> call(TIMESTAMP, FormatCalls::reader, VARCHAR, VARCHAR);
      case "convert_tz" -> call(TIMESTAMP, () -> FormatCalls::inZone, TIMESTAMP, VARCHAR, VARCHAR);
      case "make_date" -> call(DataType.DATE, () -> FormatCalls::date, INTEGER, INTEGER, INTEGER);
      case "initcap" -> call(VARCHAR, () -> in -> capitalized((String) in.get(0)), VARCHAR);
      default -> null;
    };
  }

  private Expression call(
      DataType result,
      Supplier<Function<List<Object>, @Nullable Object>> bodies,
      DataType... types) {
    List<Expression> arguments =
        IntStream.range(0, types.length)
            .mapToObj(i -> Operands.cast(translator.translate(rex.operands.get(i)), types[i]))
            .toList();
    return Expressions.call(scope.register(name, RowByRow.strict(bodies)), result, arguments);
  }

  private static Function<List<Object>, @Nullable Object> writer() {
    Function<String, TimePattern> patterns = RowByRow.keepingLast(TimePattern::writing);
    return in -> patterns.apply((String) in.get(1)).write((LocalDateTime) in.get(0));
  }

  private static Function<List<Object>, @Nullable Object> reader() {
    Function<String, TimePattern> patterns = RowByRow.keepingLast(TimePattern::reading);
    return in -> patterns.apply((String) in.get(1)).read((String) in.get(0));
  }

  private static LocalDateTime inZone(List<Object> in) {
    return ((LocalDateTime) in.get(0))
        .atZone(zone((String) in.get(1)))
        .withZoneSameInstant(zone((String) in.get(2)))
        .toLocalDateTime();
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw ErrorCode.INVALID_ARGUMENT
          .error("'%.60s' is no time zone such as 'UTC', 'Europe/Berlin' or '+02:00'.", name)
          .causedBy(e);
    }
  }

  private static LocalDate date(List<Object> in) {
    int[] parts = in.stream().mapToInt(part -> ((Number) part).intValue()).toArray();
    try {
      return LocalDate.of(parts[0], parts[1], parts[2]);
    } catch (DateTimeException e) {
      throw ErrorCode.DATETIME_OVERFLOW
          .error("There is no date %d-%02d-%02d.", parts[0], parts[1], parts[2])
          .causedBy(e);
    }
  }

  private static String capitalized(String text) {
    StringBuilder result = new StringBuilder();
    boolean inWord = false;
    for (int letter : text.codePoints().toArray()) {
      result.appendCodePoint(
          inWord ? Character.toLowerCase(letter) : Character.toTitleCase(letter));
      inWord =
          Character.isLetterOrDigit(letter)
              || (inWord && Character.getType(letter) == Character.NON_SPACING_MARK);
    }
    return result.toString();
  }
}
