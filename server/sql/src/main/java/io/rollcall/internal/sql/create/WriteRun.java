package io.rollcall.internal.sql.create;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.catalog.write.OutdatedPlan;
import io.rollcall.internal.catalog.write.Readers;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.Parameters;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.Session;
import io.rollcall.internal.sql.analyze.Analysis;
import io.rollcall.internal.sql.grammar.SyntaxTrees;
import io.rollcall.internal.sql.parse.TableReferences;
import io.rollcall.internal.sql.parse.Write;
import io.rollcall.internal.sql.plan.Explanation;
import io.rollcall.internal.sql.plan.Plan;
import io.rollcall.internal.sql.plan.PlanRun;
import io.rollcall.internal.sql.pushdown.Planner;
import io.rollcall.internal.sql.resolve.Resolved;
import io.rollcall.internal.sql.resolve.Resolver;
import io.rollcall.internal.sql.schema.InformationEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;

/**
 * One attempt at a statement that writes. Until it is closed, what it has resolved stays readable.
 */
public final class WriteRun implements AutoCloseable {
  private static final int MAX_ATTEMPTS = 5;

  private final Session session;
  private final Execution execution;
  private final Readers.Pin pin;
  private final Catalog engines;
  private final Resolver resolver;
  private final SchemaName path;
  private final WritePlanner planner;
  private final List<TableDescriptor> tablesRead = new ArrayList<>();

  private WriteRun(Catalog catalog, Session session, Execution execution) {
    this.session = session;
    this.execution = execution;
    pin = catalog.pin();
    CatalogView visible = catalog.view(session.rules(), execution.cancellation(), pin);
    engines = catalog.withEngine(new InformationEngine(visible));
    resolver = new Resolver(visible);
    path = session.path();
    planner = new WritePlanner(engines, visible, path, new OwnQueries(), execution);
  }

  /** Runs or explains the statement, as one write with the rows of all the executions. */
  public static Result execute(
      Catalog catalog,
      Write statement,
      List<Parameters> executions,
      Session session,
      Execution execution) {
    List<List<Expression>> literals = executions.stream().map(Parameters::literals).toList();
    if (!isScheduled(statement)) {
      return attempt(catalog, statement, literals, session, execution);
    }
    // Like every later run, the first takes the nodes that answer.
    Execution partial =
        new Execution(
            execution.id(),
            execution.rights(),
            execution.settings().with(Setting.PARTIAL_RESULTS.key(), "true"),
            execution.budget(),
            execution.startedAt());
    partial.cancellation().follow(execution.cancellation());
    try {
      return attempt(catalog, statement, literals, session, partial);
    } finally {
      partial.warnings().forEach(execution::warn);
    }
  }

  private static boolean isScheduled(Write statement) {
    return statement.target() instanceof Write.NewTable table
        && table.storage().timeline() != null
        && table.storage().timeline().schedule() != null;
  }

  private static Result attempt(
      Catalog catalog,
      Write statement,
      List<List<Expression>> literals,
      Session session,
      Execution execution) {
    for (int attempt = 1; ; attempt++) {
      try (WriteRun run = new WriteRun(catalog, session, execution)) {
        PlannedWrite write = run.plan(statement, literals);
        if (statement.isExplained()) {
          return Result.ofRows(Explanation.columns(false), write.explain());
        }
        try {
          return Result.ofWrite(write.run(run.pin::close, execution));
        } catch (OutdatedPlan e) {
          if (attempt == MAX_ATTEMPTS) {
            throw ErrorCode.CONCURRENT_CHANGE.error("%s", e.getMessage()).causedBy(e);
          }
        } catch (RollcallException e) {
          // Another statement created the table first; the next attempt appends to it.
          if (e.code() != ErrorCode.ALREADY_EXISTS || !write.createsToAppend() || attempt > 1) {
            throw e;
          }
        }
      }
    }
  }

  /** The types of the parameters of INSERT ... VALUES. One within an expression counts as text. */
  public static List<DataType> valueParameters(Catalog catalog, Write insert, Session session) {
    Execution execution = new Execution("describe", session.settings(), new MemoryBudget(0, ""));
    try (WriteRun run = new WriteRun(catalog, session, execution)) {
      Map<Integer, DataType> types = run.planner.valueParameters(insert);
      return IntStream.range(0, Parameters.in(insert).size())
          .mapToObj(i -> types.getOrDefault(i, DataType.VARCHAR))
          .toList();
    }
  }

  private PlannedWrite plan(Write statement, List<List<Expression>> literals) {
    if (statement.isExplained()) {
      // Planning a write may already look into files.
      session.checkIsWriter();
    } else {
      session.checkMayWrite();
    }
    PlannedWrite write = planner.plan(statement, literals);
    pin.settle();
    return write;
  }

  @Override
  public void close() {
    pin.close();
  }

  private final class OwnQueries implements Queries {
    @Override
    public Plan plan(SqlNode written, List<Expression> values) {
      // Planning uses a tree up, and a write may be planned again.
      SqlNode query = SyntaxTrees.copy(written);
      Resolved resolved = resolver.resolve(TableReferences.in(query), path);
      for (Definition definition : resolved.snapshot().definitions().values()) {
        if (definition instanceof TableDescriptor table) {
          tablesRead.add(table);
        }
      }
      Analysis analysis = Analysis.of(query, resolved, path, new Parameters(values).types());
      boolean pushDown = execution.settings().flag(Setting.PUSH_DOWN);
      return Analysis.guarded(
          () ->
              Planner.plan(
                  analysis.toAlgebra(0), analysis.columns(), engines, path.schema(), pushDown));
    }

    @Override
    public SourceRows rows(Plan plan, List<Expression> values) {
      return SourceRows.of(
          plan.columns(), () -> PlanRun.of(plan, values, engines, execution).start());
    }

    @Override
    public List<TableDescriptor> tablesRead() {
      return tablesRead;
    }
  }
}
