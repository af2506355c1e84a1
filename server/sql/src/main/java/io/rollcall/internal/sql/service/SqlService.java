package io.rollcall.internal.sql.service;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.lookup.CatalogView;
import io.rollcall.internal.catalog.write.Readers;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.sql.Description;
import io.rollcall.internal.sql.Parameters;
import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.ResultColumn;
import io.rollcall.internal.sql.Session;
import io.rollcall.internal.sql.analyze.Analysis;
import io.rollcall.internal.sql.analyze.VariableLiterals;
import io.rollcall.internal.sql.create.WritePlanner;
import io.rollcall.internal.sql.create.WriteRun;
import io.rollcall.internal.sql.grammar.Command;
import io.rollcall.internal.sql.parse.Parser;
import io.rollcall.internal.sql.parse.TableReferences;
import io.rollcall.internal.sql.parse.TextLimits;
import io.rollcall.internal.sql.parse.Write;
import io.rollcall.internal.sql.plan.Explanation;
import io.rollcall.internal.sql.plan.Plan;
import io.rollcall.internal.sql.plan.PlanRun;
import io.rollcall.internal.sql.resolve.Resolved;
import io.rollcall.internal.sql.resolve.Resolver;
import io.rollcall.internal.sql.schema.InformationEngine;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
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

  public SqlService(Catalog catalog, Duration planningLimit) {
    this.catalog = catalog;
    this.planningLimit = planningLimit;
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
        memory,
        new Cancellation(),
        () -> {
          SqlNode statement = Parser.parse(sql);
          if (statement instanceof Write write) {
            return describeWrite(sql, write, session);
          }
          if (statement instanceof Command command && !explains(command)) {
            List<ResultColumn> columns = Commands.columns(command);
            return new Description(!columns.isEmpty(), columns, List.of());
          }
          Description query = describeQuery(sql, statement, session);
          return statement instanceof Command command
              ? new Description(
                  true,
                  Explanation.columns(command.verb() == Command.Verb.EXPLAIN_ANALYZE),
                  query.parameters())
              : query;
        });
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
          execution.budget(),
          execution.cancellation(),
          () -> start(sql, Parameters.of(values), maxRows, session, execution, pin));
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
            execution.settings().flag(Setting.PUSH_DOWN),
            maxRows,
            parameters.literals().size(),
            parameters.types());
    CatalogView visible = catalog.view(key.rules(), execution.cancellation(), pin);
    Catalog engines = catalog.withEngine(new InformationEngine(visible));
    Plan plan = plans.find(key, engines, visible);
    if (plan == null) {
      SqlNode statement = Parser.parse(sql);
      parameters.checkCount(countParameters(statement));
      if (statement instanceof Write write) {
        pin.close();
        return WriteRun.execute(catalog, sql, write, List.of(parameters), session, execution)
            .limitedTo(maxRows);
      }
      if (statement instanceof Command command && !explains(command)) {
        pin.close();
        return new Commands(engines, visible, session, execution)
            .run(command, sql)
            .limitedTo(maxRows);
      }
      SqlNode query = queryOf(statement);
      Resolved resolved = new Resolver(visible).resolve(TableReferences.in(query), key.path());
      pin.settle();
      if (statement instanceof Command command) {
        try (pin) {
          return explain(
                  command,
                  PlanCache.plan(key, query, resolved, 0, VariableLiterals.none(), engines),
                  parameters,
                  engines,
                  execution)
              .limitedTo(maxRows);
        }
      }
      plan = plans.add(key, query, resolved, engines);
    }
    pin.settle();
    return new Result(
        plan.columns(),
        PlanRun.of(plan, parameters.literals(), engines, execution).start().closing(pin::close));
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
        execution.budget(),
        execution.cancellation(),
        () -> {
          SqlNode statement = Parser.parse(sql);
          if (statement instanceof Write write
              && WritePlanner.appendsValues(write)
              && !write.isExplained()
              && !rows.isEmpty()) {
            List<Parameters> executions = rows.stream().map(Parameters::of).toList();
            int expected = countParameters(statement);
            executions.forEach(each -> each.checkCount(expected));
            long[] counts = new long[rows.size()];
            Arrays.fill(
                counts,
                WriteRun.execute(catalog, sql, write, executions, session, execution).updateCount()
                    / rows.size());
            return counts;
          }
          if (describe(sql, session, execution.budget()).returnsRows()) {
            throw ErrorCode.UNEXPECTED_ROWS.error(
                "A batch cannot hold a statement that gives rows.");
          }
          if (statement instanceof Write write
              && write.mode() == SaveMode.OVERWRITE
              && rows.size() > 1) {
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

  private Description describeWrite(String sql, Write write, Session session) {
    List<DataType> parameters = List.of();
    if (write.target() instanceof Write.ExistingTable
        && queryOf(write).getKind() == SqlKind.VALUES) {
      parameters = WriteRun.valueParameters(catalog, write, session);
    } else if (!Parameters.in(write).isEmpty()) {
      parameters = describeQuery(sql, write, session).parameters();
    }
    return new Description(
        write.isExplained(),
        write.isExplained() ? Explanation.columns(false) : List.of(),
        parameters);
  }

  private static int countParameters(SqlNode statement) {
    int count = Parameters.in(statement).size();
    if (count > 0 && statement instanceof Command command && !explains(command)) {
      throw ErrorCode.INVALID_STATEMENT.error("A view cannot have parameters.");
    }
    return count;
  }

  private static SqlNode queryOf(SqlNode statement) {
    return statement instanceof Command || statement instanceof Write
        ? ((SqlCall) statement).operand(0)
        : statement;
  }

  private Description describeQuery(String sql, SqlNode statement, Session session) {
    SchemaName path = session.path();
    Resolver resolver = new Resolver(catalog.view(session.rules(), new Cancellation()));
    int count = Parameters.in(statement).size();
    try {
      return describeQuery(statement, resolver, path, Map.of());
    } catch (RollcallException e) {
      if (count == 0) {
        throw e;
      }
      // Where nothing suggests a type, as in ? = ?, text does until there are values.
      Map<Integer, DataType> texts =
          IntStream.range(0, count)
              .boxed()
              .collect(Collectors.toMap(i -> i, i -> DataType.VARCHAR));
      return describeQuery(Parser.parse(sql), resolver, path, texts);
    }
  }

  private static Description describeQuery(
      SqlNode statement,
      Resolver resolver,
      SchemaName path,
      Map<Integer, DataType> parameterTypes) {
    SqlNode query = queryOf(statement);
    List<SqlDynamicParam> parameters = Parameters.in(query);
    Analysis analysis =
        Analysis.of(query, resolver.resolve(TableReferences.in(query), path), path, parameterTypes);
    return Analysis.guarded(
        () ->
            new Description(
                true,
                analysis.columns(),
                parameters.stream().map(analysis::parameterType).toList()));
  }

  private static Result explain(
      Command command, Plan plan, Parameters parameters, Catalog catalog, Execution execution) {
    if (command.verb() == Command.Verb.EXPLAIN) {
      return Result.ofRows(Explanation.columns(false), Explanation.rows(plan, null));
    }
    PlanRun run = PlanRun.of(plan, parameters.literals(), catalog, execution);
    try (BatchSource batches = run.start()) {
      while (batches.next() != null) {
        execution.cancellation().check();
      }
    }
    return Result.ofRows(Explanation.columns(true), Explanation.rows(plan, run));
  }

  private static boolean explains(Command command) {
    return command.verb() == Command.Verb.EXPLAIN || command.verb() == Command.Verb.EXPLAIN_ANALYZE;
  }

  private <T> T guarded(MemoryBudget memory, Cancellation cancellation, Supplier<T> work) {
    try (PlanningBudget unused = PlanningBudget.set(planningLimit, memory, cancellation)) {
      return work.get();
    } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError e) {
      throw RollcallException.of(e);
    }
  }
}
