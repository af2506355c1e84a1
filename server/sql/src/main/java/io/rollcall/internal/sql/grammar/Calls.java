package io.rollcall.internal.sql.grammar;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.text.Positions;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Spells forms that Calcite's syntax trees lack as calls of functions. */
public final class Calls {
  /** After LIKE or ~, with the array or the query as their one argument. */
  public static final String ANY = "$any";

  public static final String ALL = "$all";

  /** Around the offset of a frame, says that it counts groups of peers in place of rows. */
  public static final String GROUPS = "$groups";

  private static final Set<String> CODE_POINT_ORDERS = Set.of("c", "posix", "ucs_basic", "default");

  private Calls() {}

  /** A call of whatever function has that name. */
  public static SqlCall function(String name, SqlParserPos position, List<SqlNode> operands) {
    return new SqlUnresolvedFunction(
            new SqlIdentifier(name, position),
            null,
            null,
            null,
            null,
            SqlFunctionCategory.USER_DEFINED_FUNCTION)
        .createCall(position, operands);
  }

  /** With no other clause. */
  public static SqlSelect select(
      SqlParserPos position, List<SqlNode> items, @Nullable SqlNode from) {
    return new SqlSelect(
        position,
        null,
        new SqlNodeList(items, position),
        from,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  /** The folded name of the function that a node calls, or else an empty one. */
  public static String nameOf(SqlNode node) {
    return node instanceof SqlCall call && call.getOperator() instanceof SqlFunction function
        ? Names.fold(function.getName())
        : "";
  }

  /** Tools write the schema of PostgreSQL's own functions before their names. */
  static SqlIdentifier unqualified(SqlIdentifier name) {
    return name.names.size() == 2 && name.names.get(0).equalsIgnoreCase("pg_catalog")
        ? name.getComponent(1)
        : name;
  }

  static SqlCall slice(
      SqlParserPos position, SqlNode array, @Nullable SqlNode from, @Nullable SqlNode to) {
    return function(
        "$slice",
        position,
        List.of(
            array,
            from == null ? number(1, position) : from,
            to == null ? number(Integer.MAX_VALUE, position) : to));
  }

  /** The bound of a GROUPS frame, as one of a ROWS frame. */
  static SqlNode groupsBound(SqlNode bound, boolean starts) {
    SqlParserPos position = bound.getParserPosition();
    if (SqlWindow.isCurrentRow(bound)) {
      SqlNode none = function(GROUPS, position, List.of(number(0, position)));
      return starts
          ? SqlWindow.createPreceding(none, position)
          : SqlWindow.createFollowing(none, position);
    }
    return bound instanceof SqlCall offset
        ? offset
            .getOperator()
            .createCall(position, function(GROUPS, position, offset.getOperandList()))
        : bound;
  }

  static void checkCollation(SqlIdentifier name) {
    if (!CODE_POINT_ORDERS.contains(Names.fold(unqualified(name).toString()))) {
      throw refusal(
          "COLLATE " + name + ", since it orders text by code point,", name.getParserPosition());
    }
  }

  static RollcallException refusal(String form, SqlParserPos position) {
    return Positions.error(ErrorCode.UNSUPPORTED, "Rollcall does not support " + form, position);
  }

  private static SqlNode number(int value, SqlParserPos position) {
    return SqlLiteral.createExactNumeric(Integer.toString(value), position);
  }
}
