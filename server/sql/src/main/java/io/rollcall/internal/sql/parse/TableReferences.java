package io.rollcall.internal.sql.parse;

import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.grammar.TableCall;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** Finds the tables that a query names, minding the scope of its common table expressions. */
public final class TableReferences {
  private final List<SqlIdentifier> found = new ArrayList<>();

  private TableReferences() {}

  /** Also respells each use of a CTE as it was declared, since Calcite matches those by case. */
  public static List<SqlIdentifier> in(SqlNode query) {
    TableReferences references = new TableReferences();
    references.visit(query, Map.of());
    return references.found;
  }

  public static TableName qualify(SqlIdentifier name, SchemaName path) {
    if (name instanceof TableCall call) {
      return qualify(call.function(), path).calledWith(call.arguments());
    }
    List<String> parts = name.names;
    return switch (parts.size()) {
      case 1 -> path.table(parts.get(0));
      case 2 -> new TableName(path.catalog(), parts.get(0), parts.get(1));
      case 3 -> new TableName(parts.get(0), parts.get(1), parts.get(2));
      default ->
          throw Positions.error(
              ErrorCode.SYNTAX,
              "A table's name has at most three parts, unlike " + name,
              name.getParserPosition());
    };
  }

  /** The CTEs in scope map from their folded to their declared names. */
  private void visit(@Nullable SqlNode node, Map<String, String> ctes) {
    if (node instanceof SqlNodeList list) {
      list.forEach(item -> visit(item, ctes));
    } else if (node instanceof SqlWith with) {
      visit(with.body, declare(with, ctes));
    } else if (node instanceof SqlOrderBy ordered && ordered.query instanceof SqlWith with) {
      // The parser puts ORDER BY outside the WITH whose tables its subqueries may use.
      Map<String, String> inner = declare(with, ctes);
      visit(with.body, inner);
      visit(ordered.orderList, inner);
    } else if (node instanceof SqlCall call) {
      SqlNode from = call instanceof SqlSelect select ? select.getFrom() : null;
      for (SqlNode operand : call.getOperandList()) {
        if (operand != null && (operand.equals(from) || call.getKind() == SqlKind.EXPLICIT_TABLE)) {
          visitFrom(operand, ctes);
        } else {
          visit(operand, ctes);
        }
      }
    }
  }

  private Map<String, String> declare(SqlWith with, Map<String, String> outer) {
    Map<String, String> scope = new HashMap<>(outer);
    for (SqlNode node : with.withList) {
      SqlWithItem item = (SqlWithItem) node;
      String name = item.name.getSimple();
      if (item.recursive != null && item.recursive.booleanValue()) {
        scope.put(Names.fold(name), name);
      }
      visit(item.query, scope);
      scope.put(Names.fold(name), name);
    }
    return scope;
  }

  private void visitFrom(SqlNode from, Map<String, String> ctes) {
    if (from instanceof SqlIdentifier name) {
      String cte = name.isSimple() ? ctes.get(Names.fold(name.getSimple())) : null;
      if (cte == null) {
        found.add(name);
      } else {
        name.setNames(List.of(cte), null);
      }
    } else if (from instanceof SqlJoin join) {
      visitFrom(join.getLeft(), ctes);
      visitFrom(join.getRight(), ctes);
      visit(join.getCondition(), ctes);
    } else {
      switch (from.getKind()) {
        case AS, LATERAL, TABLE_REF, TABLESAMPLE, SNAPSHOT, PIVOT, UNPIVOT, MATCH_RECOGNIZE ->
            visitFrom(((SqlCall) from).operand(0), ctes);
        default -> visit(from, ctes);
      }
    }
  }
}
