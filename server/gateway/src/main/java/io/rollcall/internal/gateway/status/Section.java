package io.rollcall.internal.gateway.status;

import io.rollcall.internal.gateway.connections.Caller;
import io.rollcall.internal.gateway.connections.ClientConnection;
import io.rollcall.internal.gateway.connections.Cursor;
import io.rollcall.internal.gateway.connections.Failures;
import io.rollcall.internal.gateway.connections.Frame;
import io.rollcall.internal.gateway.connections.FrameEncoder;
import io.rollcall.internal.gateway.connections.Query;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.client.Expectation;
import io.rollcall.internal.sql.ResultColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One table of the status page. It is a query, so it shows what any connection would see. */
enum Section {
  NODES(
      "Nodes",
      "No nodes.",
      """
      SELECT node_id AS "Node", node_service AS "Service", state AS "State", address AS "Address",
        table_count AS "Tables", labels AS "Labels",
        left(CAST(last_seen AS VARCHAR), 19) AS "Last seen (UTC)"
      FROM cluster.nodes
      ORDER BY CASE state WHEN 'lost' THEN 0 WHEN 'up' THEN 1 ELSE 2 END, node_service, node_id"""),
  STATEMENTS(
      "Running statements",
      "Nothing is running.",
      """
      SELECT id AS "Id", node_id AS "Node", "user" AS "User",
        CAST(duration_ms AS BIGINT) AS "Milliseconds",
        CASE WHEN length(query) > 500 THEN left(query, 500) || '…' ELSE query END AS "Statement"
      FROM cluster.processlist
      WHERE NOT (node_service = 'rollcall' AND starts_with(query, 'SELECT id AS "Id", node_id AS "Node"'))
      ORDER BY duration_ms DESC"""),
  TABLES(
      "Tables",
      "No tables.",
      """
      SELECT table_schema || '.' || table_name AS "Table", lower(table_type) AS "Kind",
        remarks AS "Remarks"
      FROM information_schema.tables
      WHERE table_catalog = 'rollcall'
      ORDER BY table_schema IN ('cluster', 'jvm', 'information_schema'), table_schema, table_name""");

  private static final int MAX_ROWS = 500;

  private static final long TIMEOUT_MILLIS = 10_000;

  private final String title;
  private final String whenEmpty;
  private final String sql;

  /** The notes are warnings, or the reason why there are no rows. */
  record Content(List<ResultColumn> columns, List<List<String>> rows, List<String> notes) {}

  Section(String title, String whenEmpty, String sql) {
    this.title = title;
    this.whenEmpty = whenEmpty;
    this.sql = sql;
  }

  String title() {
    return title;
  }

  String whenEmpty() {
    return whenEmpty;
  }

  /** A failure spoils only this section: the page matters most when something is wrong. */
  Content read(ClientConnection connection, long resultId, Caller caller) {
    try {
      Query query =
          Query.single(sql, List.of(), Expectation.EXPECT_ROWS, MAX_ROWS + 1, TIMEOUT_MILLIS);
      ClientConnection.Started<List<List<@Nullable Object>>> started =
          connection.execute(resultId, query, 0, FrameEncoder.boxed(), caller, cursor -> {});
      Cursor cursor = started.cursor();
      Content content = new Content(cursor.columns(), new ArrayList<>(), new ArrayList<>());
      Frame<List<List<@Nullable Object>>> frame = started.frame();
      add(frame, content);
      while (!frame.last()) {
        frame = cursor.fetch(frame.offset() + frame.rows(), 0, FrameEncoder.boxed(), caller);
        add(frame, content);
      }
      if (content.rows().size() > MAX_ROWS) {
        content.rows().remove(MAX_ROWS);
        content.notes().add("Only the first " + MAX_ROWS + " are shown.");
      }
      return content;
    } catch (RuntimeException e) {
      RollcallException failure = Failures.report(e);
      String note =
          failure.code() == ErrorCode.UNKNOWN_TABLE
              ? "Your user's rules do not admit this."
              : failure.getMessage();
      return new Content(List.of(), List.of(), List.of(note));
    }
  }

  private static void add(Frame<List<List<@Nullable Object>>> frame, Content content) {
    for (List<@Nullable Object> row : frame.content()) {
      content.rows().add(row.stream().map(cell -> Objects.toString(cell, "")).toList());
    }
    content.notes().addAll(frame.warnings());
  }
}
