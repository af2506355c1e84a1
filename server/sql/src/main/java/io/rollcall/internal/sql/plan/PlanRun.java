package io.rollcall.internal.sql.plan;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.NodeOutcome;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.executor.Operators;
import io.rollcall.internal.executor.expression.Evaluator;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.executor.operator.Resources;
import io.rollcall.internal.executor.operator.RowIndex;
import io.rollcall.internal.executor.operator.Spool;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.sql.PlanningBudget;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** One run of a plan, as its nodes see it. It serves one thread at a time. */
public final class PlanRun {
  private final Shared shared;
  private final Bindings bindings;
  private final Map<String, Spool> previousRounds;
  private final boolean repeating;
  private final List<Narrowing> narrowings;

  private record Narrowing(Read read, Expression condition) {}

  private record Shared(
      Plan plan,
      ExpressionCompiler compiler,
      Resources resources,
      Reads reads,
      ZoneId zone,
      Workspace workspace,
      IdentityHashMap<PlanNode, Measure> measures,
      IdentityHashMap<Lookup, RowIndex> indexes,
      Map<WithTable, Computed> withTables) {}

  /** A WITH table's rows, and the outer values that they were computed for. */
  private record Computed(List<Expression> given, Spool rows) {}

  /** Binds and compiles an expression over columns of those types. */
  interface Compile {
    Evaluator over(Expression expression, List<DataType> input);
  }

  /** What came out of a plan node, and how long that took with its inputs. */
  static final class Measure {
    long rows;
    long nanos;
  }

  private PlanRun(
      Shared shared,
      Bindings bindings,
      Map<String, Spool> previousRounds,
      boolean repeating,
      List<Narrowing> narrowings) {
    this.narrowings = narrowings;
    this.shared = shared;
    this.bindings = bindings;
    this.previousRounds = previousRounds;
    this.repeating = repeating;
  }

  /** The values are literals, one for each of the user's parameters. */
  public static PlanRun of(
      Plan plan, List<Expression> values, Catalog catalog, Execution execution) {
    plan.warnings().forEach(execution::warn);
    Bindings bindings = Bindings.of(values, catalog, execution).with(plan.literals());
    Reads reads = new Reads(plan.root(), bindings, catalog, execution);
    Resources resources = new Resources(execution.budget(), execution.cancellation());
    return new PlanRun(
        new Shared(
            plan,
            plan.compiler().stoppedBy(execution.cancellation()::check),
            resources,
            reads,
            execution.settings().zone(),
            resources.workspace(),
            new IdentityHashMap<>(),
            new IdentityHashMap<>(),
            new HashMap<>()),
        bindings,
        Map.of(),
        false,
        List.of());
  }

  /** Starts the plan. Closing the result stops every node. */
  public BatchSource start() {
    MemoryBudget.Reservation held = shared.resources.budget().reserve("The statement's plan");
    try {
      held.resize(Math.max(0, shared.plan.bytes() - PlanningBudget.FREE_BYTES));
      return open(shared.plan.root()).closing(this::release).closing(held::close);
    } catch (RuntimeException | StackOverflowError e) {
      held.close();
      release();
      throw e;
    }
  }

  private void release() {
    shared.withTables.values().forEach(table -> table.rows.close());
    shared.reads.close();
    shared.workspace.close();
    shared.indexes.values().forEach(RowIndex::close);
  }

  BatchSource open(PlanNode node) {
    Measure measure = measure(node);
    long began = System.nanoTime();
    BatchSource source = node.open(this);
    measure.nanos += System.nanoTime() - began;
    BatchSource measured =
        () -> {
          shared.resources.cancellation().check();
          long start = System.nanoTime();
          Batch batch = source.next();
          measure.nanos += System.nanoTime() - start;
          measure.rows += batch == null ? 0 : batch.count();
          return batch;
        };
    return measured.closing(source::close);
  }

  /** The run as seen by a part of the plan that is opened again and again. */
  PlanRun repeating(Map<Integer, Expression> outerValues) {
    return new PlanRun(shared, bindings.with(outerValues), previousRounds, true, List.of());
  }

  PlanRun knowing(int parameter, Expression value) {
    return new PlanRun(
        shared, bindings.with(Map.of(parameter, value)), previousRounds, repeating, narrowings);
  }

  /** The run as seen by a part of the plan that needs only some rows of a table. */
  PlanRun narrowing(Read read, Expression condition) {
    return new PlanRun(
        shared,
        bindings,
        previousRounds,
        repeating,
        Stream.concat(narrowings.stream(), Stream.of(new Narrowing(read, condition))).toList());
  }

  PlanRun afterRound(String name, Spool round) {
    Map<String, Spool> all = new HashMap<>(previousRounds);
    all.put(name, round);
    return new PlanRun(shared, bindings, all, true, List.of());
  }

  Spool previousRound(String name) {
    Spool round = previousRounds.get(name);
    if (round == null) {
      throw ErrorCode.UNSUPPORTED.error(
          "A recursive query can read itself in FROM, and not in a subquery.");
    }
    return round;
  }

  RowIndex index(Lookup lookup) {
    RowIndex index = shared.indexes.get(lookup);
    if (index == null) {
      index = lookup.emptyIndex(within(shared.workspace), shared.resources.budget());
      shared.indexes.put(lookup, index);
      index.load(
          new PlanRun(shared, bindings, previousRounds, false, List.of()).open(lookup.input()));
    }
    return index;
  }

  @SuppressWarnings("ReferenceEquality")
  BatchSource read(Read read) {
    return shared.reads.open(
        read,
        repeating,
        bindings,
        narrowings.stream().filter(each -> each.read == read).map(Narrowing::condition).toList());
  }

  Read asSent(Read read) {
    return shared.reads.asSent(read);
  }

  BatchSource read(WithTable table) {
    List<Expression> given = table.expressions().stream().map(bindings).toList();
    Computed computed = shared.withTables.get(table);
    if (computed == null || !computed.given.equals(given)) {
      if (computed != null) {
        computed.rows.close();
      }
      PlanRun once = new PlanRun(shared, bindings, previousRounds, !given.isEmpty(), List.of());
      computed = new Computed(given, new Spool(once.open(table.rows()), shared.resources.budget()));
      shared.withTables.put(table, computed);
    }
    return computed.rows.reader();
  }

  Operator bind(Operator operator) {
    return Operators.mapExpressions(operator, bindings);
  }

  /** Opens an operator whose expressions count against the budget until it is closed. */
  BatchSource compiling(Function<Compile, BatchSource> operator) {
    Workspace workspace = shared.resources.workspace();
    try {
      return operator.apply(within(workspace)).closing(workspace::close);
    } catch (RuntimeException | StackOverflowError e) {
      workspace.close();
      throw e;
    }
  }

  private Compile within(Workspace workspace) {
    return (expression, input) ->
        compiler().within(workspace).compile(bindings.apply(expression), input);
  }

  ZoneId zone() {
    return shared.zone;
  }

  ExpressionCompiler compiler() {
    return shared.compiler;
  }

  Resources resources() {
    return shared.resources;
  }

  Measure measure(PlanNode node) {
    return shared.measures.computeIfAbsent(node, unused -> new Measure());
  }

  List<NodeOutcome> outcomes(Read read) {
    return shared.reads.outcomes(read);
  }
}
