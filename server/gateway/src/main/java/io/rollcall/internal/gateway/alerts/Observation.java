package io.rollcall.internal.gateway.alerts;

import static java.util.stream.Collectors.joining;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.store.format.AlertEpisode;
import io.rollcall.internal.catalog.store.format.AlertRow;
import io.rollcall.internal.executor.expression.ValueText;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.sql.Result;
import io.rollcall.internal.sql.ResultColumn;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * One evaluation of an alert's condition.
 *
 * @param rows their count, nodes and a sample
 * @param byNode whether the query has a column {@code node_id}
 * @param doubt why it may lack rows; empty if it is whole
 * @param unseen the nodes that the doubt is about; empty if it is about all
 */
record Observation(AlertEpisode rows, boolean byNode, String doubt, Set<String> unseen) {
  private static final int SAMPLE_ROWS = 5;
  private static final int SAMPLE_COLUMNS = 20;
  private static final int CELL_LENGTH = 200;
  private static final int MAX_NODES = 10_000;

  static Observation failed(RollcallException failure) {
    return new Observation(
        AlertEpisode.getDefaultInstance(), false, failure.getMessage(), Set.of());
  }

  /** Reads the result to its end, and closes it. */
  static Observation of(Result result, Execution execution) {
    List<String> labels = result.columns().stream().map(ResultColumn::label).toList();
    int nodeColumn = labels.stream().map(Names::fold).toList().indexOf("node_id");
    AlertEpisode.Builder rows = AlertEpisode.newBuilder();
    labels.stream().limit(SAMPLE_COLUMNS).forEach(rows::addColumns);
    Set<String> nodes = new TreeSet<>();
    try (result) {
      for (Batch batch = result.next(); batch != null; batch = result.next()) {
        rows.setRowCount(rows.getRowCount() + batch.count());
        for (int i = 0; i < batch.count(); i++) {
          int row = batch.rows()[i];
          if (rows.getRowsCount() < SAMPLE_ROWS) {
            rows.addRows(sample(batch, row, rows.getColumnsCount()));
          }
          if (nodeColumn >= 0
              && nodes.size() < MAX_NODES
              && !batch.column(nodeColumn).isNull(row)) {
            nodes.add(text(batch.column(nodeColumn), row));
          }
        }
      }
    }
    Set<String> unseen = new HashSet<>(execution.missingNodes());
    unseen.addAll(execution.blindNodes());
    String doubt = execution.shortfalls().stream().limit(3).collect(joining(" "));
    return new Observation(rows.addAllNodes(nodes).build(), nodeColumn >= 0, doubt, unseen);
  }

  boolean hasRows() {
    return rows.getRowCount() > 0;
  }

  boolean doubts(String node) {
    return !doubt.isEmpty() && (unseen.isEmpty() || unseen.contains(node));
  }

  private static AlertRow sample(Batch batch, int row, int width) {
    AlertRow.Builder cells = AlertRow.newBuilder();
    for (int column = 0; column < width; column++) {
      if (!batch.column(column).isNull(row)) {
        cells.putCells(column, text(batch.column(column), row));
      }
    }
    return cells.build();
  }

  private static String text(Vector values, int row) {
    String text = ValueText.format(values, row);
    return text.codePointCount(0, text.length()) <= CELL_LENGTH
        ? text
        : text.substring(0, text.offsetByCodePoints(0, CELL_LENGTH)) + "...";
  }
}
