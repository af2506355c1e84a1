package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.sql.translate.Operands.cast;
import static io.rollcall.internal.sql.translate.Operands.castAll;
import static io.rollcall.internal.sql.translate.Operands.not;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Call;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.jspecify.annotations.Nullable;

/** Comparisons, logic and choices. */
final class LogicCalls {
  private LogicCalls() {}

  static Optional<Expression> translate(RexCall rex, DataType type, Translator translator) {
    Supplier<Expression> truth = () -> translator.condition(rex.operands.get(0));
    return Optional.ofNullable(
        switch (rex.getKind()) {
          case EQUALS -> compare("eq", rex, translator);
          case NOT_EQUALS -> compare("ne", rex, translator);
          case LESS_THAN -> compare("lt", rex, translator);
          case LESS_THAN_OR_EQUAL -> compare("le", rex, translator);
          case GREATER_THAN -> compare("gt", rex, translator);
          case GREATER_THAN_OR_EQUAL -> compare("ge", rex, translator);
          case IS_NOT_DISTINCT_FROM -> same(translator.operands(rex));
          case IS_DISTINCT_FROM -> not(same(translator.operands(rex)));
          case AND -> call("and", BOOLEAN, castAll(translator.operands(rex), BOOLEAN));
          case OR -> or(castAll(translator.operands(rex), BOOLEAN));
          case NOT -> not(truth.get());
          case IS_NULL -> Operands.isNull(translator.operands(rex).get(0));
          case IS_NOT_NULL -> not(Operands.isNull(translator.operands(rex).get(0)));
          case IS_TRUE -> Operands.orElse(truth.get(), false);
          case IS_NOT_TRUE -> Operands.orElse(not(truth.get()), true);
          case IS_FALSE -> Operands.orElse(not(truth.get()), false);
          case IS_NOT_FALSE -> Operands.orElse(truth.get(), true);
          case CASE -> caseWhen(translator.operands(rex), type);
          case COALESCE -> call("coalesce", type, castAll(translator.operands(rex), type));
          case GREATEST_PG -> call("greatest", type, castAll(translator.operands(rex), type));
          case LEAST_PG -> call("least", type, castAll(translator.operands(rex), type));
          default -> null;
        });
  }

  private static Expression compare(String comparison, RexCall rex, Translator translator) {
    List<Expression> operands = translator.operands(rex);
    return Operands.compare(comparison, operands.get(0), operands.get(1));
  }

  private static Expression same(List<Expression> operands) {
    return call("is_not_distinct", BOOLEAN, castAll(operands, Operands.commonType(operands)));
  }

  /**
   * Calcite spells an IN list as equalities; neighbours on one value become a hash look-up again.
   */
  private static Expression or(List<Expression> operands) {
    List<Expression> merged = new ArrayList<>();
    int start = 0;
    while (start < operands.size()) {
      Expression subject = subjectOf(operands.get(start));
      int end = start + 1;
      while (subject != null
          && end < operands.size()
          && subject.equals(subjectOf(operands.get(end)))) {
        end++;
      }
      if (subject == null || end - start == 1) {
        merged.add(operands.get(start));
      } else {
        Stream<Expression> items =
            operands.subList(start, end).stream().map(each -> each.getCall().getArguments(1));
        merged.add(call("in", BOOLEAN, Stream.concat(Stream.of(subject), items).toList()));
      }
      start = end;
    }
    return merged.size() == 1 ? merged.get(0) : call("or", BOOLEAN, merged);
  }

  /** What an equality compares with a literal or a parameter of its own type; else null. */
  private static @Nullable Expression subjectOf(Expression condition) {
    Call call = condition.getCall();
    if (!call.getFunction().equals("eq")) {
      return null;
    }
    Expression item = call.getArguments(1);
    boolean constant =
        RootScope.isPushable(condition) && !Expressions.anyPart(item, Expression::hasColumn);
    return constant && item.getType().equals(call.getArguments(0).getType())
        ? call.getArguments(0)
        : null;
  }

  private static Expression caseWhen(List<Expression> operands, DataType type) {
    List<Expression> typed = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      boolean isCondition = i % 2 == 0 && i < operands.size() - 1;
      typed.add(cast(operands.get(i), isCondition ? BOOLEAN : type));
    }
    return call("case", type, typed);
  }
}
