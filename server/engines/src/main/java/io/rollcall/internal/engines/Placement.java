package io.rollcall.internal.engines;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A read's conditions on {@code node_id} and {@code node_service}. */
record Placement(List<Expression> conditions, Execution execution) {
  private static final List<DataType> NODE_TYPES = Column.types(TableUnion.NODE_COLUMNS);
  private static final int ID = 0;

  boolean readsColumns() {
    return conditions.stream().anyMatch(each -> Expressions.anyPart(each, Expression::hasColumn));
  }

  <T> List<T> meeting(List<T> candidates, Function<T, Member> nodeOf) {
    return meeting(
        conditions,
        candidates,
        each -> List.of(nodeOf.apply(each).id(), nodeOf.apply(each).service()));
  }

  /** The ids that the conditions ask for by name, and do not rule out again. */
  List<String> namedIds() {
    List<Expression> onIds =
        conditions.stream()
            .flatMap(each -> Expressions.conjuncts(each).stream())
            .filter(each -> !Expressions.anyPart(each, part -> part.hasColumn() && !isId(part)))
            .toList();
    List<String> spelled = conditions.stream().flatMap(Placement::spelledIds).distinct().toList();
    return meeting(onIds, spelled, id -> List.of(id, ""));
  }

  /** Whether only nodes whose ids are spelled out can meet the conditions. */
  boolean listsIds() {
    return conditions.stream().anyMatch(Placement::listsIds);
  }

  private static boolean listsIds(Expression condition) {
    List<Expression> arguments = condition.getCall().getArgumentsList();
    return switch (condition.getCall().getFunction()) {
      case "and" -> arguments.stream().anyMatch(Placement::listsIds);
      case "or" -> arguments.stream().allMatch(Placement::listsIds);
      case "eq", "in" ->
          arguments.stream()
                      .filter(each -> Expressions.anyPart(each, Expression::hasColumn))
                      .count()
                  == 1
              && arguments.stream().anyMatch(Placement::isId);
      default -> false;
    };
  }

  private static Stream<String> spelledIds(Expression condition) {
    List<Expression> arguments = condition.getCall().getArgumentsList();
    String function = condition.getCall().getFunction();
    if (function.equals("and") || function.equals("or")) {
      return arguments.stream().flatMap(Placement::spelledIds);
    }
    return listsIds(condition)
        ? arguments.stream()
            .filter(each -> each.hasLiteral() && !Expressions.isNull(each))
            .map(each -> each.getLiteral().getText())
        : Stream.empty();
  }

  private static boolean isId(Expression expression) {
    return expression.hasColumn() && expression.getColumn() == ID;
  }

  private <T> List<T> meeting(
      List<Expression> tests, List<T> candidates, Function<T, List<?>> cells) {
    return Chooser.meeting(tests, NODE_TYPES, candidates, cells, execution);
  }
}
