package io.rollcall.internal.sql.plan;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.catalog.NodeOutcome;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.sql.ResultColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A plan as rows, one for each operator, drawn as a tree. With a finished run, also measured. */
public final class Explanation {
  private static final List<ResultColumn> COLUMNS =
      List.of(
          ResultColumn.computed("id", DataType.VARCHAR),
          ResultColumn.computed("est_rows", DataType.BIGINT),
          ResultColumn.computed("task", DataType.VARCHAR),
          ResultColumn.computed("operator_info", DataType.VARCHAR),
          ResultColumn.computed("act_rows", DataType.BIGINT),
          ResultColumn.computed("bytes", DataType.BIGINT),
          ResultColumn.computed("time_ms", DataType.DOUBLE));
  private static final int UNMEASURED_COLUMNS = 4;

  private final @Nullable PlanRun run;
  private final Set<WithTable> drawn = new HashSet<>();

  private record Line(
      String label,
      @Nullable Long estimate,
      Engine.Task task,
      String info,
      Figures figures,
      List<Line> children) {}

  private record Figures(@Nullable Long rows, @Nullable Long bytes, @Nullable Double millis) {
    static final Figures NONE = new Figures(null, null, null);
  }

  private Explanation(@Nullable PlanRun run) {
    this.run = run;
  }

  public static List<ResultColumn> columns(boolean measured) {
    return measured ? COLUMNS : COLUMNS.subList(0, UNMEASURED_COLUMNS);
  }

  public static List<List<@Nullable Object>> rows(Plan plan, @Nullable PlanRun finished) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    draw(new Explanation(finished).line(plan.root()), "", "", rows);
    return rows;
  }

  private static void draw(
      Line line, String branch, String indent, List<List<@Nullable Object>> rows) {
    Figures figures = line.figures;
    rows.add(
        Arrays.asList(
            branch + line.label,
            line.estimate,
            line.task.name().toLowerCase(Locale.ROOT),
            line.info,
            figures.rows,
            figures.bytes,
            figures.millis));
    for (int i = 0; i < line.children.size(); i++) {
      boolean last = i == line.children.size() - 1;
      draw(
          line.children.get(i), indent + (last ? "└─" : "├─"), indent + (last ? "  " : "│ "), rows);
    }
  }

  private Line line(PlanNode node) {
    if (node instanceof Read read) {
      return read.task() == Engine.Task.ROOT
          ? new Line(
              "Scan",
              estimate(read.scan()),
              read.task(),
              read.scanInfo(),
              figures(read, null),
              List.of())
          : gather(read);
    }
    return new Line(
        node.label(),
        estimate(node.output()),
        Engine.Task.ROOT,
        node.info(),
        figures(node, null),
        (node instanceof WithTable table && drawn.add(table)
                ? List.of(table.rows())
                : node.inputs())
            .stream().map(this::line).toList());
  }

  private Line gather(Read planned) {
    Read read = run == null ? planned : run.asSent(planned);
    List<NodeOutcome> outcomes = run == null ? List.of() : run.outcomes(planned);
    Line fragment =
        new Line(
            "Scan",
            estimate(read.scan()),
            read.task(),
            read.scanInfo(),
            operatorFigures(read, outcomes, 0),
            List.of());
    for (int s = 0; s < read.steps().size(); s++) {
      Step step = read.steps().get(s);
      fragment =
          new Line(
              step.label(),
              estimate(step.output()),
              read.task(),
              step.info(),
              operatorFigures(read, outcomes, s + 1),
              List.of(fragment));
    }
    List<Line> children = new ArrayList<>(List.of(fragment));
    for (NodeOutcome outcome : outcomes) {
      String info = outcome.nodeId() + (outcome.failure() == null ? "" : ": " + outcome.failure());
      children.add(
          new Line(
              "Node",
              null,
              read.task(),
              info,
              new Figures(outcome.rows(), outcome.bytes(), millis(outcome.elapsed().toNanos())),
              List.of()));
    }
    long bytes = outcomes.stream().mapToLong(NodeOutcome::bytes).sum();
    return new Line(
        read.label(),
        estimate(read.output()),
        Engine.Task.ROOT,
        read.info(),
        figures(planned, read.task() == Engine.Task.NODE ? bytes : null),
        children);
  }

  private Figures figures(PlanNode node, @Nullable Long bytes) {
    return run == null
        ? Figures.NONE
        : new Figures(run.measure(node).rows, bytes, millis(run.measure(node).nanos));
  }

  /** Unknown unless every node ran that operator to its end. A source does not tell. */
  private static Figures operatorFigures(Read read, List<NodeOutcome> outcomes, int operator) {
    boolean known =
        read.task() == Engine.Task.NODE
            && outcomes.stream().allMatch(outcome -> operator < outcome.operatorRows().size());
    return known
        ? new Figures(
            outcomes.stream().mapToLong(outcome -> outcome.operatorRows().get(operator)).sum(),
            null,
            null)
        : Figures.NONE;
  }

  private static long estimate(PlanOutput output) {
    return (long) Math.ceil(output.rows());
  }

  private static double millis(long nanos) {
    return Math.round((double) nanos / 1e3) / 1e3;
  }
}
