package io.rollcall.tck.bench;

import io.rollcall.node.EventLog;
import io.rollcall.node.Node;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/** A JVM that prints the nanoseconds of a call without and with a node, for three calls. */
public final class CallCosts {
  static final String PREFIX = "nanos";

  private static final int CALLS = 1 << 16;
  private static final int WARM_UPS = 30;
  private static final int RUNS = 41;
  private static final String QUERY =
      "SELECT o.id, o.total, o.state FROM orders o WHERE o.customer_id = ? AND o.state <> 'done' ORDER BY o.placed_at DESC LIMIT 20";

  private CallCosts() {}

  /** Argument: the server's address. */
  public static void main(String[] arguments) throws SQLException {
    try (Node node = Node.builder().server(arguments[0]).start()) {
      Request[] requests =
          IntStream.range(0, CALLS).mapToObj(Request::number).toArray(Request[]::new);
      EventLog<Request> log = node.eventLog("requests", Request.class, 1_000_000);
      compare(call -> {}, call -> log.append(requests[call]));

      DataSource source = instantDatabase();
      Connection plain = source.getConnection();
      Connection observed = node.observe("orders", source).getConnection();
      List<String> texts =
          IntStream.range(0, CALLS).mapToObj(i -> QUERY.replace("?", Integer.toString(i))).toList();
      compare(call -> prepared(plain, call), call -> prepared(observed, call));
      compare(
          call -> unprepared(plain, texts.get(call)),
          call -> unprepared(observed, texts.get(call)));
    }
  }

  private static void prepared(Connection connection, int customer) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(QUERY)) {
      statement.setInt(1, customer);
      statement.execute();
    }
  }

  private static void unprepared(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static void compare(Timing.Work without, Timing.Work with) throws SQLException {
    List<Timing> times = Timing.of(List.of(repeated(without), repeated(with)), WARM_UPS, RUNS);
    System.out.println(
        PREFIX
            + " "
            + times.get(0).median() * 1e6 / CALLS
            + " "
            + times.get(1).median() * 1e6 / CALLS);
  }

  private static Timing.Work repeated(Timing.Work work) {
    return run -> {
      for (int call = 0; call < CALLS; call++) {
        work.run(call);
      }
    };
  }

  /** A real database's own time varies by more than what is to be measured. */
  private static DataSource instantDatabase() {
    DatabaseMetaData names = answering(DatabaseMetaData.class, (self, method, given) -> "instant");
    PreparedStatement statement = answering(PreparedStatement.class, (self, method, given) -> true);
    Connection connection =
        answering(
            Connection.class,
            (self, method, given) ->
                method.getReturnType() == DatabaseMetaData.class ? names : statement);
    return answering(DataSource.class, (self, method, given) -> connection);
  }

  private static <T> T answering(Class<T> type, InvocationHandler answers) {
    return type.cast(
        Proxy.newProxyInstance(CallCosts.class.getClassLoader(), new Class<?>[] {type}, answers));
  }
}
