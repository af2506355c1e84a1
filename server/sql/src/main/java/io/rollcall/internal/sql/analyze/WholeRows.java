package io.rollcall.internal.sql.analyze;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.grammar.Calls;
import io.rollcall.internal.sql.grammar.SyntaxTrees;
import io.rollcall.internal.sql.text.Positions;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.validate.SelectScope;
import org.jspecify.annotations.Nullable;

/** Spells {@code count(t.*)}, which counts the rows that an outer join has not made up for t. */
final class WholeRows {
  private static final Set<SqlKind> NEVER_TRUE_FOR_NULL =
      Set.of(
          SqlKind.EQUALS,
          SqlKind.NOT_EQUALS,
          SqlKind.LESS_THAN,
          SqlKind.LESS_THAN_OR_EQUAL,
          SqlKind.GREATER_THAN,
          SqlKind.GREATER_THAN_OR_EQUAL);

  private static final String OF_ROWS = "count|array_agg|jsonb?_agg|to_jsonb?|row_to_json";

  private final Validator validator;
  private final SelectScope scope;

  private WholeRows(Validator validator, SelectScope scope) {
    this.validator = validator;
    this.scope = scope;
  }

  /** The FROM clause must be valid. */
  static void count(SqlSelect select, Validator validator) {
    Stream.of(
            select.getSelectList(), select.getHaving(), select.getQualify(), select.getOrderList())
        .flatMap(SyntaxTrees::callsIn)
        .filter(call -> Calls.nameOf(call).matches(OF_ROWS) && call.operandCount() == 1)
        .forEach(
            call ->
                new WholeRows(validator, requireNonNull(validator.getRawSelectScope(select)))
                    .spellOut(call, select.getFrom()));
  }

  private void spellOut(SqlCall call, @Nullable SqlNode from) {
    if (from == null || !(call.operand(0) instanceof SqlIdentifier name)) {
      return;
    }
    boolean table =
        name.isSimple()
            && Stars.tablesOf(from)
                .anyMatch(each -> Stars.aliasOf(each).equalsIgnoreCase(name.getSimple()))
            && scope
                .findQualifyingTableNames(
                    name.getSimple(), name, validator.getCatalogReader().nameMatcher())
                .isEmpty();
    if (table || (name.isStar() && name.names.size() > 1)) {
      if (call.getFunctionQuantifier() != null || !Calls.nameOf(call).equals("count")) {
        throw unsupported(name);
      }
      call.setOperand(0, witness(table ? name.plusStar() : name, from));
    }
  }

  /** What is NULL in just the rows that are made up. */
  private SqlNode witness(SqlIdentifier row, @Nullable SqlNode from) {
    String alias = row.names.get(row.names.size() - 2);
    List<SqlNode> tables = from == null ? List.of() : Stars.tablesOf(from).toList();
    int index =
        IntStream.range(0, tables.size())
            .filter(i -> alias.equalsIgnoreCase(Stars.aliasOf(tables.get(i))))
            .findFirst()
            .orElseThrow(
                () ->
                    Positions.error(
                        ErrorCode.UNKNOWN_TABLE,
                        "Table '" + alias + "' not found",
                        row.getParserPosition()));
    if (!scope.isChildNullable(index)) {
      return SqlIdentifier.star(row.getParserPosition());
    }
    return scope.getChildren().get(index).getRowType().getFieldList().stream()
        .filter(field -> !field.getType().isNullable())
        .<SqlNode>map(
            field -> new SqlIdentifier(List.of(alias, field.getName()), row.getParserPosition()))
        .findFirst()
        .or(() -> compared(alias, from).findFirst().map(SyntaxTrees::copy))
        .orElseThrow(() -> unsupported(row));
  }

  /** The table's columns that a join compares, where it keeps only the table's rows that pass. */
  private Stream<SqlNode> compared(String alias, @Nullable SqlNode from) {
    if (!(from instanceof SqlJoin join)) {
      return Stream.empty();
    }
    boolean onRight =
        Stars.tablesOf(join.getRight())
            .anyMatch(table -> Stars.aliasOf(table).equalsIgnoreCase(alias));
    boolean keepsAll =
        onRight
            ? join.getJoinType().generatesNullsOnLeft()
            : join.getJoinType().generatesNullsOnRight();
    Stream<SqlNode> own =
        conjuncts(keepsAll ? null : join.getCondition())
            .filter(condition -> condition.isA(NEVER_TRUE_FOR_NULL))
            .flatMap(condition -> ((SqlCall) condition).getOperandList().stream())
            .filter(
                side ->
                    side instanceof SqlIdentifier name
                        && validator.makeNullaryCall(name) == null
                        && validator
                            .getJoinScope(join)
                            .fullyQualify(name)
                            .identifier
                            .names
                            .get(0)
                            .equalsIgnoreCase(alias));
    return Stream.concat(own, compared(alias, onRight ? join.getRight() : join.getLeft()));
  }

  private static Stream<SqlNode> conjuncts(@Nullable SqlNode condition) {
    return condition instanceof SqlCall and && and.getKind() == SqlKind.AND
        ? and.getOperandList().stream().flatMap(WholeRows::conjuncts)
        : Stream.ofNullable(condition);
  }

  private static RollcallException unsupported(SqlIdentifier row) {
    return Positions.error(
        ErrorCode.UNSUPPORTED,
        "Rollcall does not support the whole row "
            + row
            + " here; count a column, or use json_build_object,",
        row.getParserPosition());
  }
}
