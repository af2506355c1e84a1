package io.rollcall.internal.sql.create;

import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/**
 * The columns that an append's query has and its table lacks. Live tables grow with each release
 * and deployment, so those that a star brings are added. One that is spelled out is more likely a
 * slip.
 */
final class NewColumns {
  private NewColumns() {}

  /** None if the two have no column in common, since that is an append to the wrong table. */
  static List<Column> of(SourceRows rows, TableDescriptor table, Predicate<String> fromStar) {
    List<Column> unknown =
        rows.columns().stream().filter(column -> table.indexOf(column.name()) < 0).toList();
    return unknown.size() == rows.columns().size()
        ? List.of()
        : unknown.stream().filter(column -> fromStar.test(column.name())).toList();
  }

  static TableDescriptor added(TableDescriptor table, List<Column> columns) {
    return TableRules.checked(
        table.withColumns(Stream.concat(table.columns().stream(), columns.stream()).toList()));
  }

  /** Which of the query's labels can have come from a star. */
  static Predicate<String> starredIn(SqlNode query) {
    if (query instanceof SqlSelect select) {
      Set<String> spelled = new HashSet<>();
      boolean starred = false;
      for (SqlNode item : select.getSelectList()) {
        if (item instanceof SqlIdentifier name && name.isStar()) {
          starred = true;
        } else {
          spelled.add(Names.fold(SqlValidatorUtil.alias(item, 0)));
        }
      }
      return starred ? label -> !spelled.contains(Names.fold(label)) : label -> false;
    }
    if (query instanceof SqlWith with) {
      return starredIn(with.body);
    }
    if (query.getKind() == SqlKind.ORDER_BY || query.isA(SqlKind.SET_QUERY)) {
      return starredIn(((SqlCall) query).operand(0));
    }
    return label -> query.getKind() == SqlKind.EXPLICIT_TABLE;
  }
}
