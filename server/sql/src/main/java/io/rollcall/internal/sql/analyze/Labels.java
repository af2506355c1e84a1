package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.grammar.Calls;
import io.rollcall.internal.sql.grammar.SyntaxTrees;
import io.rollcall.internal.sql.parse.Dialect;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Gives a query's columns the labels that a reader expects, in place of EXPR$0. */
public final class Labels {
  private static final int MAX_LABEL = 64;
  private static final Pattern UNNAMED = Pattern.compile("EXPR\\$(\\d+)");
  private static final Set<SqlKind> AROUND_FUNCTION =
      Set.of(SqlKind.FILTER, SqlKind.OVER, SqlKind.WITHIN_GROUP, SqlKind.CAST);
  private static final SqlDialect PLAIN =
      new SqlDialect(SqlDialect.EMPTY_CONTEXT.withConformance(Dialect.INSTANCE));

  private final Map<String, Long> mentions;
  private final Set<String> given = new HashSet<>();
  private final Map<String, String> functions = new HashMap<>();

  /** Labels the unnamed columns by their text, in derived tables and common ones too. */
  Labels(SqlNode query) {
    mentions = mentionsIn(query);
    label(query, true, false);
  }

  /**
   * The label of a result's field, which comes from that column of a table unless that is empty.
   */
  String of(String field, String column) {
    if (given.contains(field)) {
      return field;
    }
    Matcher unnamed = UNNAMED.matcher(field);
    if (unnamed.matches()) {
      return "column" + (Integer.parseInt(unnamed.group(1)) + 1);
    }
    return column.equalsIgnoreCase(field) ? column : field;
  }

  /** The node, but that a table of VALUES without a list of columns has column1 and so on. */
  static SqlNode ofValues(SqlNode node, boolean inFrom) {
    if (node instanceof SqlWithItem item
        && item.columnList == null
        && item.query.getKind() == SqlKind.VALUES) {
      item.columnList = new SqlNodeList(columnsOf((SqlCall) item.query), item.getParserPosition());
    } else if (inFrom
        && node instanceof SqlCall alias
        && alias.getKind() == SqlKind.AS
        && alias.operandCount() == 2
        && alias.operand(0).getKind() == SqlKind.VALUES) {
      return SqlStdOperatorTable.AS.createCall(
          node.getParserPosition(),
          Stream.concat(alias.getOperandList().stream(), columnsOf(alias.operand(0)).stream())
              .toList());
    }
    return node;
  }

  private static List<SqlNode> columnsOf(SqlCall values) {
    return IntStream.rangeClosed(1, values.<SqlCall>operand(0).operandCount())
        .<SqlNode>mapToObj(n -> new SqlIdentifier("column" + n, values.getParserPosition()))
        .toList();
  }

  /** The folded name that PostgreSQL gives an item without an alias, or else an empty one. */
  String functionOf(SqlNode item) {
    return functions.getOrDefault(SqlValidatorUtil.alias(item), "");
  }

  private void label(@Nullable SqlNode query, boolean outermost, boolean named) {
    if (query instanceof SqlSelect select) {
      labelItems(select.getSelectList(), outermost, named);
      label(select.getFrom(), false, true);
    } else if (query instanceof SqlWith with) {
      with.withList.forEach(item -> label(((SqlWithItem) item).query, false, true));
      label(with.body, outermost, named);
    } else if (query instanceof SqlJoin join) {
      label(join.getLeft(), false, true);
      label(join.getRight(), false, true);
    } else if (query instanceof SqlOrderBy ordered) {
      SqlNode body = ordered.query instanceof SqlWith with ? with.body : ordered.query;
      label(ordered.query, outermost, named || !(body instanceof SqlSelect));
    } else if (query instanceof SqlCall call
        && (call.isA(SqlKind.SET_QUERY) || call.isA(Set.of(SqlKind.AS, SqlKind.LATERAL)))) {
      label(call.operand(0), outermost, named);
    }
  }

  /**
   * Columns that another query reads by name, as one that orders a UNION does, need different ones.
   */
  private void labelItems(SqlNodeList items, boolean outermost, boolean named) {
    Set<String> used = new HashSet<>();
    items.forEach(item -> used.add(Names.fold(String.valueOf(SqlValidatorUtil.alias(item)))));
    for (int i = 0; i < items.size(); i++) {
      SqlNode item = items.get(i);
      if (item.getKind() == SqlKind.AS) {
        if (outermost) {
          given.add(((SqlCall) item).operand(1).toString());
        }
      } else if (!(item instanceof SqlIdentifier)) {
        String name = postgresName(item);
        String text =
            named && !outermost && isMentioned(name, item) && !used.contains(name)
                ? name
                : textOf(item);
        functions.put(text, name);
        if (!named || used.add(Names.fold(text))) {
          SqlParserPos position = item.getParserPosition();
          items.set(
              i,
              SqlStdOperatorTable.AS.createCall(position, item, new SqlIdentifier(text, position)));
        }
      }
    }
  }

  /** What PostgreSQL would call the item: after its function, or the column that it casts. */
  private static String postgresName(SqlNode item) {
    SqlNode inner = item;
    while (inner.isA(AROUND_FUNCTION)) {
      inner = ((SqlCall) inner).operand(0);
    }
    return inner instanceof SqlIdentifier column
        ? Names.fold(Util.last(column.names))
        : Calls.nameOf(inner);
  }

  /** A subquery's column has that name in place of its text only where the statement uses it. */
  private boolean isMentioned(String name, SqlNode item) {
    return !name.isEmpty()
        && mentions.getOrDefault(name, 0L) > mentionsIn(item).getOrDefault(name, 0L);
  }

  private static Map<String, Long> mentionsIn(SqlNode tree) {
    return SyntaxTrees.allCallsIn(tree)
        .flatMap(
            call ->
                call.getOperandList().stream()
                    .limit(call.getKind() == SqlKind.AS ? 1 : Long.MAX_VALUE))
        .flatMap(part -> part instanceof SqlNodeList list ? list.stream() : Stream.ofNullable(part))
        .filter(SqlIdentifier.class::isInstance)
        .collect(Collectors.groupingBy(Labels::postgresName, Collectors.counting()));
  }

  public static String textOf(SqlNode item) {
    String text =
        item.toSqlString(
                config ->
                    config
                        .withDialect(PLAIN)
                        .withKeywordsLowerCase(true)
                        .withAlwaysUseParentheses(false)
                        .withQuoteAllIdentifiers(false)
                        .withClauseStartsLine(false))
            .getSql()
            .replaceAll("\\s+", " ")
            .replaceAll("\\$(?=[a-z_]+\\()", "");
    return text.length() <= MAX_LABEL
        ? text
        : text.substring(0, text.offsetByCodePoints(0, text.codePointCount(0, MAX_LABEL - 3)))
            + "...";
  }
}
