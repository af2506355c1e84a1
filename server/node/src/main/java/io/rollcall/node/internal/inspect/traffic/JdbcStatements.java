package io.rollcall.node.internal.inspect.traffic;

import com.google.common.collect.MapMaker;
import io.rollcall.node.internal.inspect.rewrite.ClassFile;
import io.rollcall.node.internal.inspect.rewrite.Gaps;
import io.rollcall.node.internal.inspect.rewrite.Hook;
import io.rollcall.node.internal.inspect.rewrite.Probe;
import io.rollcall.node.internal.statement.Digests;
import io.rollcall.node.internal.statement.DriverFacts;
import io.rollcall.node.internal.statement.Feed;
import io.rollcall.node.internal.statement.Outcomes;
import io.rollcall.node.internal.statement.StatementFeed;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Feeds the tables of statements from every JDBC driver. Pools and proxies have the same methods as
 * the driver beneath them, so only a thread's outermost call counts.
 */
public final class JdbcStatements {
  private static final String SQL = "(Ljava/lang/String;";

  private final Gaps gaps = new Gaps();
  private final StatementFeed feed;
  private final Duration slowThreshold;
  private final Digests digests = new Digests();
  private static final ThreadLocal<@Nullable Execution> CURRENT = new ThreadLocal<>();

  /** The text of each open prepared statement, and the first of each plain one's batch. */
  private final Map<Object, String> texts =
      new MapMaker().weakKeys().concurrencyLevel(16).makeMap();

  public JdbcStatements(Duration slowThreshold, Caveats caveats) {
    this.slowThreshold = slowThreshold;
    feed = new StatementFeed(gaps::tell, caveats.ofLog(gaps, Map.of()));
  }

  public StatementFeed feed() {
    return feed;
  }

  public List<Hook> hooks() {
    return List.of(
        Hook.implementing(
            Connection.class,
            JdbcStatements::usesJdbc,
            "prepareStatement" + SQL + " prepareCall" + SQL,
            this::prepare,
            gaps),
        ofStatements(
            """
            execute()Z execute(Ljava/lang/String;)Z execute(Ljava/lang/String;I)Z
            execute(Ljava/lang/String;[ executeQuery( executeUpdate( executeLargeUpdate(
            """,
            (self, arguments) -> execute(self, arguments, false)),
        ofStatements(
            "executeBatch() executeLargeBatch()",
            (self, arguments) -> execute(self, arguments, true)),
        ofStatements("addBatch" + SQL + ")", this::addToBatch),
        ofStatements("clearBatch()", this::clearBatch),
        Hook.implementing(
            Statement.class,
            file -> mayImplement(file, "Statement", "executeQuery"),
            "close()V",
            this::close,
            gaps),
        Hook.named(
            "io.rollcall.node.internal.statement.ObservedDataSource$StatementHandler",
            "execute(",
            (self, arguments) -> passOver(),
            gaps),
        Hook.implementing(
            Connection.class,
            file -> mayImplement(file, "Connection", "prepareStatement"),
            "isValid(I)Z",
            (self, arguments) -> passOver(),
            gaps));
  }

  private static boolean usesJdbc(ClassFile file) {
    return file.mentions("java/sql/");
  }

  /** Too many classes have a method close for all to be rewritten. */
  static boolean mayImplement(ClassFile file, String type, String typicalMethod) {
    return usesJdbc(file) && (file.name().contains(type) || file.mentions(typicalMethod));
  }

  private Hook ofStatements(String methods, Probe probe) {
    return Hook.implementing(Statement.class, JdbcStatements::usesJdbc, methods, probe, gaps);
  }

  private Probe.@Nullable Exit prepare(Object self, Object[] arguments) {
    if (!(self instanceof Connection) || !(arguments[0] instanceof String sql)) {
      return null;
    }
    return (statement, thrown) -> {
      if (statement != null) {
        texts.put(statement, sql);
      }
    };
  }

  private Probe.@Nullable Exit addToBatch(Object self, Object[] arguments) {
    if (isPlain(self) && arguments[0] instanceof String sql) {
      texts.putIfAbsent(self, sql);
    }
    return null;
  }

  private Probe.@Nullable Exit clearBatch(Object self, Object[] unused) {
    return isPlain(self) ? close(self, unused) : null;
  }

  private Probe.@Nullable Exit close(Object self, Object[] unused) {
    if (self instanceof Statement) {
      texts.remove(self);
    }
    return null;
  }

  private static boolean isPlain(Object self) {
    return self instanceof Statement && !(self instanceof PreparedStatement);
  }

  private Probe.@Nullable Exit execute(Object self, Object[] arguments, boolean batch)
      throws IllegalAccessException {
    if (!(self instanceof Statement)) {
      return null;
    }
    String batched = batch && isPlain(self) ? texts.remove(self) : null;
    Execution outer = CURRENT.get();
    Execution execution = outer == null ? new Execution() : outer;
    if (!execution.accounted) {
      boolean prepared = arguments.length == 0 && !isPlain(self);
      String sql =
          prepared ? texts.get(self) : arguments.length == 0 ? batched : Members.text(arguments[0]);
      if (sql != null) {
        execution.begin(self, sql, prepared);
      }
      execution.unknown |= prepared;
    }
    return outer == null ? execution.asOutermost() : null;
  }

  /**
   * A driver's own ping is no statement of the application's. And the library's node records what
   * runs through observe, be that above or below a pool.
   */
  private Probe.@Nullable Exit passOver() {
    Execution outer = CURRENT.get();
    Execution execution = outer == null ? new Execution() : outer;
    execution.discard();
    return outer == null ? execution.asOutermost() : null;
  }

  /** One statement, through all its wrappers. An outer one may not know the text. */
  private final class Execution implements Probe.Exit {
    private StatementFeed.@Nullable Running running;
    private boolean accounted;
    private boolean unknown;

    Execution asOutermost() {
      CURRENT.set(this);
      return this;
    }

    void begin(Object statement, String sql, boolean prepared) throws IllegalAccessException {
      DriverFacts driver = DriverFacts.behind(statement);
      Digests.Digested text = digests.of(sql, driver.dialect(), prepared);
      String db = driver.database() == null ? Hikari.poolOf(statement) : driver.database();
      StatementFeed.Source source =
          new StatementFeed.Source(Feed.APPLICATION, driver.user(), db, false);
      running = feed.began(null, source, text.text(), text.digest(), null);
      accounted = true;
    }

    void discard() {
      if (running != null) {
        running.discard();
      }
      accounted = true;
    }

    @Override
    public void exit(@Nullable Object result, @Nullable Throwable thrown) {
      CURRENT.set(null);
      if (running != null) {
        running.end(
            slowThreshold,
            thrown == null ? Outcomes.rowsIn(result) : null,
            thrown == null ? null : Outcomes.sqlStateOf(thrown));
      } else if (!accounted && unknown && thrown == null) {
        gaps.add(
            "Statements that were prepared before the agent was attached are not seen; -javaagent with inspect sees a JVM from its start.");
      }
    }
  }
}
