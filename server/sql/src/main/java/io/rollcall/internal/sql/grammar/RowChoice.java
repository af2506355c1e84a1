package io.rollcall.internal.sql.grammar;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.text.Positions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Which of its ordered rows a query keeps, where a plain OFFSET and LIMIT cannot say it. Calcite's
 * SELECT has no place for that, so it travels at the end of the ORDER BY, behind marks.
 *
 * @param order the keys of ORDER BY
 * @param distinctOn the keys of DISTINCT ON, which follow a mark of their own
 * @param limit a mark whose operands are the offset, the count and whether ties are kept
 */
public record RowChoice(List<SqlNode> order, List<SqlNode> distinctOn, @Nullable SqlCall limit) {
  private static final SqlOperator DISTINCT_ON =
      SqlBasicFunction.create("$distinct_on", ReturnTypes.BOOLEAN, OperandTypes.NILADIC);
  private static final SqlOperator LIMIT =
      SqlBasicFunction.create("$limit", ReturnTypes.BOOLEAN, OperandTypes.VARIADIC);

  public static RowChoice in(@Nullable SqlNodeList orderBy) {
    List<SqlNode> order = new ArrayList<>();
    List<SqlNode> distinctOn = new ArrayList<>();
    List<SqlNode> current = order;
    SqlCall limit = null;
    for (SqlNode item : Objects.requireNonNullElse(orderBy, SqlNodeList.EMPTY)) {
      if (SqlUtil.isCallTo(item, DISTINCT_ON)) {
        current = distinctOn;
      } else if (SqlUtil.isCallTo(item, LIMIT)) {
        limit = (SqlCall) item;
      } else {
        current.add(item);
      }
    }
    return new RowChoice(order, distinctOn, limit);
  }

  public SqlNodeList asOrderBy(SqlParserPos position) {
    SqlNodeList items = new SqlNodeList(order, position);
    if (!distinctOn.isEmpty()) {
      items.add(DISTINCT_ON.createCall(position));
      items.addAll(distinctOn);
    }
    if (limit != null) {
      items.add(limit);
    }
    return items;
  }

  static SqlNodeList distinctOn(SqlNodeList keys) {
    return new RowChoice(List.of(), keys, null).asOrderBy(keys.getParserPosition());
  }

  /** The query with the clauses that follow it, any of which may be missing. */
  static SqlNode of(
      SqlParserPos position,
      SqlNode query,
      @Nullable SqlNodeList order,
      @Nullable SqlNode offset,
      @Nullable SqlNode count,
      boolean ties) {
    if (order == null && offset == null && count == null) {
      return query;
    }
    if (ties && order == null) {
      throw Positions.error(ErrorCode.SYNTAX, "WITH TIES needs an ORDER BY", position);
    }
    List<SqlNode> distinctOn = List.of();
    if ((query instanceof SqlWith with ? with.body : query) instanceof SqlSelect select) {
      distinctOn = in(select.getOrderList()).distinctOn;
      select.setOrderBy(null);
    }
    boolean plain = !ties && isPlain(offset) && isPlain(count);
    SqlCall limit =
        plain
            ? null
            : LIMIT.createCall(
                position,
                rows(offset, position),
                rows(count, position),
                SqlLiteral.createBoolean(ties, position));
    SqlNodeList keys = Objects.requireNonNullElse(order, SqlNodeList.EMPTY);
    return new SqlOrderBy(
        position,
        query,
        new RowChoice(keys, distinctOn, limit).asOrderBy(keys.getParserPosition()),
        plain ? offset : null,
        plain ? count : null);
  }

  private static boolean isPlain(@Nullable SqlNode count) {
    if (count instanceof SqlNumericLiteral number
        && number.getValueAs(BigDecimal.class).signum() < 0) {
      throw Positions.error(
          ErrorCode.INVALID_ARGUMENT,
          "LIMIT and OFFSET must not be negative",
          count.getParserPosition());
    }
    return count == null
        || count instanceof SqlDynamicParam
        || (count instanceof SqlNumericLiteral number && number.isExact() && number.isInteger());
  }

  private static SqlNode rows(@Nullable SqlNode count, SqlParserPos position) {
    return SqlStdOperatorTable.CAST.createCall(
        position,
        count == null ? SqlLiteral.createNull(position) : count,
        new SqlDataTypeSpec(new SqlBasicTypeNameSpec(SqlTypeName.BIGINT, position), position));
  }
}
