package io.rollcall.node.internal.statement;

import io.rollcall.node.internal.statement.Digests.Digested;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a data source, and times the statements of its connections. It makes no call that
 * the application did not make.
 */
public final class ObservedDataSource {
  /** The field in which a connection of HikariCP holds the driver's. */
  private static final ClassValue<Optional<Field>> HIKARI_DELEGATE =
      new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
          try {
            return type.getName().equals("com.zaxxer.hikari.pool.HikariProxyConnection")
                ? Optional.of(type.getSuperclass().getDeclaredField("delegate"))
                    .filter(Field::trySetAccessible)
                : Optional.empty();
          } catch (NoSuchFieldException otherVersion) {
            return Optional.empty();
          }
        }
      };

  private final String name;
  private final StatementFeed feed;
  private final Policy policy;
  private final Digests digests = new Digests();

  /** What the host has allowed. */
  public record Policy(Duration slowThreshold, boolean keepsLiterals, boolean allowsKill) {}

  private record Origin(StatementFeed.Source source, RedactableSql.Dialect dialect) {}

  private ObservedDataSource(String name, StatementFeed feed, Policy policy) {
    this.name = name;
    this.feed = feed;
    this.policy = policy;
  }

  public static DataSource wrap(String name, DataSource target, StatementFeed feed, Policy policy) {
    JdbcProxy handler = new ObservedDataSource(name, feed, policy).new SourceHandler(target);
    // Containers close a pool only if it looks closeable.
    return (DataSource)
        (target instanceof AutoCloseable
            ? handler.proxy(DataSource.class, java.io.Closeable.class)
            : handler.proxy(DataSource.class));
  }

  /**
   * HikariCP silently ignores evictConnection of any class but its own. So the application gets
   * that, and we stand beneath it, until the close that drops its delegate.
   */
  private Object observe(Connection connection, @Nullable String user)
      throws IllegalAccessException {
    Field delegate = HIKARI_DELEGATE.get(connection.getClass()).orElse(null);
    if (delegate == null) {
      return new ConnectionHandler(connection, user, null).proxy(Connection.class);
    }
    delegate.set(
        connection,
        new ConnectionHandler(delegate.get(connection), user, connection).proxy(Connection.class));
    return connection;
  }

  private static @Nullable String firstText(Object @Nullable [] arguments) {
    return arguments != null && arguments[0] instanceof String text ? text : null;
  }

  private final class SourceHandler extends JdbcProxy {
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
      return method.getName().equals("getConnection") && result instanceof Connection connection
          ? observe(connection, firstText(arguments))
          : result;
    }
  }

  private final class ConnectionHandler extends JdbcProxy {
    private final @Nullable String user;

    /** The pool's object, if that stands above us. It then answers for what leads back to it. */
    private final @Nullable Connection above;

    private volatile @Nullable Origin origin;

    ConnectionHandler(Object target, @Nullable String user, @Nullable Connection above) {
      super(target);
      this.user = user;
      this.above = above;
    }

    @Override
    @Nullable Object handle(Object proxy, Method method, Object @Nullable [] arguments)
        throws Throwable {
      Object result = pass(method, arguments);
      if (result != null && Statement.class.isAssignableFrom(method.getReturnType())) {
        return new StatementHandler(result, proxy, this, firstText(arguments))
            .proxy(method.getReturnType());
      }
      return result instanceof DatabaseMetaData && method.getReturnType() == DatabaseMetaData.class
          ? leadingTo(proxy, result, DatabaseMetaData.class)
          : result;
    }

    @Override
    @Nullable Object unwrapped(Object proxy, Class<?> type) {
      return type.isInstance(above) ? above : super.unwrapped(proxy, type);
    }

    Object leadingTo(Object parent, Object child, Class<?> type) {
      return above == null ? new ChildHandler(child, parent).proxy(type) : child;
    }

    /** Read from a statement, since until there is one a lazy connection has no driver. */
    Origin origin(Object statement) {
      Origin known = origin;
      if (known == null) {
        DriverFacts driver = DriverFacts.behind(statement);
        known =
            new Origin(
                new StatementFeed.Source(
                    Feed.APPLICATION,
                    user == null ? driver.user() : user,
                    name,
                    policy.keepsLiterals()),
                driver.dialect());
        origin = known;
      }
      return known;
    }
  }

  /** Metadata or a result, which must lead back to the very object that the application has. */
  private static final class ChildHandler extends JdbcProxy {
    private final Object parent;

    ChildHandler(Object target, Object parent) {
      super(target);
      this.parent = parent;
    }

    @Override
    @Nullable Object handle(Object proxy, Method method, Object @Nullable [] arguments)
        throws Throwable {
      Object result = pass(method, arguments);
      Class<?> type = method.getReturnType();
      return result != null && (type == Connection.class || type == Statement.class)
          ? parent
          : result;
    }
  }

  private final class StatementHandler extends JdbcProxy implements StatementFeed.Canceller {
    private final Object connection;
    private final ConnectionHandler owner;
    private final @Nullable String prepared;
    private @Nullable String firstOfBatch;
    private @Nullable Digested last;

    StatementHandler(
        Object target, Object connection, ConnectionHandler owner, @Nullable String prepared) {
      super(target);
      this.connection = connection;
      this.owner = owner;
      this.prepared = prepared;
    }

    @Override
    @Nullable Object handle(Object proxy, Method method, Object @Nullable [] arguments)
        throws Throwable {
      Object result = call(method, arguments);
      if (result != null && method.getReturnType() == ResultSet.class) {
        return owner.leadingTo(proxy, result, ResultSet.class);
      }
      return method.getReturnType() == Connection.class ? connection : result;
    }

    private @Nullable Object call(Method method, Object @Nullable [] arguments) throws Throwable {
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
      return result;
    }

    @Override
    public void cancel() throws SQLException {
      ((Statement) target).cancel();
    }

    /** An agent in the same JVM knows this method by name, and leaves its statements to us. */
    private @Nullable Object execute(String sql, Method method, Object @Nullable [] arguments)
        throws Throwable {
      Origin origin = owner.origin(target);
      if (last == null || !last.text().sql().equals(sql)) {
        last = digests.of(sql, origin.dialect(), prepared != null);
      }
      StatementFeed.Running statement =
          feed.began(
              null, origin.source(), last.text(), last.digest(), policy.allowsKill() ? this : null);
      Long rows = null;
      String sqlState = null;
      try {
        Object result = pass(method, arguments);
        rows = Outcomes.rowsIn(result);
        return result;
      } catch (Throwable thrown) {
        sqlState = Outcomes.sqlStateOf(thrown);
        throw thrown;
      } finally {
        statement.end(policy.slowThreshold(), rows, sqlState);
      }
    }
  }
}
