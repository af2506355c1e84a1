package io.rollcall.internal.engines.stored;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Gap;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.ScanRequest;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TimeSpan;
import io.rollcall.internal.catalog.Timeline;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Tells a statement of the gaps in the stretch of snapshots, and among the nodes, that it reads.
 */
final class GapWarnings {
  private GapWarnings() {}

  static void report(ScanRequest request, Execution execution) {
    TableDescriptor table = request.table();
    Timeline timeline = table.storage().timeline();
    if (timeline == null || timeline.gaps().isEmpty()) {
      return;
    }
    Conditions conditions = new Conditions(request.fragment());
    List<Gap> inTime =
        conditions.overlapping(
            timeline.gaps(), table.columns().get(Timeline.timeColumnOf(table)).name(), Gap::span);
    int nodeId = table.indexOf("node_id");
    Set<Gap> ofWantedNodes =
        Set.copyOf(
            nodeId < 0 || !table.columns().get(nodeId).type().isText()
                ? inTime
                : conditions.meeting(
                    inTime,
                    List.of(table.columns().get(nodeId).name()),
                    (gap, only) -> gap.node()));
    inTime.stream()
        .filter(gap -> gap.node().isEmpty() || ofWantedNodes.contains(gap))
        .collect(Collectors.groupingBy(Gap::cause, TreeMap::new, Collectors.toList()))
        .forEach((cause, gaps) -> warn(table.name(), cause, gaps, execution));
  }

  private static void warn(TableName table, Gap.Cause cause, List<Gap> gaps, Execution execution) {
    List<String> nodes =
        gaps.stream().map(Gap::node).filter(id -> !id.isEmpty()).distinct().toList();
    String who = nodes.isEmpty() ? "some nodes" : Member.phrase(nodes);
    TimeSpan span = gaps.stream().map(Gap::span).reduce(TimeSpan::union).orElseThrow();
    String when =
        span.length().isZero()
            ? "at " + span.first()
            : (gaps.size() > 1 ? "at times " : "") + "from " + span.first() + " to " + span.last();
    switch (cause) {
      case MISSING ->
          execution.warnMissing(
              nodes,
              "Table %s lacks rows of %s, which did not answer %s.".formatted(table, who, when));
      case BLIND ->
          execution.warnBlind(
              nodes,
              "Table %s may lack rows of %s %s, when its query warned that it could not see all; run that query for the remedy."
                  .formatted(table, who, when));
      case OFF ->
          execution.warnShort(
              "Table %s is not being recorded; set enabled = true under [history] in the server's configuration."
                  .formatted(table));
      case NO_RUN ->
          execution.warnShort(
              "Table %s has no snapshots %s: its runs failed, were paused or had no server."
                  .formatted(table, when));
    }
  }
}
