package io.rollcall.internal.engines;

import io.rollcall.internal.catalog.Cluster;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.wire.ColumnSpec;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says what a read of a live table will not see, as far as the server knows before it asks. What a
 * node that is asked cannot see, it says itself.
 */
final class UnseenRows {
  private final ScanRequest request;
  private final TableDescriptor table;
  private final Placement placement;
  private final Execution execution;

  /** The nodes that are asked, or of which a warning has told. */
  private final Set<String> accounted = new HashSet<>();

  private boolean warned;

  UnseenRows(ScanRequest request, Execution execution) {
    this.request = request;
    this.execution = execution;
    table = request.table();
    placement = new Placement(request.placement(), execution);
  }

  /** The table as this server's release has it is null unless it is built in. */
  void warn(List<Member> roster, List<Cluster.Departure> departures, @Nullable TableSpec builtIn) {
    List<Member> chosen = placement.meeting(roster, node -> node);
    List<Cluster.Departure> feeders =
        departures.stream().filter(each -> feeds(each.node())).toList();
    if (builtIn != null && NodeChoice.isOfJvms(table)) {
      warnOfOldNodes(chosen, builtIn);
    }
    List<Cluster.Departure> wanted = placement.meeting(feeders, Cluster.Departure::node);
    warnOfGoneNodes(wanted);
    warnOfLostTimes(wanted);
    chosen.stream().filter(this::feeds).forEach(node -> accounted.add(node.id()));
    warnOfNamedIds(roster, chosen, departures);
    if (roster.stream().noneMatch(this::feeds)) {
      execution.warnShort("No node feeds " + table.name() + ", so it has no rows.");
    } else if (!warned && chosen.stream().noneMatch(this::feeds) && placement.readsColumns()) {
      execution.warnShort(
          "No node that feeds "
              + table.name()
              + " meets the conditions on node_id and node_service.");
    }
  }

  /** As in "left at 2026-03-01T10:00:00Z". */
  static String howItWent(Cluster.Departure departure) {
    return (departure.orderly() ? "left at " : "was lost at ")
        + departure.at().truncatedTo(ChronoUnit.SECONDS);
  }

  private void warnOfOldNodes(List<Member> chosen, TableSpec builtIn) {
    Set<String> seenProcesses =
        chosen.stream().filter(this::feeds).map(Member::process).collect(Collectors.toSet());
    blind(
        chosen.stream()
            .filter(node -> !seenProcesses.contains(node.process()))
            .filter(node -> !node.withheld().contains(table.id()))
            .filter(
                node ->
                    node.tables().containsKey("jvm.runtime")
                        || node.tables().containsKey("jvm.threads")),
        "The answer lacks the rows of %s, whose Rollcall is too old for %s; upgrade the agent or the library there.");
    Set<String> scanned =
        request.fragment().getScan().getColumnsList().stream()
            .map(ColumnSpec::getName)
            .collect(Collectors.toSet());
    // The copies of a service share their definitions.
    IdentityHashMap<TableSpec, List<String>> lacking = new IdentityHashMap<>();
    Map<List<String>, List<Member>> byLack = new LinkedHashMap<>();
    for (Member node : chosen) {
      TableSpec own = node.tables().get(table.id());
      if (own != null) {
        byLack
            .computeIfAbsent(
                lacking.computeIfAbsent(own, unused -> lackedColumns(own, builtIn, scanned)),
                unused -> new ArrayList<>())
            .add(node);
      }
    }
    byLack.remove(List.<String>of());
    byLack.forEach(
        (columns, nodes) ->
            blind(
                nodes.stream(),
                "The answer has NULL for "
                    + String.join(", ", columns)
                    + " from %s, whose Rollcall has an older %s; upgrade the agent or the library there."));
  }

  private static List<String> lackedColumns(TableSpec own, TableSpec builtIn, Set<String> scanned) {
    return builtIn.columns().stream()
        .map(Column::name)
        .filter(scanned::contains)
        .filter(name -> own.columns().stream().noneMatch(column -> column.name().equals(name)))
        .toList();
  }

  private void warnOfGoneNodes(List<Cluster.Departure> wanted) {
    List<Cluster.Departure> gone = wanted.stream().filter(Cluster.Departure::missed).toList();
    if (!gone.isEmpty()) {
      missing(
          idsOf(gone),
          "The answer lacks the rows of %s for %s: %s %s, and is gone (FORGET NODE ends this warning).",
          gone.size() == 1 ? "it" : "the latest",
          howItWent(gone.get(0)));
    }
  }

  private void warnOfLostTimes(List<Cluster.Departure> wanted) {
    if (wanted.isEmpty()) {
      return;
    }
    List<Cluster.Departure> reached;
    try (Workspace workspace = new Workspace(execution.budget(), execution.cancellation()::check)) {
      TimeConditions times = new TimeConditions(request, workspace);
      reached =
          wanted.stream()
              .filter(each -> !each.missed())
              .takeWhile(each -> times.reach(each.at()))
              .toList();
    }
    if (!reached.isEmpty()) {
      missing(
          idsOf(reached),
          "The condition on time reaches rows that went with %s, which %s no longer has: %s %s. A scheduled table keeps such rows.",
          reached.size() == 1 ? "it" : "the latest",
          howItWent(reached.get(0)));
    }
  }

  private void warnOfNamedIds(
      List<Member> roster, List<Member> chosen, List<Cluster.Departure> departures) {
    Map<String, List<String>> byCause = new LinkedHashMap<>();
    for (String id : placement.namedIds()) {
      Predicate<Member> named = node -> node.id().equals(id);
      if (accounted.contains(id)
          || (roster.stream().anyMatch(named) && chosen.stream().noneMatch(named))) {
        continue;
      }
      String cause =
          chosen.stream().anyMatch(named)
              ? "the table is not offered there"
              : departures.stream()
                  .filter(each -> named.test(each.node()))
                  .findFirst()
                  .map(each -> "it " + howItWent(each))
                  .orElse("cluster.nodes has no such id");
      byCause.computeIfAbsent(cause, unused -> new ArrayList<>()).add(id);
    }
    byCause.forEach(
        (cause, ids) -> missing(ids, "The answer has no rows of %s for %s: %s%s.", cause, ""));
  }

  private boolean feeds(Member node) {
    return node.tables().containsKey(table.id());
  }

  private static List<String> idsOf(List<Cluster.Departure> departures) {
    return departures.stream().map(each -> each.node().id()).toList();
  }

  /** The template takes the nodes, the table and the two details. */
  private void missing(List<String> ids, String template, String first, String second) {
    execution.warnMissing(ids, template.formatted(Member.phrase(ids), table.name(), first, second));
    accounted.addAll(ids);
    warned = true;
  }

  /** The template takes the nodes and the table. */
  private void blind(Stream<Member> nodes, String template) {
    List<String> ids = nodes.map(Member::id).toList();
    if (!ids.isEmpty()) {
      execution.warnBlind(ids, template.formatted(Member.phrase(ids), table.name()));
      accounted.addAll(ids);
      warned = true;
    }
  }
}
