package io.rollcall.tck.sql;

import io.rollcall.internal.catalog.EngineFactory;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.LocalTable;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.time.SystemScheduler;
import io.rollcall.internal.engines.LocalEngine;
import io.rollcall.internal.gateway.TemporaryFolder;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.Session;
import io.rollcall.internal.sql.service.SqlService;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A server's SQL in this JVM, over the table {@code app.n}, whose x counts up from 0. */
final class LocalSql {
  private final SqlService sql;

  LocalSql(int rows) {
    TableSpec numbers =
        new TableSpec(
            "app",
            "n",
            "",
            List.of(new Column("x", DataType.INTEGER), new Column("s", DataType.VARCHAR)));
    List<List<Object>> values =
        IntStream.range(0, rows).mapToObj(x -> List.<Object>of(x, "s" + x)).toList();
    LocalEngine engine = new LocalEngine(List.of(new LocalTable(numbers, rights -> values)));
    Path data = new TemporaryFolder().path();
    Catalog catalog =
        new Catalog(
            Store.inFolder(data),
            List.of(engine),
            List.of(engine),
            new EngineFactory.Context(data, null, List.of()),
            new SystemScheduler());
    sql = new SqlService(catalog, Duration.ofMinutes(1));
  }

  static Execution withBudget(long bytes) {
    return new Execution("test", Settings.DEFAULTS, new MemoryBudget(bytes, "ask for less"));
  }

  Result start(String query, Execution execution) {
    return sql.execute(query, List.of(), 0, new Session(), execution);
  }

  static List<List<Object>> drain(Result result) {
    try (result) {
      List<List<Object>> rows = new ArrayList<>();
      for (Batch batch = result.next(); batch != null; batch = result.next()) {
        IntStream.range(0, batch.count()).mapToObj(batch::values).forEach(rows::add);
      }
      return rows;
    }
  }
}
