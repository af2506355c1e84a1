package io.rollcall.internal.sql;

import io.rollcall.internal.catalog.Catalog;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.Snapshot;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.sql.analyze.Analysis;
import io.rollcall.internal.sql.parse.Command;
import io.rollcall.internal.sql.parse.Parser;
import io.rollcall.internal.sql.parse.TableReferences;
import io.rollcall.internal.sql.plan.Explanation;
import io.rollcall.internal.sql.plan.Plan;
import io.rollcall.internal.sql.plan.PlanRun;
import io.rollcall.internal.sql.pushdown.Planner;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Parses, resolves, plans and starts statements. Thread-safe; throws only our own errors. */
public final class SqlService {
  private static final List<String> WARM_UP =
      List.of(
          "SELECT node_id, state, count(*), avg(char_length(name)) FROM jvm.threads WHERE name LIKE '%a%' GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 5",
          "SELECT a.name, b.name FROM jvm.gc a JOIN jvm.gc b ON a.node_id = b.node_id WHERE a.collections > (SELECT min(collections) FROM jvm.gc)");

  private final Catalog catalog;
  private final Resolver resolver;
  private final PlanCache plans;
  private final Commands commands;

  public SqlService(Catalog catalog) {
    this.catalog = catalog;
    resolver = new Resolver(catalog);
    plans = new PlanCache(catalog);
    commands = new Commands(catalog, resolver);
  }

  /** Plans a few statements, and asks no node, so that the first real one finds Calcite loaded. */
  public void warmUp() {
    Execution execution = new Execution("warm-up", Settings.DEFAULTS, new MemoryBudget(0, ""));
    WARM_UP.forEach(
        sql -> execute("EXPLAIN " + sql, List.of(), 0, new Session(), execution).close());
  }

  /** Checks a statement without running it. */
  public Description describe(String sql, Session session) {
    return guarded(
        () -> {
          SqlNode statement = Parser.parse(sql);
          if (statement instanceof Command command && !explains(command)) {
            List<ResultColumn> columns = commands.columns(command, session);
            return new Description(!columns.isEmpty(), columns, List.of());
          }
          Description query = describeQuery(sql, statement, session.schema());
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
    return guarded(
        () -> {
          Parameters parameters = Parameters.of(values);
          PlanCache.Key key =
              new PlanCache.Key(
                  sql,
                  session.schema(),
                  execution.settings().flag(Setting.PUSH_DOWN),
                  maxRows,
                  values.size(),
                  parameters.types());
          Plan plan = plans.find(key);
          if (plan == null) {
            SqlNode statement = Parser.parse(sql);
            parameters.checkCount(Parameters.in(statement).size());
            if (statement instanceof Command command) {
              return (explains(command)
                      ? explain(command, key, parameters, execution)
                      : commands.run(command, session))
                  .limitedTo(maxRows);
            }
            Snapshot snapshot = resolver.resolve(TableReferences.in(statement), key.schema());
            plan = plan(statement, snapshot, key, maxRows);
            plans.put(key, snapshot, plan);
          }
          return new Result(
              plan.columns(), PlanRun.of(plan, parameters.literals(), catalog, execution).start());
        });
  }

  private Description describeQuery(String sql, SqlNode statement, String schema) {
    int count = Parameters.in(statement).size();
    try {
      return describeQuery(statement, schema, Map.of());
    } catch (RollcallException e) {
      if (count == 0) {
        throw e;
      }
      // Where nothing suggests a type, as in ? = ?, text does until there are values.
      Map<Integer, DataType> texts =
          IntStream.range(0, count)
              .boxed()
              .collect(Collectors.toMap(i -> i, i -> DataType.VARCHAR));
      return describeQuery(Parser.parse(sql), schema, texts);
    }
  }

  private Description describeQuery(
      SqlNode statement, String schema, Map<Integer, DataType> parameterTypes) {
    SqlNode query = statement instanceof Command command ? command.operand(0) : statement;
    List<SqlDynamicParam> parameters = Parameters.in(query);
    Analysis analysis =
        Analysis.of(
            query, resolver.resolve(TableReferences.in(query), schema), schema, parameterTypes);
    return Analysis.guarded(
        () ->
            new Description(
                true,
                analysis.columns(),
                parameters.stream().map(analysis::parameterType).toList()));
  }

  private Plan plan(SqlNode query, Snapshot snapshot, PlanCache.Key key, long maxRows) {
    Analysis analysis = Analysis.of(query, snapshot, key.schema(), key.parameterTypes());
    return Analysis.guarded(
        () ->
            Planner.plan(
                analysis.toAlgebra(maxRows),
                analysis.columns(),
                catalog,
                key.schema(),
                key.pushDown()));
  }

  private Result explain(
      Command command, PlanCache.Key key, Parameters parameters, Execution execution) {
    SqlNode query = command.operand(0);
    Plan plan = plan(query, resolver.resolve(TableReferences.in(query), key.schema()), key, 0);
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

  private static <T> T guarded(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError e) {
      throw RollcallException.of(e);
    }
  }
}
