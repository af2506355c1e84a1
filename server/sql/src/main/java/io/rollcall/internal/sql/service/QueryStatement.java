package io.rollcall.internal.sql.service;

import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.protocol.Cancellation;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.Description;
import io.rollcall.internal.sql.Parameters;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.Session;
import io.rollcall.internal.sql.analyze.Analysis;
import io.rollcall.internal.sql.grammar.SyntaxTrees;
import io.rollcall.internal.sql.parse.TableReferences;
import io.rollcall.internal.sql.resolve.Resolved;
import io.rollcall.internal.sql.resolve.Resolver;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;

/** A query, whose plan is kept for the next one like it. */
record QueryStatement(SqlNode tree) implements Statement {
  @Override
  public int parameterCount() {
    return Parameters.in(tree).size();
  }

  @Override
  public Description describe(Catalog catalog, Session session) {
    SchemaName path = session.path();
    Resolved resolved =
        new Resolver(catalog.view(session.rules(), new Cancellation()))
            .resolve(TableReferences.in(tree), path);
    int count = parameterCount();
    try {
      return describe(count == 0 ? tree : SyntaxTrees.copy(tree), resolved, path, Map.of());
    } catch (RollcallException e) {
      if (count == 0) {
        throw e;
      }
      // Where nothing suggests a type, as in ? = ?, text does until there are values.
      return describe(
          tree,
          resolved,
          path,
          IntStream.range(0, count)
              .boxed()
              .collect(Collectors.toMap(i -> i, i -> DataType.VARCHAR)));
    }
  }

  private static Description describe(
      SqlNode query, Resolved resolved, SchemaName path, Map<Integer, DataType> types) {

    Analysis analysis = Analysis.of(query, resolved, path, types);
    return Analysis.guarded(
        () -> new Description(true, analysis.columns(), analysis.parameterTypes()));
  }

  @Override
  public Result run(StatementRun run) {
    return run.start(run.plans().add(run.key(), tree, run.resolve(tree), run.engines()));
  }
}
