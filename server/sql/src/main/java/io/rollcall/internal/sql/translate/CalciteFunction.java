package io.rollcall.internal.sql.translate;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.expression.CallSite;
import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.expression.Row;
import io.rollcall.internal.executor.expression.ScalarFunction;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.text.Positions;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.DataContext;
import org.apache.calcite.DataContexts;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.linq4j.function.Function1;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexExecutorImpl;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * One call of a function that only Calcite has, compiled by it and run row by row on the server.
 * The arguments are still computed by the executor.
 */
final class CalciteFunction implements ScalarFunction {
  private static final Set<SqlOperator> JSON_MARKS =
      Set.of(SqlStdOperatorTable.JSON_TYPE_OPERATOR, SqlStdOperatorTable.JSON_VALUE_EXPRESSION);

  /** A parsed JSON document is many times its text. */
  static final long BYTES_PER_CHARACTER = 40;

  private final String name;
  private final Function1<DataContext, @Nullable Object @Nullable []> code;

  private CalciteFunction(String name, Function1<DataContext, @Nullable Object @Nullable []> code) {
    this.name = name;
    this.code = code;
  }

  static Expression translate(RexCall call, Translator translator, RootScope scope) {
    try {
      return translate(call, translator, scope, false);
    } catch (RollcallException e) {
      // Many of Calcite's functions exist for INTEGER alone, and a bound integer is a BIGINT.
      if (call.operands.stream().noneMatch(CalciteFunction::isBigint)) {
        throw e;
      }
      return translate(call, translator, scope, true);
    }
  }

  private static boolean isBigint(RexNode operand) {
    return operand.getType().getSqlTypeName() == SqlTypeName.BIGINT;
  }

  private static Expression translate(
      RexCall call, Translator translator, RootScope scope, boolean narrow) {
    String name = call.getOperator().getName().toLowerCase(Locale.ROOT);
    if (Types.fromCalcite(call.getType()).isStructured()) {
      throw ErrorCode.UNSUPPORTED.error(
          "Rollcall does not support %s.", call.getOperator().getName());
    }
    RexBuilder rex = scope.rexBuilder();
    RelDataTypeFactory.Builder row = rex.getTypeFactory().builder();
    List<Expression> arguments = new ArrayList<>();
    List<RexNode> operands = new ArrayList<>();
    for (RexNode operand : call.operands) {
      if (operand instanceof RexLiteral
          && !SqlTypeUtil.isCharacter(operand.getType())
          && !SqlTypeUtil.isDatetime(operand.getType())) {
        operands.add(operand);
        continue;
      }
      // What marks a text as JSON gives a Java object, which must not pass through the executor.
      RexNode value = unmarked(operand);
      RelDataType type = argumentType(value, name, narrow, rex.getTypeFactory());
      RexNode argument = rex.makeInputRef(type, arguments.size());
      operands.add(
          operand instanceof RexCall mark && isJsonMark(mark) && !isScalarOfJson(value)
              ? mark.clone(mark.getType(), List.of(argument))
              : argument);
      row.add("a" + arguments.size(), type);
      arguments.add(Operands.cast(translator.translate(value), Types.fromCalcite(type)));
    }
    try {
      RexNode overRow = call.clone(call.getType(), operands);
      CalciteFunction function =
          new CalciteFunction(
              name,
              RexExecutorImpl.getExecutable(rex, List.of(overRow), row.build()).getFunction());
      return Expressions.call(
          scope.register(name, function), Types.fromCalcite(call.getType()), arguments);
    } catch (RuntimeException e) {
      throw ErrorCode.UNSUPPORTED
          .error(
              "Rollcall cannot compute %s of %s.",
              name, arguments.stream().map(Expressions::typeOf).toList())
          .causedBy(e);
    }
  }

  static RexNode unmarked(RexNode operand) {
    return operand instanceof RexCall mark && isJsonMark(mark) ? mark.operands.get(0) : operand;
  }

  private static boolean isJsonMark(RexCall call) {
    return JSON_MARKS.contains(call.getOperator());
  }

  /** Calcite marks it as JSON too, though it is plain text. */
  private static boolean isScalarOfJson(RexNode value) {
    return RexUtil.removeCast(value) instanceof RexCall call
        && call.getOperator().equals(SqlStdOperatorTable.JSON_VALUE);
  }

  /** Text loses its length, so that Calcite neither pads nor cuts it. In JSON, a time is text. */
  private static RelDataType argumentType(
      RexNode operand, String function, boolean narrow, RelDataTypeFactory types) {
    RelDataType type =
        SqlTypeUtil.isCharacter(operand.getType())
                || (function.startsWith("json_") && SqlTypeUtil.isDatetime(operand.getType()))
            ? types.createSqlType(SqlTypeName.VARCHAR)
            : narrow && isBigint(operand)
                ? types.createSqlType(SqlTypeName.INTEGER)
                : operand.getType();
    return types.createTypeWithNullability(type, true);
  }

  @Override
  public Evaluator compile(CallSite site) {
    @Nullable Object[] row = new Object[site.arguments().size()];
    DataContext context =
        DataContexts.of(
            Map.of(
                "inputRecord",
                row,
                "timeZone",
                TimeZone.getTimeZone(ZoneOffset.UTC),
                "locale",
                Locale.ENGLISH));
    List<Function<String, String>> guards =
        IntStream.range(0, row.length).mapToObj(a -> JsonCalls.guard(name, a)).toList();
    return site.rowByRow(
        in -> {
          long length = 0;
          for (int a = 0; a < row.length; a++) {
            row[a] = toCalcite(in, a);
            if (row[a] instanceof String text) {
              length += text.length();
              in.workspace().reserve(name.contains("json") ? BYTES_PER_CHARACTER * length : 0);
              row[a] = guards.get(a).apply(text);
            }
          }
          return fromCalcite(run(context), site.type());
        },
        false,
        false);
  }

  private @Nullable Object run(DataContext context) {
    try {
      return requireNonNull(code.apply(context))[0];
    } catch (RuntimeException | ExceptionInInitializerError e) {
      String reason = Objects.requireNonNullElse(e.getMessage(), e.toString());
      throw Positions.error(ErrorCode.DATA, "The function " + name + " failed: " + reason, 0, 0)
          .causedBy(e);
    }
  }

  private static @Nullable Object toCalcite(Row in, int argument) {
    Object value = in.value(argument);
    if (value == null) {
      return null;
    }
    return switch (in.type(argument).kind()) {
      case TINYINT -> (byte) in.integer(argument);
      case SMALLINT -> (short) in.integer(argument);
      case INTEGER, DATE, TIME -> (int) in.integer(argument);
      case TIMESTAMP -> in.integer(argument);
      case REAL -> (float) in.floating(argument);
      case VARBINARY -> new ByteString(in.binary(argument));
      default -> value;
    };
  }

  private static @Nullable Object fromCalcite(@Nullable Object value, DataType type) {
    if (value instanceof Number number && type.kind().isTemporal()) {
      LongVector time = new LongVector(type, 1);
      time.values()[0] = number.longValue();
      return time.get(0);
    }
    return value instanceof ByteString bytes ? bytes.getBytes() : value;
  }
}
