package io.rollcall.internal.sql.pushdown;

import io.rollcall.internal.catalog.Engine;
import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.sql.plan.Apply;
import io.rollcall.internal.sql.plan.PlanNode;
import io.rollcall.internal.sql.plan.PlanOutput;
import io.rollcall.internal.sql.plan.Read;
import io.rollcall.internal.sql.plan.Step;
import io.rollcall.internal.sql.plan.UnionAll;
import io.rollcall.internal.sql.translate.RootScope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * The rules that fold filters, projections and the partial halves of aggregates, top-Ns and limits
 * into fragments. A partial step is always followed by its final one on the server, so nothing is
 * ever folded in after it.
 */
final class PushDown {
  private static final Set<String> INFALLIBLE =
      Set.of(
          "eq",
          "ne",
          "lt",
          "le",
          "gt",
          "ge",
          "and",
          "or",
          "not",
          "in",
          "is_null",
          "is_not_distinct",
          "coalesce",
          "starts_with");

  private final boolean enabled;

  PushDown(boolean enabled) {
    this.enabled = enabled;
  }

  boolean isEnabled() {
    return enabled;
  }

  /** Whether a partial step over this input would run on the nodes, at least in part. */
  boolean reachesNodes(PlanNode input) {
    if (input instanceof UnionAll union) {
      return union.inputs().stream().anyMatch(this::reachesNodes);
    }
    return enabled && input instanceof Read read && read.task() != Engine.Task.ROOT;
  }

  /** Whether this very step would run on the nodes or in a source, at least in part. */
  boolean pushes(PlanNode input, Operator operator) {
    if (input instanceof UnionAll union) {
      return union.inputs().stream().anyMatch(each -> pushes(each, operator));
    }
    return reachesNodes(input)
        && Operators.expressions(operator).stream().allMatch(RootScope::isPushable)
        && ((Read) input).takes(operator);
  }

  /** Runs an operator, which may be given any share of the rows, as near to them as it can be. */
  PlanNode partial(PlanNode input, Operator operator) {
    if (!pushes(input, operator)) {
      // On the server, the final top-N or limit does the partial one's work as well.
      return operator.hasSort() || operator.hasLimit() ? input : Apply.of(input, operator);
    }
    return input instanceof Read read
        ? read.then(operator)
        : new UnionAll(input.inputs().stream().map(each -> partial(each, operator)).toList());
  }

  PlanNode filter(PlanNode input, Expression condition) {
    PlanNode source = input;
    List<Expression> pushed = new ArrayList<>();
    List<Expression> kept = new ArrayList<>();
    for (Expression conjunct : Expressions.conjuncts(condition)) {
      boolean movable = RootScope.isPushable(conjunct) && mayMove(input, conjunct, kept);
      if (movable && source instanceof Read read && choosesNodes(read, conjunct)) {
        source = place(read, conjunct);
      } else {
        (movable ? pushed : kept).add(conjunct);
      }
    }
    if (!pushed.isEmpty()) {
      source = partial(source, Operators.filter(Expressions.and(pushed)));
    }
    return kept.isEmpty() ? source : CorrelateRule.filter(source, kept);
  }

  private static boolean mayMove(PlanNode input, Expression conjunct, List<Expression> ahead) {
    if (input instanceof Read read && read.task() == Engine.Task.SOURCE) {
      // A source takes nothing that a row could make fail.
      return read.takes(Operators.filter(conjunct));
    }
    // Sent ahead of a guard that only the server has, CAST(s AS INT) > 5 would meet rows that fail
    // it.
    return ahead.isEmpty() || cannotFail(conjunct);
  }

  PlanNode project(PlanNode input, List<Expression> expressions) {
    if (expressions.equals(Expressions.columns(input.output().types()))) {
      return input;
    }
    if (input instanceof UnionAll union) {
      return new UnionAll(union.inputs().stream().map(each -> project(each, expressions)).toList());
    }
    if (input instanceof Read read) {
      return projectRead(read, expressions);
    }
    if (input instanceof Apply apply && mergesInto(apply.step(), expressions)) {
      return project(apply.input(), substitute(expressions, apply.step()));
    }
    return Apply.of(input, Operators.project(expressions));
  }

  /** The input's first columns. */
  PlanNode leading(PlanNode input, int width) {
    return project(input, Expressions.columns(input.output().types().subList(0, width)));
  }

  private PlanNode projectRead(Read read, List<Expression> expressions) {
    List<Step> steps = read.steps();
    if (!steps.isEmpty() && mergesInto(steps.get(steps.size() - 1), expressions)) {
      Read before =
          new Read(
              read.table(),
              read.engine(),
              read.scan(),
              read.placement(),
              steps.subList(0, steps.size() - 1));
      return project(before, substitute(expressions, steps.get(steps.size() - 1)));
    }
    if (steps.stream().allMatch(step -> step.operator().hasFilter())) {
      BitSet used = Columns.usedBy(expressions);
      steps.forEach(step -> used.or(Columns.usedBy(Operators.expressions(step.operator()))));
      if (used.cardinality() < read.scan().width()) {
        IntUnaryOperator position = column -> used.get(0, column).cardinality();
        return project(
            narrow(read, used, position),
            expressions.stream().map(each -> Columns.renumber(each, position)).toList());
      }
    }
    return partial(read, Operators.project(expressions));
  }

  /** The read, with a scan of just the used columns. */
  private static Read narrow(Read read, BitSet used, IntUnaryOperator position) {
    PlanOutput scan = read.scan();
    PlanOutput narrowed =
        new PlanOutput(
            used.stream().mapToObj(scan.names()::get).toList(),
            used.stream().mapToObj(scan.types()::get).toList(),
            scan.rows());
    Read result = new Read(read.table(), read.engine(), narrowed, read.placement(), List.of());
    for (Step step : read.steps()) {
      result =
          result.then(
              Operators.mapExpressions(step.operator(), each -> Columns.renumber(each, position)));
    }
    return result;
  }

  /** Two projections become one where that computes nothing twice. */
  private static boolean mergesInto(Step below, List<Expression> expressions) {
    if (!below.operator().hasProject()) {
      return false;
    }
    List<Expression> computed = below.operator().getProject().getExpressionsList();
    boolean picks =
        expressions.stream().allMatch(Expression::hasColumn)
            && Set.copyOf(expressions).size() == expressions.size();
    return picks || computed.stream().noneMatch(Expression::hasCall);
  }

  private static List<Expression> substitute(List<Expression> expressions, Step below) {
    List<Expression> computed = below.operator().getProject().getExpressionsList();
    return expressions.stream().map(each -> Columns.substitute(each, computed)).toList();
  }

  private static boolean choosesNodes(Read read, Expression conjunct) {
    return read.table().placementColumns() > 0
        && read.steps().stream().allMatch(step -> step.operator().hasFilter())
        && Columns.usedBy(List.of(conjunct)).stream()
            .allMatch(column -> positionInTable(read, column) < read.table().placementColumns());
  }

  private static Read place(Read read, Expression conjunct) {
    Expression condition = Columns.renumber(conjunct, column -> positionInTable(read, column));
    return new Read(
        read.table(),
        read.engine(),
        read.scan(),
        Stream.concat(read.placement().stream(), Stream.of(condition)).toList(),
        read.steps());
  }

  private static int positionInTable(Read read, int scanColumn) {
    return read.table().columns().stream()
        .map(Column::name)
        .toList()
        .indexOf(read.scan().names().get(scanColumn));
  }

  /** Whether no row can make it fail. What reads no column fails for all rows or for none. */
  static boolean cannotFail(Expression expression) {
    if (!expression.hasCall()
        || (RootScope.isPushable(expression)
            && !Expressions.anyPart(expression, Expression::hasColumn)
            && holdsNoDivision(expression))) {
      return true;
    }
    List<Expression> arguments = expression.getCall().getArgumentsList();
    String function = expression.getCall().getFunction();
    boolean safe =
        switch (function) {
          case "cast" ->
              widens(Expressions.typeOf(arguments.get(0)), Expressions.typeOf(expression));
          case "like" -> endsWell(arguments.get(1), arguments.get(2));
          default -> INFALLIBLE.contains(function);
        };
    return safe && arguments.stream().allMatch(PushDown::cannotFail);
  }

  /** LIKE fails only for a pattern that ends in its escape. A constant one does so for all rows. */
  private static boolean endsWell(Expression pattern, Expression escape) {
    return escape.equals(Expressions.text(""))
        || (escape.hasLiteral() && !Expressions.anyPart(pattern, Expression::hasColumn));
  }

  /** As in {@code ? <> 0 AND x > 1 / ?}, where the guard is as constant as what it guards. */
  private static boolean holdsNoDivision(Expression constant) {
    return !Expressions.anyPart(
        constant, part -> Set.of("divide", "modulo").contains(part.getCall().getFunction()));
  }

  private static boolean widens(DataType from, DataType to) {
    if (from.kind().isNumeric() && to.kind().isNumeric()) {
      return to.kind() == Kind.DOUBLE
          || (!from.kind().isFloating()
              && from.integerDigits() <= to.integerDigits()
              && from.widen(to).equals(to));
    }
    return from.kind() == Kind.DATE && to.kind() == Kind.TIMESTAMP;
  }
}
