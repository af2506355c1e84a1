package io.rollcall.internal.catalog.store;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TableProvider;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The schemas, views and stored tables of our own catalog. It caches nothing, so servers that share
 * a store see each other's changes at once. Thread-safe; throws only our own errors.
 */
public final class Store implements TableProvider, AutoCloseable {
  /** Two values a name stay within both databases' limits on bound values. */
  private static final int NAMES_PER_QUERY = 10_000;

  private static final int MAX_QUEUED_SECONDS = 20;

  private final Database database;
  private final Format format;
  private final Semaphore writer = new Semaphore(1, true);
  private final ExecutorService readers =
      Executors.newFixedThreadPool(
          Database.CONNECTIONS,
          task -> {
            Thread thread = new Thread(task, "rollcall-store");
            thread.setDaemon(true);
            return thread;
          });

  private volatile @Nullable String failure;

  Store(Database database, Format format) {
    this.database = database;
    this.format = format;
    try (Connection connection = database.pool().getConnection()) {
      format.migrate(connection, database.place());
    } catch (SQLException | RuntimeException e) {
      close();
      throw Database.failure(database.place(), e);
    }
  }

  /** In SQLite, in a folder that is made if need be, and that no other server may be using. */
  public static Store inFolder(Path folder) {
    return new Store(Database.sqlite(folder, Format.CURRENT), Format.CURRENT);
  }

  /** In a PostgreSQL database, which several servers may share. */
  public static Store inPostgres(String url, @Nullable String user, @Nullable String password) {
    return new Store(Database.postgres(url, user, password), Format.CURRENT);
  }

  /** An id for a new table or view, which no other ever has. */
  public static String newId() {
    return UUID.randomUUID().toString();
  }

  /** Commits all of the work, and has it on disk before returning; or none, if the work throws. */
  public <T> T change(Function<Transaction, T> work) {
    awaitTurn();
    try (Connection connection = database.pool().getConnection()) {
      return Sql.committed(
          connection,
          unused -> {
            format.lock(connection, database.place());
            return work.apply(new Transaction(connection, database.place()));
          });
    } catch (SQLException e) {
      throw noted(Database.failure(database.place(), e));
    } catch (RollcallException e) {
      throw e.getCause() instanceof SQLException cause && !Database.isAboutValues(cause)
          ? noted(e)
          : e;
    } finally {
      writer.release();
    }
  }

  /** Reads without waiting for changes, so two of its queries may see different states. */
  public <T> T look(Function<Transaction, T> work) {
    try (Connection connection = database.pool().getConnection()) {
      return work.apply(new Transaction(connection, database.place()));
    } catch (SQLException e) {
      throw noted(Database.failure(database.place(), e));
    }
  }

  /** Why the store last failed, until {@link #probe} finds it well again. Does no I/O. */
  public Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  /** Tries a store that has failed. A change that writes nothing would pass on a full disk. */
  public void probe() {
    if (failure != null) {
      apply(
          change -> {
            String id = newId();
            change.update("INSERT INTO rollcall_identity (id) VALUES (?)", id);
            change.update("DELETE FROM rollcall_identity WHERE id = ?", id);
          });
      failure = null;
    }
  }

  private RollcallException noted(RollcallException trouble) {
    failure = trouble.getMessage();
    return trouble;
  }

  /** A {@link #change} that gives nothing. */
  public void apply(Consumer<Transaction> work) {
    change(
        change -> {
          work.accept(change);
          return true;
        });
  }

  @Override
  public CompletableFuture<List<String>> schemas() {
    return read(
        connection ->
            Sql.query(
                connection,
                "SELECT name FROM rollcall_schemas",
                List.of(),
                row -> row.getString(1)));
  }

  @Override
  public CompletableFuture<List<TableEntry>> names(NameScope scope) {
    return entries(scope).thenApply(all -> all.stream().map(StoredEntry::withoutId).toList());
  }

  /** The names and ids in scope. No definition is read, and no other name is kept. */
  public CompletableFuture<List<StoredEntry>> entries(NameScope scope) {
    StringBuilder sql =
        new StringBuilder("SELECT " + StoredEntry.COLUMNS + StoredEntry.FROM + " WHERE 1 = 1");
    List<String> values = new ArrayList<>();
    if (scope.schema() != null) {
      sql.append(" AND t.schema_key = ?");
      values.add(scope.schema());
    }
    if (scope.table() != null) {
      sql.append(" AND t.name_key = ?");
      values.add(scope.table());
    }
    return read(
        connection ->
            Sql.query(
                connection,
                sql.toString(),
                values,
                row -> {
                  StoredEntry entry = StoredEntry.read(row);
                  return scope.admits(entry.name()) ? entry : null;
                }));
  }

  @Override
  public CompletableFuture<List<Definition>> describe(Set<TableName> names) {
    List<TableName> all = names.stream().filter(name -> !name.toString().contains("\0")).toList();
    return read(
        connection -> {
          List<Definition> found = new ArrayList<>();
          for (int from = 0; from < all.size(); from += NAMES_PER_QUERY) {
            found.addAll(
                describe(
                    connection, all.subList(from, Math.min(all.size(), from + NAMES_PER_QUERY))));
          }
          return found;
        });
  }

  /** CROSS JOIN keeps SQLite from reordering: each name is one look-up in the index. */
  private static List<Definition> describe(Connection connection, List<TableName> names)
      throws SQLException {
    String sql =
        """
        SELECT %s, t.definition
        FROM (VALUES %s) AS wanted CROSS JOIN rollcall_tables t CROSS JOIN rollcall_schemas s
        WHERE t.schema_key = wanted.column1 AND t.name_key = wanted.column2
          AND s.name_key = t.schema_key"""
            .formatted(
                StoredEntry.COLUMNS, String.join(",", Collections.nCopies(names.size(), "(?,?)")));
    List<String> values = new ArrayList<>();
    names.forEach(name -> Collections.addAll(values, name.schema(), name.table()));
    return Sql.query(
        connection, sql, values, row -> Definitions.decode(StoredEntry.read(row), row.getBytes(6)));
  }

  @Override
  public void close() {
    readers.shutdown();
    database.closer().run();
  }

  private <T> CompletableFuture<T> read(Sql.Work<T> work) {
    long queued = System.nanoTime();
    return CompletableFuture.supplyAsync(
        () -> {
          // Behind a store that hangs, each read would otherwise add its own wait to the queue's.
          if (System.nanoTime() - queued > TimeUnit.SECONDS.toNanos(MAX_QUEUED_SECONDS)) {
            throw tooSlow();
          }
          try (Connection connection = database.pool().getConnection()) {
            return work.run(connection);
          } catch (SQLException e) {
            throw noted(Database.failure(database.place(), e));
          }
        },
        readers);
  }

  private void awaitTurn() {
    try {
      if (!writer.tryAcquire(MAX_QUEUED_SECONDS, TimeUnit.SECONDS)) {
        throw tooSlow();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.error("The server is stopping.").causedBy(e);
    }
  }

  private RuntimeException tooSlow() {
    return noted(
        ErrorCode.STORE_FAILURE.error(
            "The store %s did not answer in %d seconds.", database.place(), MAX_QUEUED_SECONDS));
  }
}
