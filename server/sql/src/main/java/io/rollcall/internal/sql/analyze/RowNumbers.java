package io.rollcall.internal.sql.analyze;

import com.google.common.collect.ImmutableList;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/** Chooses among ordered rows by numbering them: DISTINCT ON, WITH TIES and a computed LIMIT. */
final class RowNumbers {
  private final RelNode rows;
  private final RexBuilder rex;
  private final List<RelFieldCollation> order;

  RowNumbers(RelNode rows, List<RelFieldCollation> order) {
    this.rows = rows;
    this.order = order;
    rex = rows.getCluster().getRexBuilder();
  }

  /** The first row for each value of the keys. */
  RelNode firstOfEach(List<RelFieldCollation> keys) {
    RexNode number =
        over(SqlStdOperatorTable.ROW_NUMBER, keys.stream().map(this::columnOf).toList());
    return keep(
        List.of(number),
        at -> call(SqlStdOperatorTable.EQUALS, at.get(0), rex.makeBigintLiteral(BigDecimal.ONE)));
  }

  /** So many rows after the offset, and perhaps the last one's peers. NULL means no bound. */
  RelNode within(RexNode offset, RexNode count, boolean ties) {
    RexNode zero = rex.makeBigintLiteral(BigDecimal.ZERO);
    RexNode skipped =
        call(SqlStdOperatorTable.CASE, call(SqlStdOperatorTable.IS_NULL, offset), zero, offset);
    RexNode number = over(SqlStdOperatorTable.ROW_NUMBER, List.of());
    return keep(
        List.of(number, ties ? over(SqlStdOperatorTable.RANK, List.of()) : number),
        at ->
            call(
                SqlStdOperatorTable.AND,
                call(SqlStdOperatorTable.GREATER_THAN, at.get(0), skipped),
                call(
                    SqlStdOperatorTable.IS_NOT_FALSE,
                    call(SqlStdOperatorTable.GREATER_THAN, count, zero)),
                call(
                    SqlStdOperatorTable.IS_NOT_FALSE,
                    call(
                        SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
                        call(SqlStdOperatorTable.MINUS, at.get(1), skipped),
                        count))));
  }

  private RelNode keep(List<RexNode> numbers, Function<List<RexNode>, RexNode> condition) {
    List<RexNode> own = List.copyOf(rex.identityProjects(rows.getRowType()));
    RelNode numbered =
        LogicalProject.create(
            rows,
            List.of(),
            Stream.concat(own.stream(), numbers.stream()).toList(),
            (List<String>) null,
            Set.of());
    List<RexNode> all = List.copyOf(rex.identityProjects(numbered.getRowType()));
    RelNode kept =
        LogicalFilter.create(numbered, condition.apply(all.subList(own.size(), all.size())));
    return LogicalProject.create(kept, List.of(), own, rows.getRowType(), Set.of());
  }

  private RexNode over(SqlAggFunction function, List<RexNode> partition) {
    ImmutableList.Builder<RexFieldCollation> keys = ImmutableList.builder();
    for (RelFieldCollation key : order) {
      Set<SqlKind> direction =
          EnumSet.of(
              key.nullDirection == RelFieldCollation.NullDirection.FIRST
                  ? SqlKind.NULLS_FIRST
                  : SqlKind.NULLS_LAST);
      if (key.direction.isDescending()) {
        direction.add(SqlKind.DESCENDING);
      }
      keys.add(new RexFieldCollation(columnOf(key), direction));
    }
    return rex.makeOver(
        rex.getTypeFactory().createSqlType(SqlTypeName.BIGINT),
        function,
        List.of(),
        partition,
        keys.build(),
        RexWindowBounds.UNBOUNDED_PRECEDING,
        RexWindowBounds.CURRENT_ROW,
        true,
        true,
        false,
        false,
        false);
  }

  private RexNode columnOf(RelFieldCollation key) {
    return rex.makeInputRef(rows, key.getFieldIndex());
  }

  private RexNode call(SqlOperator operator, RexNode... operands) {
    return rex.makeCall(operator, operands);
  }
}
