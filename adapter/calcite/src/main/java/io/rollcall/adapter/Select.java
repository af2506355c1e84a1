package io.rollcall.adapter;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;

/**
 * The statement that a scan sends. It is an ordinary one, so the server resolves it, checks its
 * user's rights and pushes it to the nodes as it does any other.
 *
 * @param ending the GROUP BY or LIMIT, after which nothing more can be added
 */
record Select(String table, List<Item> items, List<Condition> conditions, String ending) {
  /** A column of the result, with the type that the application gives it. */
  record Item(String sql, RelDataType type) {}

  /** It has a question mark for each of the application's parameters. */
  record Condition(String sql, List<RexDynamicParam> parameters) {}

  static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  boolean isOpen() {
    return ending.isEmpty();
  }

  Select withItems(List<Item> others) {
    return new Select(table, others, conditions, ending);
  }

  Select where(List<Condition> more) {
    return new Select(
        table,
        items,
        Stream.concat(conditions.stream(), more.stream()).distinct().toList(),
        ending);
  }

  Select endingWith(String clause) {
    return new Select(table, items, conditions, clause);
  }

  List<RexDynamicParam> parameters() {
    return conditions.stream().flatMap(condition -> condition.parameters.stream()).toList();
  }

  String sql() {
    return items.stream().map(Item::sql).collect(Collectors.joining(", ", "SELECT ", " FROM "))
        + table
        + (conditions.isEmpty() ? "" : " WHERE ")
        + conditions.stream().map(Condition::sql).collect(Collectors.joining(" AND "))
        + ending;
  }
}
