package io.rollcall.internal.engines;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.protocol.Names;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Picks the nodes to ask. */
final class NodeChoice {

  private static final String JVM_SCHEMA = "jvm";
  private static final Comparator<Member> PREFERENCE =
      Comparator.comparing(Member::up).thenComparingInt(node -> node.tables().size());

  private NodeChoice() {}

  /** The rows of the node that is asked bear the id and the service of the one that is shown. */
  record Choice(Member asked, Member shown) {}

  static List<Choice> choose(ScanRequest request, List<Member> offering, Execution execution) {
    List<Member> chosen =
        new Placement(request.placement(), execution).meeting(offering, node -> node);
    if (!isOfJvms(request.table())) {
      return chosen.stream().map(node -> new Choice(node, node)).toList();
    }
    Map<String, Member> agents = new HashMap<>();
    // A library knows the pools that it observes.
    if (!request.table().id().equals("jvm.hikari_pools")) {
      offering.stream()
          .filter(node -> node.agent() && node.up())
          .forEach(node -> agents.put(node.process(), node));
    }
    return onePerProcess(chosen, request, execution).stream()
        .map(
            node ->
                new Choice(node.agent() ? node : agents.getOrDefault(node.process(), node), node))
        .toList();
  }

  static boolean isOfJvms(TableDescriptor table) {
    return table.name().schema().equals(JVM_SCHEMA);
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
