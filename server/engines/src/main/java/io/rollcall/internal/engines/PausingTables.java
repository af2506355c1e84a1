package io.rollcall.internal.engines;

import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.List;

/** Keeps a table whose reading pauses its host from being read across a fleet by accident. */
final class PausingTables {
  private static final String HISTOGRAM = "jvm.class_histogram";

  private PausingTables() {}

  static void checkNodesAreNamed(ScanRequest request) {
    if (request.table().id().equals(HISTOGRAM)
        && request.placement().stream().noneMatch(PausingTables::listsIds)) {
      throw ErrorCode.INVALID_STATEMENT.error(
          "Reading %s pauses each JVM for a full collection, so name its nodes, as in WHERE node_id = 'web-1' or node_id IN ('web-1', 'web-2').",
          HISTOGRAM);
    }
  }

  /** Whether only nodes whose ids it spells out can meet the condition. */
  private static boolean listsIds(Expression condition) {
    List<Expression> arguments = condition.getCall().getArgumentsList();
    return switch (condition.getCall().getFunction()) {
      case "and" -> arguments.stream().anyMatch(PausingTables::listsIds);
      case "or" -> arguments.stream().allMatch(PausingTables::listsIds);
      case "eq", "in" ->
          arguments.stream()
                      .filter(each -> Expressions.anyPart(each, Expression::hasColumn))
                      .count()
                  == 1
              && arguments.stream().anyMatch(each -> each.hasColumn() && each.getColumn() == 0);
      default -> false;
    };
  }
}
