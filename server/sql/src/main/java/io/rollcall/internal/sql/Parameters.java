package io.rollcall.internal.sql;

import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.Expression;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.jspecify.annotations.Nullable;

/** The values bound to a statement's parameters, each with the type that it has by itself. */
public record Parameters(List<Expression> literals) {
  /** A value that is given as its text, as an array or an interval is. */
  public record Typed(DataType type, String text) {
    private Expression literal(BiFunction<Expression, DataType, Expression> conversion) {
      Expression cast = conversion.apply(Expressions.text(text), type);
      return cast.hasLiteral()
          ? cast
          : Expressions.literal(ExpressionCompiler.STANDARD.constant(cast), type);
    }
  }

  /** The conversion casts the text of a {@link Typed} value, in the session's zone. */
  public static Parameters of(
      List<? extends @Nullable Object> values,
      BiFunction<Expression, DataType, Expression> conversion) {
    List<Expression> literals = new ArrayList<>();
    values.forEach(
        value ->
            literals.add(
                value instanceof Typed typed
                    ? typed.literal(conversion)
                    : Expressions.literal(value, typeOf(value))));
    return new Parameters(literals);
  }

  /** A statement's parameters, in order: also a $1 that is never used, if $2 is. */
  public static List<SqlDynamicParam> in(SqlNode statement) {
    TreeMap<Integer, SqlDynamicParam> found = new TreeMap<>();
    statement.accept(
        new SqlBasicVisitor<@Nullable Void>() {
          @Override
          public @Nullable Void visit(SqlDynamicParam parameter) {
            found.put(parameter.getIndex(), parameter);
            return null;
          }
        });
    return IntStream.range(0, found.isEmpty() ? 0 : found.lastKey() + 1)
        .mapToObj(
            i -> found.containsKey(i) ? found.get(i) : new SqlDynamicParam(i, SqlParserPos.ZERO))
        .toList();
  }

  /** By position. A NULL has none, and takes the type that its place suggests. */
  public Map<Integer, DataType> types() {
    Map<Integer, DataType> types = new HashMap<>();
    for (int i = 0; i < literals.size(); i++) {
      if (!Expressions.isNull(literals.get(i))) {
        types.put(i, Expressions.typeOf(literals.get(i)));
      }
    }
    return types;
  }

  public void checkCount(int expected) {
    if (literals.size() != expected) {
      throw ErrorCode.UNBOUND_PARAMETER.error(
          "The statement has %d parameters, and %d were given.", expected, literals.size());
    }
  }

  private static DataType typeOf(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      int scale = Math.max(0, number.scale());
      long whole = Math.max(0, (long) number.precision() - number.scale());
      if (whole + scale > DataType.MAX_PRECISION) {
        throw ErrorCode.OUT_OF_RANGE.error("The parameter %.60s has more than 38 digits.", number);
      }
      return DataType.decimal(Math.max(1, (int) whole + scale), scale);
    }
    if (value == null || value instanceof String) {
      return DataType.VARCHAR;
    }
    return Map.<Class<?>, DataType>of(
            Boolean.class,
            DataType.BOOLEAN,
            Long.class,
            DataType.BIGINT,
            Double.class,
            DataType.DOUBLE,
            byte[].class,
            DataType.VARBINARY,
            LocalDate.class,
            DataType.DATE,
            LocalTime.class,
            DataType.TIME,
            LocalDateTime.class,
            DataType.LOCAL_TIMESTAMP,
            Instant.class,
            DataType.TIMESTAMPTZ)
        .getOrDefault(value.getClass(), DataType.BIGINT);
  }
}
