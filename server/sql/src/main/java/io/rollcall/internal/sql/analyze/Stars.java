package io.rollcall.internal.sql.analyze;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/**
 * Writes a bare star as one for each table. Under a bare one, Calcite would take a WITH table for
 * an outer query's table of the same name.
 */
final class Stars {
  private Stars() {}

  /** The FROM clause must be valid. */
  static void qualify(SqlSelect select) {
    SqlNode from = select.getFrom();
    if (from == null || tablesOf(from).noneMatch(Stars::isSimpleName)) {
      return;
    }
    replaceItems(
        select,
        item ->
            item instanceof SqlIdentifier star && star.isStar() && star.names.size() == 1
                ? tablesOf(from)
                    .map(
                        table ->
                            new SqlIdentifier(
                                List.of(aliasOf(table), ""), star.getParserPosition()))
                : Stream.of(item));
  }

  /** In place, since the validator holds the list already. */
  static void replaceItems(SqlSelect select, Function<SqlNode, Stream<SqlNode>> replacements) {
    List<SqlNode> items = select.getSelectList().stream().flatMap(replacements).toList();
    if (!items.equals(select.getSelectList().getList())) {
      select.getSelectList().clear();
      select.getSelectList().addAll(items);
    }
  }

  static String aliasOf(SqlNode table) {
    return table.getKind() == SqlKind.LATERAL
        ? aliasOf(((SqlCall) table).operand(0))
        : requireNonNull(SqlValidatorUtil.alias(table));
  }

  private static boolean isSimpleName(SqlNode table) {
    return SqlUtil.stripAs(table) instanceof SqlIdentifier name && name.isSimple();
  }

  private static Stream<SqlNode> tablesOf(SqlNode from) {
    return from instanceof SqlJoin join
        ? Stream.concat(tablesOf(join.getLeft()), tablesOf(join.getRight()))
        : Stream.of(from);
  }
}
