package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.parse.Parser;
import io.rollcall.internal.sql.translate.DeclaredFunctions;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's and MySQL's functions that are other spellings of what we have. */
final class Macros {
  /** By name and number of arguments, which are a and b. Each is used once. */
  private static final Map<String, String> BODIES =
      Map.ofEntries(
          Map.entry("current_database/0", "CURRENT_CATALOG"),
          Map.entry("database/0", "CURRENT_CATALOG"),
          Map.entry("date/1", "CAST(a AS DATE)"),
          Map.entry("date_add/2", "a + b"),
          Map.entry("date_sub/2", "a - b"),
          Map.entry("datediff/2", "CAST(a AS DATE) - CAST(b AS DATE)"),
          Map.entry("median/1", "percentile_cont(0.5) WITHIN GROUP (ORDER BY a)"),
          Map.entry("unix_timestamp/0", "CAST(floor(EXTRACT(EPOCH FROM now())) AS BIGINT)"),
          Map.entry(
              "unix_timestamp/1",
              "CAST(floor(EXTRACT(EPOCH FROM CAST(a AS timestamptz))) AS BIGINT)"));

  private Macros() {}

  /** Null unless the call is of a macro. */
  static @Nullable SqlNode expand(SqlCall call) {
    String body =
        call.getOperator() instanceof SqlFunction
                && call.getFunctionQuantifier() == null
                && DeclaredFunctions.named(call.getOperator().getName()) == null
            ? BODIES.get(Names.fold(call.getOperator().getName()) + "/" + call.operandCount())
            : null;
    return body == null
        ? null
        : filledIn(((SqlSelect) Parser.parse("SELECT " + body)).getSelectList().get(0), call);
  }

  /** Every part takes the call's position, so that an error points into the user's text. */
  private static SqlNode filledIn(SqlNode part, SqlCall call) {
    SqlParserPos position = call.getParserPosition();
    if (part instanceof SqlIdentifier name && name.getSimple().length() == 1) {
      return call.operand(name.getSimple().charAt(0) - 'a');
    }
    if (part instanceof SqlNodeList list) {
      return new SqlNodeList(list.stream().map(each -> filledIn(each, call)).toList(), position);
    }
    return part instanceof SqlCall inner
        ? inner
            .getOperator()
            .createCall(
                position,
                inner.getOperandList().stream().map(each -> filledIn(each, call)).toList())
        : part;
  }
}
