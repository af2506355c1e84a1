package io.rollcall.node.internal.inspect.traffic;

import com.google.common.collect.MapMaker;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.inspect.rewrite.ClassFile;
import io.rollcall.node.internal.inspect.rewrite.Gaps;
import io.rollcall.node.internal.inspect.rewrite.Hook;
import io.rollcall.node.internal.inspect.rewrite.Probe;
import io.rollcall.node.internal.reach.AppCode;
import io.rollcall.node.internal.reach.Frames;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** {@code jvm.connections}: what data sources have handed out, and nobody has closed. */
public final class Connections {
  private static final int MOST = 2000;
  private static final long SETTLED_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final Host host;
  private final Gaps gaps = new Gaps();
  private final @Nullable EarlierLoans earlier;
  private static final ThreadLocal<@Nullable List<Object>> SOURCES_IN_CALL = new ThreadLocal<>();
  private final Map<Object, Loan> byConnection =
      new MapMaker().weakKeys().concurrencyLevel(16).makeMap();

  /** Apart from the map, because a leaked connection may be collected. */
  private final Set<Loan> open = ConcurrentHashMap.newKeySet();

  private record Row(Loan loan, double heldMillis, AppCode app) {
    StackTraceElement[] stack() {
      return loan.stack().toArray(StackTraceElement[]::new);
    }
  }

  public Connections(Host host, boolean attachedLate) {
    this.host = host;
    earlier = attachedLate ? new EarlierLoans(host) : null;
  }

  public static TableLayout layout() {
    return new BuiltIn<>(Row.class)
        .column(
            "pool",
            String.class,
            row -> row.loan().pool,
            "The pool's name, or else the data source's class")
        .column("held_ms", Double.class, Row::heldMillis, "How long ago it was borrowed")
        .column("thread", String.class, row -> row.loan().thread, "The thread that borrowed it")
        .column(
            "app_frame",
            String.class,
            row -> row.app().appFrame(row.stack()),
            "The innermost frame of the application's own code at that moment")
        .column(
            "stack",
            String.class,
            row -> Frames.text(row.stack()),
            "The stack at that moment, with a frame on each line")
        .layout("jvm", "connections", "Each borrowed JDBC connection, and who borrowed it");
  }

  public NodeTable table() {
    return ObjectTable.reading(layout(), (columns, context) -> read(context));
  }

  public List<Hook> hooks() {
    return List.of(
        Hook.implementing(
            DataSource.class,
            Connections::mayLend,
            "getConnection()Ljava/sql/Connection; getConnection(Ljava/lang/String;Ljava/lang/String;)",
            (self, arguments) -> borrow(self),
            gaps),
        Hook.implementing(
            Connection.class,
            file -> JdbcStatements.mayImplement(file, "Connection", "prepareStatement"),
            "close()V",
            (self, arguments) -> giveBack(self),
            gaps));
  }

  /** Called once a second, so that no loan keeps a class loader alive for long. */
  public void settle() {
    long now = System.nanoTime();
    open.removeIf(loan -> now - loan.since > SETTLED_NANOS && !loan.isOutstanding());
  }

  /** Spring's proxies hand out a connection without borrowing one. */
  private static boolean mayLend(ClassFile file) {
    String name = file.name();
    return file.mentions("Ljava/sql/Connection;")
        && (name.contains("DataSource") || file.mentions("javax/sql/DataSource"))
        && !(name.startsWith("org.springframework.jdbc.") && name.endsWith("Proxy"));
  }

  /** Data sources wrap each other, and only the outermost call counts. */
  private Probe.@Nullable Exit borrow(Object source) {
    if (!(source instanceof DataSource)) {
      return null;
    }
    List<Object> outer = SOURCES_IN_CALL.get();
    if (outer != null) {
      outer.add(source);
      return null;
    }
    List<Object> sources = new ArrayList<>(2);
    sources.add(source);
    Probe.Exit exit =
        (connection, thrown) -> {
          SOURCES_IN_CALL.set(null);
          if (connection != null) {
            lend(sources, connection);
          }
        };
    SOURCES_IN_CALL.set(sources);
    return exit;
  }

  private void lend(List<Object> sources, Object connection) throws IllegalAccessException {
    if (open.size() >= MOST) {
      gaps.add("Only 2,000 borrowed connections are listed at a time; close those that leak.");
      return;
    }
    Loan loan = new Loan(sources, connection);
    if (byConnection.putIfAbsent(connection, loan) == null) {
      open.add(loan);
    }
  }

  private Probe.@Nullable Exit giveBack(Object connection) {
    Loan loan = connection instanceof Connection ? byConnection.remove(connection) : null;
    if (loan != null) {
      open.remove(loan);
    }
    return null;
  }

  private List<Row> read(ScanContext context) {
    gaps.tell(context);
    if (earlier != null) {
      earlier.warnOfAny(open, context);
    }
    AppCode app = AppCode.of(host.inspect());
    return open.stream()
        .filter(Loan::isOutstanding)
        .map(loan -> new Row(loan, (double) (System.nanoTime() - loan.since) / 1e6, app))
        .toList();
  }
}
