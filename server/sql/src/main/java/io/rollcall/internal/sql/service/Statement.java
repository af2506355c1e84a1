package io.rollcall.internal.sql.service;

import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.Description;
import io.rollcall.internal.sql.Parameters;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.Session;
import io.rollcall.internal.sql.analyze.VariableLiterals;
import io.rollcall.internal.sql.command.Command;
import io.rollcall.internal.sql.create.WriteRun;
import io.rollcall.internal.sql.grammar.ParseException;
import io.rollcall.internal.sql.parse.Syntax;
import io.rollcall.internal.sql.parse.Tokens;
import io.rollcall.internal.sql.parse.Write;
import io.rollcall.internal.sql.parse.WriteParser;
import io.rollcall.internal.sql.plan.Explanation;
import io.rollcall.internal.sql.plan.Plan;
import io.rollcall.internal.sql.plan.PlanRun;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A statement that has been parsed. Each kind knows how it is described and run, which is once. */
sealed interface Statement
    permits QueryStatement, Statement.Explain, Statement.OfWrite, Statement.OfCommand {
  /** Null if no syntax takes the tokens. */
  static @Nullable Statement parse(Tokens tokens, List<Syntax<Command>> commands)
      throws ParseException {
    if (tokens.seesQuery()) {
      return new QueryStatement(tokens.query());
    }
    for (Syntax<Command> syntax : commands) {
      Command command = syntax.parse(tokens);
      if (command != null) {
        return new OfCommand(command);
      }
    }
    Write write = WriteParser.parse(tokens);
    return write == null ? Explain.parse(tokens) : new OfWrite(write);
  }

  int parameterCount();

  Description describe(Catalog catalog, Session session);

  Result run(StatementRun run);

  /** The write that a batch of this statement is, if it is one. */
  default Optional<Write> asWrite() {
    return Optional.empty();
  }

  /** EXPLAIN of a query. One that measures runs it. */
  record Explain(QueryStatement query, boolean measures) implements Statement {
    private static final Set<String> OPTIONS =
        Set.of(
            "ANALYZE",
            "VERBOSE",
            "COSTS",
            "BUFFERS",
            "TIMING",
            "SUMMARY",
            "SETTINGS",
            "WAL",
            "FORMAT");

    static @Nullable Explain parse(Tokens tokens) throws ParseException {
      if (!tokens.take("EXPLAIN") && !tokens.take("DESC") && !tokens.take("DESCRIBE")) {
        return null;
      }
      boolean measures = !tokens.take("PLAN", "FOR") && analyzes(tokens);
      return new Explain(new QueryStatement(tokens.query()), measures);
    }

    /** Of PostgreSQL's options, only ANALYZE changes what is given. */
    private static boolean analyzes(Tokens tokens) throws ParseException {
      if (!tokens.sees("(") || !OPTIONS.contains(tokens.peek(2))) {
        boolean analyzes = tokens.take("ANALYZE") || tokens.take("ANALYSE");
        tokens.take("VERBOSE");
        return analyzes;
      }
      boolean analyzes = false;
      tokens.expect("(");
      do {
        if (!OPTIONS.contains(tokens.peek(1))
            || (tokens.sees("FORMAT") && !tokens.sees("FORMAT", "TEXT"))) {
          throw tokens.error(
              ErrorCode.UNSUPPORTED, "Rollcall does not support the option of EXPLAIN");
        }
        boolean analyze = tokens.word().equalsIgnoreCase("ANALYZE");
        boolean on =
            tokens.sees(",") || tokens.sees(")") || !tokens.word().matches("(?i)false|off");
        analyzes = analyze ? on : analyzes;
      } while (tokens.take(","));
      tokens.expect(")");
      return analyzes;
    }

    @Override
    public int parameterCount() {
      return query.parameterCount();
    }

    @Override
    public Description describe(Catalog catalog, Session session) {
      return new Description(
          true, Explanation.columns(measures), query.describe(catalog, session).parameters());
    }

    @Override
    public Result run(StatementRun run) {
      Plan plan =
          PlanCache.plan(
              run.key(),
              query.tree(),
              run.resolve(query.tree()),
              0,
              VariableLiterals.none(),
              run.engines());
      PlanRun measured = measures ? run.runOf(plan) : null;
      if (measured != null) {
        try (BatchSource batches = measured.start()) {
          while (batches.next() != null) {
            run.execution().cancellation().check();
          }
        }
      }
      run.pin().close();
      return Result.ofRows(Explanation.columns(measures), Explanation.rows(plan, measured))
          .limitedTo(run.key().maxRows());
    }
  }

  /** CREATE TABLE or INSERT. */
  record OfWrite(Write write) implements Statement {
    @Override
    public int parameterCount() {
      return Parameters.in(write).size();
    }

    @Override
    public Description describe(Catalog catalog, Session session) {
      SqlNode query = write.query();
      List<DataType> parameters = List.of();
      if (query != null
          && query.getKind() == SqlKind.VALUES
          && write.target() instanceof Write.ExistingTable) {
        parameters = WriteRun.valueParameters(catalog, write, session);
      } else if (query != null && parameterCount() > 0) {
        parameters = new QueryStatement(query).describe(catalog, session).parameters();
      }
      return new Description(
          write.isExplained(),
          write.isExplained() ? Explanation.columns(false) : List.of(),
          parameters);
    }

    @Override
    public Result run(StatementRun run) {
      run.pin().close();
      return WriteRun.execute(
              run.catalog(), write, List.of(run.parameters()), run.session(), run.execution())
          .limitedTo(run.key().maxRows());
    }

    @Override
    public Optional<Write> asWrite() {
      return Optional.of(write);
    }
  }

  record OfCommand(Command command) implements Statement {
    @Override
    public int parameterCount() {
      return 0;
    }

    @Override
    public Description describe(Catalog catalog, Session session) {
      return new Description(!command.columns().isEmpty(), command.columns(), List.of());
    }

    @Override
    public Result run(StatementRun run) {
      run.pin().close();
      return command
          .run(new Command.Context(run.engines(), run.visible(), run.session(), run.execution()))
          .limitedTo(run.key().maxRows());
    }
  }
}
