package io.rollcall.internal.engines.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.rollcall.internal.catalog.time.Scheduler;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One database's connections and threads. Neither exists before it is first needed. */
final class Source implements AutoCloseable {
  /** The least that the pool allows. */
  private static final long POLL_MILLIS = 250;

  private final SourceConfig config;
  private final Product product;
  private final Connector connector;
  private final ExecutorService threads;
  private final Scheduler scheduler;
  private @Nullable Object file;
  private @Nullable HikariDataSource pool;
  private boolean closed;

  /** Work with a connection. */
  interface Work<T> {
    T with(Connection connection) throws SQLException;
  }

  Source(SourceConfig config, Scheduler scheduler) {
    this.scheduler = scheduler;
    this.config = config;
    product = Product.of(config.login().url());
    connector = new Connector(config, product);
    threads =
        Executors.newCachedThreadPool(
            task -> {
              Thread thread = new Thread(task, "rollcall-source-" + config.name());
              thread.setDaemon(true);
              return thread;
            });
  }

  SourceConfig config() {
    return config;
  }

  Scheduler scheduler() {
    return scheduler;
  }

  /**
   * Whether another file has taken a SQLite file's place since the last call. Open connections
   * would go on reading the old one, so they are dropped.
   */
  synchronized boolean noticeReplacement() {
    if (product != Product.SQLITE) {
      return false;
    }
    Object before = file;
    try {
      String name = config.login().url().replaceAll("^jdbc:sqlite:|\\?.*", "");
      Path path =
          Path.of(
              name.startsWith("file:")
                  ? URLDecoder.decode(name.replace("+", "%2B"), UTF_8)
                      .replaceFirst("^file:(//)?", "")
                  : name);
      file = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    } catch (IOException | IllegalArgumentException toldByTheNextConnection) {
      file = null;
    }
    boolean replaced = !Objects.equals(before, file);
    if (replaced && pool != null) {
      pool.getHikariPoolMXBean().softEvictConnections();
    }
    return replaced;
  }

  Product product() {
    return product;
  }

  /** Runs a task that may block on the source. */
  <T extends @Nullable Object> CompletableFuture<T> submit(Supplier<T> task) {
    try {
      return CompletableFuture.supplyAsync(task, threads);
    } catch (RejectedExecutionException e) {
      return CompletableFuture.failedFuture(stopping());
    }
  }

  /** Asks about the source's tables, and gives up after its time limit. */
  <T> CompletableFuture<T> inquire(Work<T> work) {
    return withinTimeout(
        () -> {
          try (Connection connection = borrow(() -> false)) {
            if (product == Product.POSTGRESQL || product == Product.MYSQL) {
              connection.setNetworkTimeout(Runnable::run, (int) config.timeout().toMillis());
            }
            return work.with(connection);
          } catch (SQLException | RuntimeException e) {
            throw failure("Catalog " + config.name(), e);
          }
        });
  }

  /** Fails if the source answers no new connection. A refused login is an answer. */
  CompletableFuture<Boolean> probe() {
    return withinTimeout(
        () -> {
          try {
            connector.getConnection().close();
          } catch (SQLException e) {
            // 08004 says that it has too many connections.
            if (isDisconnection(e) && !"08004".equals(e.getSQLState())) {
              throw unreachable(reason(e));
            }
          }
          return true;
        });
  }

  private <T> CompletableFuture<T> withinTimeout(Supplier<T> task) {
    // A little later than the task's own limits, which know the cause better.
    return submit(task)
        .orTimeout(config.timeout().toMillis() + 4 * POLL_MILLIS, TimeUnit.MILLISECONDS)
        .exceptionallyCompose(
            e -> CompletableFuture.failedFuture(e instanceof TimeoutException ? silent() : e));
  }

  /** Fails as soon as an attempt to connect does, where the pool would go on trying. */
  Connection borrow(BooleanSupplier abandoned) throws SQLException {
    HikariDataSource connections = pool();
    long deadline = System.nanoTime() + config.timeout().toNanos();
    SQLException before = connector.lastFailure();
    while (true) {
      try {
        return connections.getConnection();
      } catch (SQLTransientConnectionException none) {
        SQLException latest = connector.lastFailure();
        boolean late = System.nanoTime() > deadline || abandoned.getAsBoolean();
        if (latest != null && (late || !latest.equals(before))) {
          throw unreachable(reason(latest));
        }
        if (late) {
          throw connections.getHikariPoolMXBean().getActiveConnections() < config.maxConnections()
              ? silent()
              : ErrorCode.TOO_BUSY.error(
                  "All %d connections to catalog %s are in use; try again, or raise its"
                      + " max_connections.",
                  config.maxConnections(), config.name());
        }
      }
    }
  }

  /** Not from the pool, whose connections are read-only. */
  Connection connectToWrite() {
    try {
      return connector.open(true);
    } catch (SQLException e) {
      throw unreachable(reason(e));
    }
  }

  /** Drops a borrowed connection without reading what is left on it. */
  void discard(Connection connection) {
    pool().evictConnection(connection);
  }

  /** What the user is told. It carries no cause, which might hold a password. */
  RollcallException failure(String subject, Exception cause) {
    if (cause instanceof RollcallException ours) {
      return ours;
    }
    if (cause instanceof SQLException sql && isDisconnection(sql)) {
      return unreachable(reason(sql));
    }
    SQLException failure =
        cause instanceof SQLException sql
            ? SqliteFailure.unwrap(sql)
            : new SQLException(cause.toString());
    String state = requireNonNullElse(failure.getSQLState(), "");
    ErrorCode code = ErrorCode.SOURCE_FAILURE;
    if (state.startsWith("22")) {
      ErrorCode same = ErrorCode.ofSqlState(state);
      code = same.sqlState().equals(state) ? same : ErrorCode.DATA;
    }
    return code.error("%s cannot be read: %s.", subject, reason(failure));
  }

  /** PostgreSQL says 57P01 and the like as it shuts down. */
  static boolean isDisconnection(SQLException failure) {
    String state = requireNonNullElse(failure.getSQLState(), "");
    return state.startsWith("08") || state.startsWith("57P");
  }

  String reason(SQLException failure) {
    String message = config.login().scrub(String.valueOf(failure.getMessage()));
    return String.format("%.400s", message.lines().findFirst().orElse(""))
        .replaceFirst("^(ERROR: |FATAL: |\\(conn=-?\\d+\\) )", "")
        .replaceFirst("[.\\s]+$", "");
  }

  private RollcallException silent() {
    return unreachable("it did not answer within " + config.timeout().toMillis() + " ms");
  }

  private RollcallException unreachable(String reason) {
    return ErrorCode.SOURCE_FAILURE.error(
        "Catalog %s cannot be reached: %s.", config.name(), reason);
  }

  private static RollcallException stopping() {
    return ErrorCode.CANCELLED.error("The server is stopping.");
  }

  private synchronized HikariDataSource pool() {
    if (pool == null) {
      if (closed) {
        throw stopping();
      }
      HikariConfig settings = new HikariConfig();
      settings.setPoolName("catalog-" + config.name());
      settings.setDataSource(connector);
      settings.setInitializationFailTimeout(-1);
      settings.setMinimumIdle(0);
      settings.setMaximumPoolSize(config.maxConnections());
      settings.setConnectionTimeout(POLL_MILLIS);
      settings.setValidationTimeout(Math.max(POLL_MILLIS, config.timeout().toMillis() / 2));
      settings.setReadOnly(product != Product.OTHER);
      // PostgreSQL heeds a fetch size only inside a transaction.
      settings.setAutoCommit(product != Product.POSTGRESQL);
      pool = new HikariDataSource(settings);
    }
    return pool;
  }

  /** Does not wait, since closing a connection to a source that hangs would. */
  @Override
  public synchronized void close() {
    if (pool != null && !closed) {
      threads.execute(pool::close);
    }
    closed = true;
    threads.shutdown();
  }
}
