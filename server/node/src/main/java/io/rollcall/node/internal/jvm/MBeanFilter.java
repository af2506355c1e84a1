package io.rollcall.node.internal.jvm;

import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.node.internal.table.Text;
import java.util.List;
import java.util.function.Predicate;

/**
 * Tells from a fragment's conditions which beans and attributes it cannot need. In doubt it says
 * that they are needed, and the fragment's own filter decides. For meters, a name and tags stand in
 * for the two. For one thread.
 */
final class MBeanFilter {
  private static final int OBJECT_NAME = 0;
  private static final int ATTRIBUTE = 1;
  private static final List<DataType> TYPES = List.of(DataType.VARCHAR, DataType.VARCHAR);

  private final TextVector[] row = {new TextVector(1), new TextVector(1)};
  private final int[] selected = new int[1];
  private final ExpressionCompiler compiler;
  private final Predicate<Question> test;
  private final boolean choosesAttributes;

  /** With {@code parts}, about any attribute whose name starts with that one. */
  private record Question(String objectName, String attribute, boolean parts) {}

  MBeanFilter(ReadingTable.Scan scan) {
    compiler = scan.compiler();
    List<Expression> conditions = scan.context.demand().conditions();
    List<Predicate<Question>> tests = conditions.stream().map(this::compile).toList();
    test = question -> tests.stream().allMatch(each -> each.test(question));
    choosesAttributes =
        conditions.stream().anyMatch(each -> Expressions.anyPart(each, MBeanFilter::isAttribute));
  }

  boolean choosesAttributes() {
    return choosesAttributes;
  }

  boolean mayNeedBean(String objectName) {
    return test.test(new Question(objectName, "", true));
  }

  boolean mayNeed(String objectName, String attribute) {
    return test.test(new Question(objectName, attribute, false));
  }

  /** Whether a row such as {@code Usage.used} may be needed, given {@code Usage}. */
  boolean mayNeedPartOf(String objectName, String attribute) {
    return test.test(new Question(objectName, attribute + ".", true));
  }

  private Predicate<Question> compile(Expression condition) {
    String function = condition.getCall().getFunction();
    if (function.equals("and") || function.equals("or")) {
      List<Predicate<Question>> tests =
          condition.getCall().getArgumentsList().stream().map(this::compile).toList();
      return function.equals("and")
          ? question -> tests.stream().allMatch(each -> each.test(question))
          : question -> tests.stream().anyMatch(each -> each.test(question));
    }
    if (Expressions.anyPart(condition, part -> part.hasColumn() && part.getColumn() > ATTRIBUTE)) {
      return question -> true;
    }
    Evaluator evaluator = compiler.condition(condition, TYPES);
    boolean readsAttribute = Expressions.anyPart(condition, MBeanFilter::isAttribute);
    return question ->
        (readsAttribute && question.parts())
            ? mayStartWith(condition, question.attribute())
            : holds(evaluator, question);
  }

  private boolean holds(Evaluator condition, Question question) {
    for (TextVector column : row) {
      column.reset(1);
    }
    row[OBJECT_NAME].setText(0, Text.wellFormed(question.objectName()));
    row[ATTRIBUTE].setText(0, Text.wellFormed(question.attribute()));
    try {
      return condition.select(Batch.of(row, 1), selected) > 0;
    } catch (RollcallException failed) {
      // Another condition may have kept this row from it.
      return true;
    }
  }

  /** Whether an attribute that meets the condition can have that prefix. */
  private static boolean mayStartWith(Expression condition, String prefix) {
    List<Expression> arguments = condition.getCall().getArgumentsList();
    if (arguments.size() < 2
        || arguments.stream().filter(each -> !each.hasLiteral()).count() != 1) {
      return true;
    }
    List<String> texts =
        arguments.stream()
            .filter(Expression::hasLiteral)
            .map(each -> each.getLiteral().getText())
            .toList();
    boolean first = isAttribute(arguments.get(0));
    return switch (condition.getCall().getFunction()) {
      case "eq", "in" ->
          arguments.stream().noneMatch(MBeanFilter::isAttribute)
              || texts.stream().anyMatch(text -> text.startsWith(prefix));
      case "starts_with" -> !first || overlap(texts.get(0), prefix);
      case "like" -> !first || overlap(fixedStart(texts.get(0), texts.get(1)), prefix);
      default -> true;
    };
  }

  private static String fixedStart(String pattern, String escape) {
    String special = "%_" + escape;
    int end = 0;
    while (end < pattern.length() && special.indexOf(pattern.charAt(end)) < 0) {
      end++;
    }
    return pattern.substring(0, end);
  }

  private static boolean overlap(String one, String other) {
    return one.startsWith(other) || other.startsWith(one);
  }

  private static boolean isAttribute(Expression expression) {
    return expression.hasColumn() && expression.getColumn() == ATTRIBUTE;
  }
}
