package io.rollcall.internal.sql.analyze;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.sql.grammar.FromItems;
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
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;

/**
 * Writes a bare star as one for each table. Under a bare one, Calcite would take a WITH table for
 * an outer query's table of the same name.
 */
final class Stars {
  private Stars() {}

  /** The FROM clause must be valid. */
  static void qualify(SqlSelect select, Validator validator) {
    SqlNode from = select.getFrom();
    if (from == null
        || tablesOf(from)
            .noneMatch(table -> isSimpleName(table) || FromItems.hidesLastColumn(table))) {
      return;
    }
    replaceItems(
        select,
        item -> {
          List<SqlNode> meant = tablesOf(from).filter(table -> isStarOf(item, table)).toList();
          return meant.isEmpty()
              ? Stream.of(item)
              : meant.stream().map(table -> starOf(table, validator, item.getParserPosition()));
        });
  }

  /** The names of the columns that a star stands for. */
  static List<String> columnsOf(SqlNode table, Validator validator) {
    List<String> names = requireNonNull(validator.getNamespace(table)).getRowType().getFieldNames();
    return FromItems.hidesLastColumn(table) ? Util.skipLast(names) : names;
  }

  private static boolean isStarOf(SqlNode item, SqlNode table) {
    return item instanceof SqlIdentifier star
        && star.isStar()
        && (star.names.size() == 1
            || (star.names.size() == 2
                && FromItems.hidesLastColumn(table)
                && star.names.get(0).equalsIgnoreCase(aliasOf(table))));
  }

  /** A table that hides a column has just one other. */
  private static SqlNode starOf(SqlNode table, Validator validator, SqlParserPos position) {
    return new SqlIdentifier(
        List.of(
            aliasOf(table),
            FromItems.hidesLastColumn(table) ? columnsOf(table, validator).get(0) : ""),
        position);
  }

  private static boolean isSimpleName(SqlNode table) {
    return SqlUtil.stripAs(table) instanceof SqlIdentifier name && name.isSimple();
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

  static Stream<SqlNode> tablesOf(SqlNode from) {
    return from instanceof SqlJoin join
        ? Stream.concat(tablesOf(join.getLeft()), tablesOf(join.getRight()))
        : Stream.of(from);
  }
}
