package io.rollcall.tck.catalog;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.rollcall.internal.catalog.EngineFactory;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.LocalTable;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.lookup.Catalog;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.Stores;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.catalog.time.SystemScheduler;
import io.rollcall.internal.engines.LocalEngine;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TableFilter;
import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.Session;
import io.rollcall.internal.sql.service.SqlService;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.sql.DataSource;

/**
 * A server's SQL over a watched store, the table {@code app.carts}, and the sources shop and crm.
 */
final class Rig implements AutoCloseable {
  final WatchedConnections watch = new WatchedConnections();
  final ScriptedSource shop = new ScriptedSource("shop");
  final ScriptedSource crm = new ScriptedSource("crm");
  final Path folder;
  final Store store;
  final SqlService sql;
  Session session = new Session();
  Execution latest;
  private final HikariDataSource pool = new HikariDataSource();
  private final SystemScheduler time = new SystemScheduler();
  private final Catalog catalog;

  Rig(Path folder, String url, String user, String password) {
    this.folder = folder;
    pool.setJdbcUrl(url);
    pool.setUsername(user);
    pool.setPassword(password);
    pool.setMinimumIdle(1);
    store = Stores.over(watch.watch(DataSource.class, pool), "under test");
    TableSpec carts = new TableSpec("app", "carts", "", columns("items"));
    LocalEngine local =
        new LocalEngine(
            List.of(new LocalTable(carts, rights -> List.of(List.of(3L), List.of(4L)))));
    catalog =
        new Catalog(
            store,
            List.of(local, shop, crm),
            List.of(local),
            new EngineFactory.Context(folder, null, List.of()),
            time);
    sql = new SqlService(catalog, Duration.ofMinutes(1));
  }

  static List<Column> columns(String... names) {
    return Arrays.stream(names).map(name -> new Column(name, DataType.BIGINT)).toList();
  }

  static TableDescriptor descriptor(TableName name, String engine, String... columns) {
    return new TableDescriptor(Store.newId(), name, engine, "", columns(columns), Map.of(), 0);
  }

  /** Stores a table with the column n, in {@code public} unless the name says otherwise. */
  TableDescriptor create(String name, long... rows) {
    String[] parts = (name.contains(".") ? name : "public." + name).split("\\.");
    TableDescriptor table =
        withRows(descriptor(TableName.own(parts[0], parts[1]), NumbersEngine.NAME, "n"), rows);
    change(change -> change.add(table));
    return table;
  }

  void offer(ScriptedSource source, String schema, String table, long... rows) {
    source.tables.add(
        withRows(
            descriptor(new TableName(source.catalog(), schema, table), NumbersEngine.NAME, "n"),
            rows));
  }

  TableDescriptor withRows(TableDescriptor table, long... rows) {
    try {
      Files.write(
          folder.resolve(table.id()), Arrays.stream(rows).mapToObj(Long::toString).toList());
      return table;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void change(Consumer<Transaction> work) {
    store.apply(work);
  }

  /** Runs SQL in the store's own database. */
  void tamper(String statement) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement direct = connection.createStatement()) {
      direct.execute(statement);
    }
  }

  /** Goes on in a new session, with these rules. */
  void reconnect(String... rules) {
    session = new Session();
    if (rules.length > 0) {
      session.showOnly(TableFilter.parseWithCatalogs(List.of(rules)));
    }
  }

  Execution newExecution() {
    return new Execution("test", session.settings(), new MemoryBudget(1L << 28, ""));
  }

  void run(String... statements) {
    Arrays.stream(statements).forEach(this::rows);
  }

  /** Each row as text, with blanks between its values. */
  List<String> rows(String statement, Object... parameters) {
    latest = newExecution();
    return rows(latest, statement, parameters);
  }

  List<String> rows(Execution execution, String statement, Object... parameters) {
    List<String> rows = new ArrayList<>();
    try (Result result = sql.execute(statement, List.of(parameters), 0, session, execution)) {
      for (Batch batch = result.next(); batch != null; batch = result.next()) {
        for (int row = 0; row < batch.count(); row++) {
          rows.add(batch.values(row).stream().map(String::valueOf).collect(joining(" ")));
        }
      }
    }
    return rows;
  }

  void gives(String statement, String... expected) {
    assertThat(rows(statement)).as(statement).containsExactly(expected);
  }

  /** Returns the message. */
  String fails(String statement, String sqlState, String... parts) {
    Throwable failure =
        assertThatThrownBy(() -> rows(statement), "%s", statement)
            .isInstanceOfSatisfying(
                RollcallException.class,
                e -> assertThat(e.code().sqlState()).as(e.getMessage()).isEqualTo(sqlState))
            .actual();
    Arrays.stream(parts).forEach(part -> assertThat(failure).hasMessageContaining(part));
    return failure.getMessage();
  }

  @Override
  public void close() {
    catalog.close();
    pool.close();
    time.close();
  }
}
