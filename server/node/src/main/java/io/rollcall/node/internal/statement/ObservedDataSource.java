package io.rollcall.node.internal.statement;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Wrapper;
import java.time.Duration;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Stands in for a data source, and times the statements of its connections. */
public final class ObservedDataSource {
  private static final String GENERAL_ERROR = "HY000";
  private static final int CACHE_SLOTS = 256;
  private static final int MAX_CACHED_LENGTH = 2048;

  private final String name;
  private final StatementFeed feed;
  private final Policy policy;
  private volatile RedactableSql.@Nullable Dialect dialect;
  private volatile @Nullable String defaultUser;

  /** Applications prepare the same few texts again and again. */
  private final AtomicReferenceArray<Digested> cache = new AtomicReferenceArray<>(CACHE_SLOTS);

  private record Digested(RedactableSql text, long digest) {}

  /** What the host has allowed. */
  public record Policy(Duration slowThreshold, boolean keepsLiterals, boolean allowsKill) {}

  private ObservedDataSource(String name, StatementFeed feed, Policy policy) {
    this.name = name;
    this.feed = feed;
    this.policy = policy;
  }

  public static DataSource wrap(String name, DataSource target, StatementFeed feed, Policy policy) {
    Delegate handler = new ObservedDataSource(name, feed, policy).new SourceHandler(target);
    // Containers close a pool only if it looks closeable.
    return (DataSource)
        (target instanceof AutoCloseable
            ? handler.proxy(DataSource.class, java.io.Closeable.class)
            : handler.proxy(DataSource.class));
  }

  /** Asks the database once, since a driver may run a statement to answer. */
  private StatementFeed.Source describe(Connection connection, @Nullable String user) {
    try {
      if (dialect == null) {
        String product = connection.getMetaData().getDatabaseProductName();
        dialect =
            product.matches("(?i).*(mysql|mariadb|tidb).*")
                ? RedactableSql.Dialect.MYSQL
                : RedactableSql.Dialect.STANDARD;
      }
      if (user == null && defaultUser == null) {
        defaultUser = connection.getMetaData().getUserName();
      }
    } catch (SQLException | RuntimeException unknown) {
      // The host gets its connection all the same, and we use the dialect that hides the most.
    }
    return new StatementFeed.Source(
        Feed.APPLICATION, user == null ? defaultUser : user, name, policy.keepsLiterals());
  }

  private Digested digested(String sql, boolean prepared) {
    RedactableSql text =
        RedactableSql.of(sql, Objects.requireNonNullElse(dialect, RedactableSql.Dialect.MYSQL));
    if (!prepared || sql.length() > MAX_CACHED_LENGTH) {
      return new Digested(text, text.digest());
    }
    int slot = sql.hashCode() & (CACHE_SLOTS - 1);
    Digested known = cache.get(slot);
    if (known == null || !known.text().equals(text)) {
      known = new Digested(text, text.digest());
      cache.set(slot, known);
    }
    return known;
  }

  /** What an execute method's result says of the rows changed; null if nothing. */
  private static @Nullable Long rowsIn(@Nullable Object result) {
    if (result instanceof Number count) {
      return count.longValue() < 0 ? null : count.longValue();
    }
    LongSummaryStatistics batch;
    if (result instanceof int[] counts) {
      batch = Arrays.stream(counts).asLongStream().summaryStatistics();
    } else if (result instanceof long[] counts) {
      batch = Arrays.stream(counts).summaryStatistics();
    } else {
      return null;
    }
    return batch.getMin() < 0 ? null : batch.getSum();
  }

  private static @Nullable String firstText(Object @Nullable [] arguments) {
    return arguments != null && arguments[0] instanceof String text ? text : null;
  }

  /** Passes calls on. A proxy equals only itself. */
  private abstract static class Delegate implements InvocationHandler {
    final Object target;

    Delegate(Object target) {
      this.target = target;
    }

    abstract @Nullable Object handle(Object proxy, Method method, Object @Nullable [] arguments)
        throws Throwable;

    @Override
    @SuppressWarnings("ReferenceEquality")
    public final @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
        throws Throwable {
      if (arguments != null && arguments.length == 1) {
        if (method.getName().equals("equals")) {
          return proxy == arguments[0];
        }
        // A pool's connection unwraps only to the driver's, never to itself.
        if (arguments[0] instanceof Class<?> type
            && method.getDeclaringClass() == Wrapper.class
            && (type.isInstance(proxy) || type.isInstance(target))) {
          Object wrapped = type.isInstance(proxy) ? proxy : target;
          return method.getName().equals("unwrap") ? wrapped : true;
        }
      }
      return handle(proxy, method, arguments);
    }

    final Object proxy(Class<?>... interfaces) {
      return Proxy.newProxyInstance(ObservedDataSource.class.getClassLoader(), interfaces, this);
    }

    final @Nullable Object pass(Method method, Object @Nullable [] arguments) throws Throwable {
      try {
        return method.invoke(target, arguments);
      } catch (InvocationTargetException e) {
        throw Objects.requireNonNullElse(e.getCause(), e);
      }
    }
  }

  private final class SourceHandler extends Delegate {
    SourceHandler(DataSource target) {
      super(target);
    }

    @Override
    @Nullable Object handle(Object proxy, Method method, Object @Nullable [] arguments)
        throws Throwable {
      if (method.getName().equals("close")) {
        ((AutoCloseable) target).close();
        return null;
      }
      Object result = pass(method, arguments);
      if (method.getName().equals("getConnection") && result instanceof Connection connection) {
        StatementFeed.Source source = describe(connection, firstText(arguments));
        return new ConnectionHandler(connection, source).proxy(Connection.class);
      }
      return result;
    }
  }

  private final class ConnectionHandler extends Delegate {
    private final StatementFeed.Source source;

    ConnectionHandler(Connection target, StatementFeed.Source source) {
      super(target);
      this.source = source;
    }

    @Override
    @Nullable Object handle(Object proxy, Method method, Object @Nullable [] arguments)
        throws Throwable {
      Object result = pass(method, arguments);
      if (result != null && Statement.class.isAssignableFrom(method.getReturnType())) {
        return new StatementHandler(result, proxy, source, firstText(arguments))
            .proxy(method.getReturnType());
      }
      return result;
    }
  }

  private final class StatementHandler extends Delegate implements StatementFeed.Canceller {
    private final Object connection;
    private final StatementFeed.Source source;
    private final @Nullable String prepared;
    private @Nullable String firstOfBatch;
    private @Nullable Digested last;

    StatementHandler(
        Object target, Object connection, StatementFeed.Source source, @Nullable String prepared) {
      super(target);
      this.connection = connection;
      this.source = source;
      this.prepared = prepared;
    }

    @Override
    @Nullable Object handle(Object proxy, Method method, Object @Nullable [] arguments)
        throws Throwable {
      String called = method.getName();
      if (called.startsWith("execute")) {
        String sql = firstText(arguments);
        if (called.endsWith("Batch")) {
          sql = firstOfBatch;
          firstOfBatch = null;
        }
        sql = sql == null ? prepared : sql;
        return sql == null ? pass(method, arguments) : execute(sql, method, arguments);
      }
      Object result = pass(method, arguments);
      if (called.equals("addBatch") && firstOfBatch == null) {
        firstOfBatch = firstText(arguments);
      } else if (called.equals("clearBatch")) {
        firstOfBatch = null;
      }
      return called.equals("getConnection") ? connection : result;
    }

    @Override
    public void cancel() throws SQLException {
      ((Statement) target).cancel();
    }

    private @Nullable Object execute(String sql, Method method, Object @Nullable [] arguments)
        throws Throwable {
      if (last == null || !last.text().sql().equals(sql)) {
        last = digested(sql, prepared != null);
      }
      StatementFeed.Running statement =
          feed.began(null, source, last.text(), last.digest(), policy.allowsKill() ? this : null);
      Long rows = null;
      String sqlState = GENERAL_ERROR;
      try {
        Object result = pass(method, arguments);
        rows = rowsIn(result);
        sqlState = null;
        return result;
      } catch (SQLException e) {
        // Only the state is kept: messages quote values.
        sqlState = Objects.requireNonNullElse(e.getSQLState(), GENERAL_ERROR);
        throw e;
      } finally {
        statement.end(policy.slowThreshold(), rows, sqlState);
      }
    }
  }
}
