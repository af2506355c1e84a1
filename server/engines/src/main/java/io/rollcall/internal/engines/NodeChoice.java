package io.rollcall.internal.engines;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Picks the nodes to ask, and warns when there are none: an empty answer must not look healthy. */
final class NodeChoice {
  private static final List<DataType> NODE_TYPES = Column.types(TableUnion.NODE_COLUMNS);
  private static final String JVM_SCHEMA = "jvm";
  private static final Comparator<Member> PREFERENCE =
      Comparator.comparing(Member::up).thenComparingInt(node -> node.tables().size());

  private NodeChoice() {}

  static List<Member> choose(ScanRequest request, List<Member> offering, Execution execution) {
    PausingTables.checkNodesAreNamed(request);
    TableName table = request.table().name();
    List<Member> chosen = meeting(request.placement(), offering);
    if (offering.isEmpty()) {
      execution.warn("No node feeds " + table + ", so it has no rows.");
    } else if (chosen.isEmpty() && namesNodes(request.placement())) {
      execution.warn(
          "No node that feeds " + table + " meets the conditions on node_id and node_service.");
    }
    return table.schema().equals(JVM_SCHEMA) ? onePerProcess(chosen, request, execution) : chosen;
  }

  private static boolean namesNodes(List<Expression> conditions) {
    return conditions.stream().anyMatch(each -> Expressions.anyPart(each, Expression::hasColumn));
  }

  private static List<Member> meeting(List<Expression> conditions, List<Member> nodes) {
    if (conditions.isEmpty()) {
      return nodes;
    }
    Evaluator condition =
        ExpressionCompiler.STANDARD.condition(Expressions.and(conditions), NODE_TYPES);
    BatchSource rows =
        BatchSource.ofRows(
            NODE_TYPES, nodes.stream().map(node -> List.of(node.id(), node.service())).toList());
    List<Member> chosen = new ArrayList<>();
    int offset = 0;
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      int[] selected = new int[batch.count()];
      int count = condition.select(batch, selected);
      for (int i = 0; i < count; i++) {
        chosen.add(nodes.get(offset + selected[i]));
      }
      offset += batch.count();
    }
    return chosen;
  }

  /**
   * Nodes that share a JVM would count its threads twice. The one with the application's tables is
   * preferred, since statements join those to the JVM's by node_id.
   */
  private static List<Member> onePerProcess(
      List<Member> nodes, ScanRequest request, Execution execution) {
    Map<String, Member> byProcess = new LinkedHashMap<>();
    nodes.forEach(node -> byProcess.merge(node.process(), node, BinaryOperator.maxBy(PREFERENCE)));
    if (byProcess.size() < nodes.size() && readsNodeColumns(request)) {
      Member hidden =
          nodes.stream()
              .filter(node -> !node.id().equals(shownAs(node, byProcess)))
              .findFirst()
              .orElseThrow();
      execution.warn(
          "A JVM with several nodes is in the jvm tables once: %s as %s%s."
              .formatted(
                  hidden.id(),
                  shownAs(hidden, byProcess),
                  nodes.size() - byProcess.size() > 1 ? ", and others likewise" : ""));
    }
    return List.copyOf(byProcess.values());
  }

  private static String shownAs(Member node, Map<String, Member> byProcess) {
    return byProcess.getOrDefault(node.process(), node).id();
  }

  private static boolean readsNodeColumns(ScanRequest request) {
    return request.fragment().getScan().getColumnsList().stream()
        .anyMatch(column -> column.getName().startsWith(Names.NODE_PREFIX));
  }
}
