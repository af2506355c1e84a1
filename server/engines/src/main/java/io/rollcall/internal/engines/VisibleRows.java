package io.rollcall.internal.engines;

import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.TableFilter;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one node's table that a user may see: those with one of some values in a column of
 * text. It is applied when a fragment is sent, so no plan, cached or not, can get round it.
 */
record VisibleRows(String column, List<String> values) {
  private static final Set<String> OF_STATEMENTS =
      Set.of("cluster.slow_query", "cluster.processlist", "cluster.statement_summary");
  private static final String EVENT_LOGS = "cluster.event_logs";

  /** Null if they may see all. */
  static @Nullable VisibleRows of(TableDescriptor table, Member node, Rights rights) {
    String user = node.service().equals(Member.SERVER_SERVICE) ? rights.onlyStatementsOf() : null;
    if (user != null && OF_STATEMENTS.contains(table.id())) {
      return new VisibleRows("user", List.of(user));
    }
    if (table.id().equals(EVENT_LOGS)
        && (user != null || !rights.rules().equals(TableFilter.ALL))) {
      return new VisibleRows(
          "table_name",
          node.tables().values().stream()
              .filter(log -> rights.rules().admits(log.schema(), log.name()))
              .filter(log -> user == null || !OF_STATEMENTS.contains(log.id()))
              .map(log -> log.schema() + "." + log.name())
              .toList());
    }
    return null;
  }

  /** The condition, given what supplies the column. */
  Expression over(Expression supplied) {
    return Expressions.call(
        "in",
        DataType.BOOLEAN,
        Stream.concat(Stream.of(supplied), values.stream().map(Expressions::text)).toList());
  }
}
