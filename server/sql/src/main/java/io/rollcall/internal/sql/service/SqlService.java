package io.rollcall.internal.sql.service;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.catalog.write.Readers;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.sql.Description;
import io.rollcall.internal.sql.Parameters;
import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.Session;
import io.rollcall.internal.sql.command.Command;
import io.rollcall.internal.sql.create.WritePlanner;
import io.rollcall.internal.sql.create.WriteRun;
import io.rollcall.internal.sql.parse.Parser;
import io.rollcall.internal.sql.parse.Syntax;
import io.rollcall.internal.sql.parse.TextLimits;
import io.rollcall.internal.sql.parse.Write;
import io.rollcall.internal.sql.plan.Plan;
import io.rollcall.internal.sql.schema.ChangeCommands;
import io.rollcall.internal.sql.schema.InformationEngine;
import io.rollcall.internal.sql.schema.ShowCommands;
import io.rollcall.internal.sql.translate.Conversions;
import io.rollcall.internal.sql.translate.PlanningZone;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses, resolves, plans and starts statements. Thread-safe; throws only our own errors. */
public final class SqlService {
  private static final List<String> WARM_UP =
      List.of(
          "SELECT node_id, state, count(*), avg(char_length(name)) FROM jvm.threads WHERE name LIKE '%a%' GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 5",
          "SELECT a.name, b.name FROM jvm.gc a JOIN jvm.gc b ON a.node_id = b.node_id WHERE a.collections > (SELECT min(collections) FROM jvm.gc)");

  private final Catalog catalog;
  private final Duration planningLimit;
  private final PlanCache plans = new PlanCache();

  /** SHOW of a setting takes any word, so it comes last. */
  private final List<Syntax<Command>> commands =
      new CopyOnWriteArrayList<>(
          List.of(
              ShowCommands::parse,
              ChangeCommands::parse,
              ClusterCommands::parse,
              SessionCommands::parse));

  public SqlService(Catalog catalog, Duration planningLimit) {
    this.catalog = catalog;
    this.planningLimit = planningLimit;
  }

  /** Adds statements. Their syntax is tried before all that are there, for all but queries. */
  public void addSyntax(Syntax<Command> syntax) {
    commands.add(0, syntax);
  }

  /** Plans a few statements, and asks no node, so that the first real one finds Calcite loaded. */
  public void warmUp() {
    Execution execution = new Execution("warm-up", Settings.DEFAULTS, new MemoryBudget(0, ""));
    // Loading classes on a busy machine may take longer than any statement is allowed.
    SqlService patient = new SqlService(catalog, Duration.ofHours(1));
    WARM_UP.forEach(
        sql -> patient.execute("EXPLAIN " + sql, List.of(), 0, new Session(), execution).close());
  }

  /** Checks a statement without running it. */
  public Description describe(String sql, Session session, MemoryBudget memory) {
    return guarded(
        new Execution("describe", session.settings(), memory),
        () -> parse(sql).describe(catalog, session));
  }

  /**
   * Starts a statement. The values are as {@link Vector#get} gives them.
   *
   * @param maxRows the most rows to give, or 0 for all
   */
  public Result execute(
      String sql,
      List<? extends @Nullable Object> values,
      long maxRows,
      Session session,
      Execution execution) {
    Readers.Pin pin = catalog.pin();
    try {
      // Before the plan cache reads it.
      TextLimits.checkLength(sql);
      return guarded(
          execution,
          () ->
              start(
                  sql, Parameters.of(values, Conversions::cast), maxRows, session, execution, pin));
    } catch (RollcallException e) {
      pin.close();
      throw e;
    }
  }

  /** Closes the pin, or hands it to the result. */
  private Result start(
      String sql,
      Parameters parameters,
      long maxRows,
      Session session,
      Execution execution,
      Readers.Pin pin) {
    PlanCache.Key key =
        new PlanCache.Key(
            sql,
            session.path(),
            session.rules(),
            execution.settings(),
            maxRows,
            parameters.literals().size(),
            parameters.types());
    CatalogView visible = catalog.view(key.rules(), execution.cancellation(), pin);
    Catalog engines = catalog.withEngine(new InformationEngine(visible));
    StatementRun run =
        new StatementRun(
            catalog, engines, visible, pin, plans, key, parameters, session, execution);
    Plan known = plans.find(key, engines, visible);
    if (known != null) {
      return run.start(known);
    }
    Statement statement = parse(sql);
    parameters.checkCount(statement.parameterCount());
    return statement.run(run);
  }

  private Statement parse(String sql) {
    return Parser.parse(sql, tokens -> Statement.parse(tokens, commands));
  }

  /**
   * Runs a statement that gives no rows once for each list of values, and counts what each wrote.
   * INSERT INTO ... VALUES is one write, so all of its rows land or none.
   */
  public long[] executeBatch(
      String sql,
      List<? extends List<? extends @Nullable Object>> rows,
      Session session,
      Execution execution) {
    return guarded(
        execution,
        () -> {
          Statement statement = parse(sql);
          Write write = statement.asWrite().orElse(null);
          if (write != null
              && WritePlanner.appendsValues(write)
              && !write.isExplained()
              && !rows.isEmpty()) {
            List<Parameters> executions =
                rows.stream().map(values -> Parameters.of(values, Conversions::cast)).toList();
            int expected = statement.parameterCount();
            executions.forEach(each -> each.checkCount(expected));
            long[] counts = new long[rows.size()];
            Arrays.fill(
                counts,
                WriteRun.execute(catalog, write, executions, session, execution).updateCount()
                    / rows.size());
            return counts;
          }
          if (statement.describe(catalog, session).returnsRows()) {
            throw ErrorCode.UNEXPECTED_ROWS.error(
                "A batch cannot hold a statement that gives rows.");
          }
          if (write != null && write.mode() == SaveMode.OVERWRITE && rows.size() > 1) {
            throw ErrorCode.UNSUPPORTED.error(
                "Each item of this batch would replace the one before it; use INSERT INTO.");
          }
          return executeInTurn(sql, rows, session, execution);
        });
  }

  private long[] executeInTurn(
      String sql,
      List<? extends List<? extends @Nullable Object>> rows,
      Session session,
      Execution execution) {
    long[] counts = new long[rows.size()];
    for (int item = 0; item < counts.length; item++) {
      try {
        counts[item] = execute(sql, rows.get(item), 0, session, execution).updateCount();
      } catch (RollcallException e) {
        throw item == 0
            ? e
            : e.code()
                .error(
                    "Item %d of the batch failed, and those before it stand: %s",
                    item + 1, e.getMessage())
                .causedBy(e);
      }
    }
    return counts;
  }

  private <T> T guarded(Execution execution, Supplier<T> work) {
    try (PlanningBudget unused =
        PlanningBudget.set(planningLimit, execution.budget(), execution.cancellation())) {
      return PlanningZone.during(execution.settings().zone(), work);
    } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError e) {
      throw RollcallException.of(e);
    }
  }
}
