package io.rollcall.internal.gateway.demo;

import io.rollcall.internal.gateway.shell.Shell;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** The statements that the demo runs before it opens the prompt. */
public final class Tour {
  private static final String SLOW_BY_NODE =
      "SELECT count(*), node_id FROM cluster.slow_query GROUP BY node_id";

  private record Stop(String question, String sql) {}

  private static final List<Stop> STOPS =
      List.of(
          new Stop(
              "Who is there? Each is a JVM of its own.",
              "SELECT node_id, node_service, state FROM cluster.nodes ORDER BY node_id"),
          new Stop("Which of them have had slow statements?", SLOW_BY_NODE),
          new Stop(
              "Which statements were slow?",
              """
              SELECT query, count(*) AS times, CAST(max(duration_ms) AS INTEGER) AS worst_ms
              FROM cluster.slow_query WHERE node_service = 'shop' GROUP BY query ORDER BY times DESC LIMIT 3"""),
          new Stop(
              "What did customers notice? Each shop keeps its requests in an event log.",
              """
              SELECT endpoint, count(*) AS requests, CAST(max(latency_ms) AS INTEGER) AS worst_ms
              FROM app.requests GROUP BY endpoint ORDER BY worst_ms DESC"""),
          new Stop(
              "Whose carts are worth most right now? These rows are objects in the shops' heaps.",
              "SELECT node_id, customer, items, total FROM app.carts ORDER BY total DESC LIMIT 3"),
          new Stop(
              "Why do no receipts arrive? The mailer has no line of Rollcall in it, only the agent.",
              """
              SELECT e.node_id, e.queued, t.app_frame AS stuck_at, count(*) AS threads
              FROM jvm.executors e JOIN jvm.threads t ON t.node_id = e.node_id AND starts_with(t.name, e.thread_prefix)
              WHERE e.queued >= 10 AND e.active >= e.max_size GROUP BY 1, 2, 3"""),
          new Stop(
              "Where does the work happen? Each node counts its own rows, and only the counts travel.",
              "DESC " + SLOW_BY_NODE));

  private Tour() {}

  public static void show(Shell shell, String url) throws IOException, SQLException {
    for (Stop stop : STOPS) {
      System.out.printf("%n-- %s%n%s;%n", stop.question(), stop.sql());
      shell.run(stop.sql());
    }
    System.out.printf(
        "%nYour turn: try SHOW TABLES; open http://%s/ in a browser, or connect any JDBC tool to %s. !quit stops everything.%n%n",
        url.substring(url.indexOf("//") + 2), url);
  }
}
