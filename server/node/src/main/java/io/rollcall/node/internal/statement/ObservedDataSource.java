package io.rollcall.node.internal.statement;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Stands in for a data source, and times the statements of its connections. */
public final class ObservedDataSource {
  private static final String GENERAL_ERROR = "HY000";

  private final String name;
  private final StatementFeed feed;
  private final Duration slowThreshold;
  private volatile SqlText.@Nullable Dialect dialect;
  private volatile @Nullable String defaultUser;

  private ObservedDataSource(String name, StatementFeed feed, Duration slowThreshold) {
    this.name = name;
    this.feed = feed;
    this.slowThreshold = slowThreshold;
  }

  public static DataSource wrap(
      String name, DataSource target, StatementFeed feed, Duration slowThreshold) {
    Delegate handler = new ObservedDataSource(name, feed, slowThreshold).new SourceHandler(target);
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
                ? SqlText.Dialect.MYSQL
                : SqlText.Dialect.STANDARD;
      }
      if (user == null && defaultUser == null) {
        defaultUser = connection.getMetaData().getUserName();
      }
    } catch (SQLException | RuntimeException unknown) {
      // The host gets its connection all the same, and we use the dialect that hides the most.
    }
    return new StatementFeed.Source(
        user == null ? defaultUser : user,
        name,
        Objects.requireNonNullElse(dialect, SqlText.Dialect.MYSQL),
        true);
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
        if (method.getName().equals("unwrap")
            && arguments[0] instanceof Class<?> type
            && type.isInstance(proxy)) {
          return proxy;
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

  private final class StatementHandler extends Delegate {
    private final Object connection;
    private final StatementFeed.Source source;
    private final @Nullable String prepared;
    private @Nullable String firstOfBatch;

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

    private @Nullable Object execute(String sql, Method method, Object @Nullable [] arguments)
        throws Throwable {
      StatementFeed.Running statement = feed.began(null, source, sql);
      Long rows = null;
      String sqlState = GENERAL_ERROR;
      try {
        Object result = pass(method, arguments);
        rows = result instanceof Number count ? Long.valueOf(count.longValue()) : null;
        sqlState = null;
        return result;
      } catch (SQLException e) {
        // Only the state is kept: messages quote values.
        sqlState = Objects.requireNonNullElse(e.getSQLState(), GENERAL_ERROR);
        throw e;
      } finally {
        statement.end(slowThreshold, rows, sqlState);
      }
    }
  }
}
