package io.rollcall.internal.sql.translate;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Casts and literals. */
final class CastTranslation {
  private CastTranslation() {}

  static Optional<Expression> translate(RexCall call, DataType type, Translator translator) {
    if (!call.isA(Set.of(SqlKind.CAST, SqlKind.SAFE_CAST)) || call.operands.size() != 1) {
      return Optional.empty();
    }
    Expression value = translator.translate(call.operands.get(0));
    return Optional.of(
        call.isA(SqlKind.CAST) ? Conversions.cast(value, type) : Conversions.tryCast(value, type));
  }

  /** An argument, in the type that a function takes. */
  static Expression convert(RexNode argument, DataType type, Translator translator) {
    return Conversions.cast(translator.translate(argument), type);
  }

  static Expression literal(RexLiteral literal, DataType type) {
    return Expressions.literal(valueOf(literal, type), type);
  }

  private static @Nullable Object valueOf(RexLiteral literal, DataType type) {
    if (literal.isNull()) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> literal.getValueAs(Boolean.class);
      case TINYINT, SMALLINT, INTEGER, BIGINT -> literal.getValueAs(Long.class);
      case REAL, DOUBLE -> literal.getValueAs(Double.class);
      case DECIMAL -> literal.getValueAs(BigDecimal.class);
      case VARCHAR -> literal.getValueAs(String.class);
      case VARBINARY -> requireNonNull(literal.getValueAs(ByteString.class)).getBytes();
      case DATE -> LocalDate.ofEpochDay(requireNonNull(literal.getValueAs(Integer.class)));
      case TIME ->
          LocalTime.ofNanoOfDay(requireNonNull(literal.getValueAs(Integer.class)) * 1_000_000L);
      case TIMESTAMP -> Instant.ofEpochMilli(requireNonNull(literal.getValueAs(Long.class)));
    };
  }
}
