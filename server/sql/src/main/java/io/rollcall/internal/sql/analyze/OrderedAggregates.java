package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.executor.aggregate.AggregateFunction;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Litmus;

/** Makes the ORDER BY of an aggregate further arguments, so that each sorts its own rows. */
final class OrderedAggregates {
  private static final Map<String, AggregateFunction> BY_NAME = byName();

  private OrderedAggregates() {}

  static boolean isOne(SqlCall call) {
    return call.getOperator() instanceof SqlFunction function
        && BY_NAME.containsKey(Names.fold(function.getName()));
  }

  /**
   * The keys are those of WITHIN GROUP. The grammar leaves others, and a SEPARATOR, as operands.
   */
  static SqlCall withKeys(SqlCall call, List<SqlNode> within) {
    String name = Names.fold(call.getOperator().getName());
    SqlParserPos position = call.getParserPosition();
    List<SqlNode> operands = new ArrayList<>();
    List<SqlNode> keys = new ArrayList<>(within);
    for (SqlNode operand : call.getOperandList()) {
      if (operand instanceof SqlNodeList order) {
        keys.addAll(order);
      } else {
        operands.add(
            operand.getKind() == SqlKind.SEPARATOR ? ((SqlCall) operand).operand(0) : operand);
      }
    }
    AggregateFunction function = BY_NAME.getOrDefault(name, AggregateFunction.STRING_AGG);
    if (function == AggregateFunction.STRING_AGG && operands.size() == 1) {
      operands.add(SqlLiteral.createCharString(",", position));
    }
    if (operands.size() != function.declaration().orderedArguments()) {
      throw Positions.error(
          ErrorCode.UNKNOWN_FUNCTION,
          name + " does not take " + operands.size() + " arguments",
          position);
    }
    SqlLiteral quantifier = call.getFunctionQuantifier();
    if (quantifier != null && quantifier.getValue() == SqlSelectKeyword.DISTINCT) {
      keys.forEach(key -> requireAmong(operands, spelledOut(key).get(0)));
      // PostgreSQL sorts to find the distinct values, and people rely on that order.
      keys.add(SqlNode.clone(operands.get(0)));
    }
    if (name.startsWith("json")) {
      asJson(operands, name.startsWith("jsonb") ? "to_jsonb" : "to_json", position);
    }
    keys.forEach(key -> operands.addAll(spelledOut(key)));
    return AggregateRewrites.renamed(call, "$" + name, operands);
  }

  /** Of two, the first is an object's key, and so text. */
  private static void asJson(List<SqlNode> operands, String function, SqlParserPos position) {
    if (operands.size() == 2) {
      operands.set(0, KnownType.cast(operands.get(0), DataType.VARCHAR));
    }
    operands.replaceAll(operand -> Rewrites.function(function, position, List.of(operand)));
  }

  private static void requireAmong(List<SqlNode> operands, SqlNode key) {
    if (operands.stream().noneMatch(operand -> operand.equalsDeep(key, Litmus.IGNORE))) {
      throw Positions.error(
          ErrorCode.INVALID_STATEMENT,
          "An aggregate with DISTINCT can be ordered only by its arguments",
          key.getParserPosition());
    }
  }

  /** A key's value, whether it descends, and whether NULL comes first. */
  static List<SqlNode> spelledOut(SqlNode key) {
    SqlNode value = key;
    boolean descending = false;
    while (value.isA(Rewrites.DIRECTIONS)) {
      descending |= value.getKind() == SqlKind.DESCENDING;
      value = ((SqlCall) value).operand(0);
    }
    boolean nullsFirst =
        key.getKind() == SqlKind.NULLS_FIRST || key.getKind() == SqlKind.DESCENDING;
    SqlParserPos position = key.getParserPosition();
    return List.of(
        value,
        SqlLiteral.createBoolean(descending, position),
        SqlLiteral.createBoolean(nullsFirst, position));
  }

  private static Map<String, AggregateFunction> byName() {
    Map<String, AggregateFunction> functions = new HashMap<>();
    for (AggregateFunction function : AggregateFunction.values()) {
      if (function.declaration().orderedArguments() > 0) {
        function.declaration().names().forEach(name -> functions.put(name, function));
      }
    }
    return functions;
  }
}
