package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.sql.translate.RootScope;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.jspecify.annotations.Nullable;

/**
 * The literals that a plan reads as parameters, so that it also serves their other values. They are
 * those that a WHERE or an ON compares, where no label, type or grouping depends on the value. The
 * statement is validated as it was written.
 */
public final class VariableLiterals {
  private static final Set<SqlKind> CONNECTIVES = Set.of(SqlKind.AND, SqlKind.OR, SqlKind.NOT);
  private static final Set<SqlKind> PREDICATES =
      Set.of(SqlKind.IN, SqlKind.NOT_IN, SqlKind.BETWEEN, SqlKind.LIKE, SqlKind.EXISTS);

  private final ToIntBiFunction<SqlParserPos, Object> numbering;
  private final Set<SqlParserPos> compared = new HashSet<>();
  private final BitSet replaced = new BitSet();

  /** The numbering knows a literal by its place and value, and gives -1 for one that must stay. */
  public VariableLiterals(
      @Nullable SqlNode query, ToIntBiFunction<SqlParserPos, Object> numbering) {
    this.numbering = numbering;
    collectFromQuery(query);
  }

  public static VariableLiterals none() {
    return new VariableLiterals(null, (position, value) -> -1);
  }

  /** The numbers of those that conversion has replaced. Calcite reads some without asking. */
  public BitSet replaced() {
    return (BitSet) replaced.clone();
  }

  /** Null if the literal stays. */
  @Nullable RexNode replace(SqlLiteral literal, SqlRexContext context) {
    Object value =
        literal instanceof SqlCharStringLiteral
            ? literal.getValueAs(String.class)
            : literal instanceof SqlNumericLiteral number && number.isExact()
                ? number.getValue()
                : null;
    SqlParserPos position = literal.getParserPosition();
    int number =
        value != null && compared.contains(position) ? numbering.applyAsInt(position, value) : -1;
    if (number < 0) {
      return null;
    }
    replaced.set(number);
    return context
        .getRexBuilder()
        .makeDynamicParam(
            context.convertLiteral(literal).getType(), RootScope.FIRST_LITERAL + number);
  }

  private void collectFromQuery(@Nullable SqlNode query) {
    if (query instanceof SqlSelect select) {
      collectFromQuery(select.getFrom());
      collectFromCondition(select.getWhere());
    } else if (query instanceof SqlJoin join) {
      collectFromQuery(join.getLeft());
      collectFromQuery(join.getRight());
      collectFromCondition(join.getCondition());
    } else if (query instanceof SqlWith with) {
      with.withList.forEach(item -> collectFromQuery(((SqlWithItem) item).query));
      collectFromQuery(with.body);
    } else if (query instanceof SqlCall call && call.isA(SqlKind.SET_QUERY)) {
      call.getOperandList().forEach(this::collectFromQuery);
    } else if (query instanceof SqlCall call
        && (call instanceof SqlOrderBy || call.getKind() == SqlKind.AS)) {
      collectFromQuery(call.operand(0));
    }
  }

  private void collectFromCondition(@Nullable SqlNode condition) {
    if (condition instanceof SqlCall call && call.isA(CONNECTIVES)) {
      call.getOperandList().forEach(this::collectFromCondition);
    } else if (condition instanceof SqlCall call
        && (call.isA(SqlKind.BINARY_COMPARISON) || call.isA(PREDICATES))) {
      call.getOperandList().forEach(this::collectFromOperand);
    }
  }

  private void collectFromOperand(SqlNode operand) {
    if (operand instanceof SqlNodeList list) {
      list.forEach(this::collectFromOperand);
    } else if (operand instanceof SqlLiteral) {
      compared.add(operand.getParserPosition());
    } else if (operand.isA(SqlKind.QUERY)) {
      collectFromQuery(operand);
    }
  }
}
