package io.rollcall.adapter;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The statement that a scan sends. It is an ordinary one, so the server resolves it, checks its
 * user's rights and pushes it to the nodes as it does any other.
 *
 * @param ending the GROUP BY or LIMIT, after which nothing more can be added
 * @param constants what Calcite computes before it sends the statement, for {@code $1} and so on
 */
record Select(
    String table,
    List<Item> items,
    List<String> conditions,
    String ending,
    List<RexNode> constants) {
  private static final Pattern QUOTED_OR_CONSTANT =
      Pattern.compile("'[^']*+'|\"[^\"]*+\"|\\$(\\d++)");

  /** A column of the result, with the type that the application gives it. */
  record Item(String sql, RelDataType type) {}

  static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  boolean isOpen() {
    return ending.isEmpty();
  }

  Select withItems(List<Item> others) {
    return new Select(table, others, conditions, ending, constants);
  }

  Select where(List<String> more, ExpressionWriter writer) {
    List<String> all = Stream.concat(conditions.stream(), more.stream()).distinct().toList();
    return new Select(table, items, all, ending, writer.constants());
  }

  Select endingWith(String clause, ExpressionWriter writer) {
    return new Select(table, items, conditions, clause, writer.constants());
  }

  String sql() {
    return items.stream().map(Item::sql).collect(joining(", ", "SELECT ", " FROM "))
        + table
        + (conditions.isEmpty() ? "" : " WHERE ")
        + String.join(" AND ", conditions)
        + ending;
  }

  /** With the constants' values. As parameters, a key and its twin in GROUP BY would differ. */
  String sql(@Nullable Object[] values) {
    return QUOTED_OR_CONSTANT
        .matcher(sql())
        .replaceAll(
            found -> {
              if (found.group(1) == null) {
                return "$0";
              }
              int index = Integer.parseInt(found.group(1)) - 1;
              return Matcher.quoteReplacement(
                  Literals.of(values[index], constants.get(index).getType()));
            });
  }
}
