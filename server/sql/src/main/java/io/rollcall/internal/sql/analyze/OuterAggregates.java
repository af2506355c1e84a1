package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.grammar.Calls;
import io.rollcall.internal.sql.grammar.SyntaxTrees;
import io.rollcall.internal.sql.text.Positions;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate that reads only columns of an outer query aggregates that query's rows, and Calcite
 * would aggregate the subquery's. Only validation finds one, and by then the outer query has been
 * taken for one that does not group. So it is moved there, and validation starts again.
 */
final class OuterAggregates extends SqlBasicVisitor<@Nullable Void> {
  /** Takes a number and an aggregate, and is true. It leads the outer query's HAVING. */
  static final String COMPUTE = "$compute_aggregate";

  private final SqlValidatorScope scope;
  private final SelectScope own;
  private final Set<SqlValidatorNamespace> outerTables = new HashSet<>();
  private boolean mayReadOwn;

  /** Stops the validation. */
  @SuppressWarnings("serial")
  static final class Found extends RuntimeException {
    private final SqlParserPos aggregate;
    private final SqlParserPos query;

    private Found(SqlParserPos aggregate, SqlParserPos query) {
      this.aggregate = aggregate;
      this.query = query;
    }

    /** Moves the aggregate, in a tree that has not been validated, and gives it that number. */
    void move(SqlNode tree, int number) {
      SqlSelect outer =
          (SqlSelect)
              SyntaxTrees.allCallsIn(tree)
                  .filter(
                      call -> call instanceof SqlSelect && call.getParserPosition().equals(query))
                  .findFirst()
                  .orElseThrow(() -> unsupported(aggregate));
      Mover mover = new Mover(aggregate, number);
      Stream.of(outer.getSelectList(), outer.getOrderList())
          .filter(Objects::nonNull)
          .forEach(mover::replaceIn);
      SqlNode having = outer.getHaving() == null ? null : mover.replaceIn(outer.getHaving());
      if (mover.moved == null) {
        throw unsupported(aggregate);
      }
      SqlNode compute =
          Calls.function(
              COMPUTE,
              aggregate,
              List.of(
                  SqlLiteral.createExactNumeric(Integer.toString(number), aggregate), mover.moved));
      outer.setHaving(
          having == null
              ? compute
              : SqlStdOperatorTable.AND.createCall(aggregate, compute, having));
    }
  }

  /** Stands where the aggregate with that number stood. */
  static final class Value extends SqlFunction {
    final int number;

    Value(int number) {
      super(
          "$aggregate" + number,
          SqlKind.OTHER_FUNCTION,
          null,
          null,
          OperandTypes.NILADIC,
          SqlFunctionCategory.SYSTEM);
      this.number = number;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
      return ((Validator) validator)
          .typeOfOuterAggregate(number)
          .orElseThrow(() -> unsupported(call.getParserPosition()));
    }
  }

  private static final class Mover {
    private final SqlParserPos aggregate;
    private final int number;
    private @Nullable SqlNode moved;

    Mover(SqlParserPos aggregate, int number) {
      this.aggregate = aggregate;
      this.number = number;
    }

    SqlNode replaceIn(SqlNode node) {
      if (isAggregate(node)) {
        moved = node;
        return new Value(number).createCall(aggregate);
      }
      if (node instanceof SqlNodeList list) {
        IntStream.range(0, list.size()).forEach(i -> list.set(i, replaceIn(list.get(i))));
      } else if (node instanceof SqlCall call) {
        for (int i = 0; i < call.operandCount(); i++) {
          SqlNode operand = call.getOperandList().get(i);
          SqlNode replaced = operand == null ? null : replaceIn(operand);
          if (replaced != null && !replaced.equals(operand)) {
            call.setOperand(i, replaced);
          }
        }
      }
      return node;
    }

    private boolean isAggregate(SqlNode node) {
      boolean hasClause =
          node.getKind() == SqlKind.FILTER || node.getKind() == SqlKind.WITHIN_GROUP;
      return (node.getParserPosition().equals(aggregate)
              && (hasClause || !Calls.nameOf(node).isEmpty())
              && !Calls.nameOf(node).equals(COMPUTE))
          || (hasClause && isAggregate(((SqlCall) node).operand(0)));
    }
  }

  private OuterAggregates(SqlValidatorScope scope, SelectScope own) {
    this.scope = scope;
    this.own = own;
  }

  /** Throws {@link Found} for such an aggregate. The clauses are its FILTER and its like. */
  static void detect(SqlCall aggregate, List<SqlNode> clauses, SqlValidatorScope scope) {
    SelectScope own = SqlValidatorUtil.getEnclosingSelectScope(scope);
    if (own == null) {
      return;
    }
    OuterAggregates columns = new OuterAggregates(scope, own);
    aggregate.accept(columns);
    clauses.forEach(clause -> clause.accept(columns));
    if (columns.outerTables.isEmpty() || columns.mayReadOwn) {
      return;
    }
    SelectScope outer = own;
    while (outer != null && Collections.disjoint(outer.getChildren(), columns.outerTables)) {
      outer = SqlValidatorUtil.getEnclosingSelectScope(outer.getParent());
    }
    throw outer == null
        ? unsupported(aggregate.getParserPosition())
        : new Found(aggregate.getParserPosition(), outer.getNode().getParserPosition());
  }

  private static RollcallException unsupported(SqlParserPos aggregate) {
    return Positions.error(
        ErrorCode.UNSUPPORTED,
        "An aggregate reads only columns of an outer query, so compute it in that query",
        aggregate);
  }

  @Override
  public @Nullable Void visit(SqlCall call) {
    mayReadOwn |= call.isA(SqlKind.QUERY);
    return mayReadOwn ? null : super.visit(call);
  }

  @Override
  public @Nullable Void visit(SqlIdentifier name) {
    if (!mayReadOwn && !name.isStar() && scope.getValidator().makeNullaryCall(name) == null) {
      SqlQualified column = scope.fullyQualify(name);
      mayReadOwn =
          column.namespace == null
              || column.identifier.isSimple()
              || own.getChildren().contains(column.namespace);
      if (column.namespace != null) {
        outerTables.add(column.namespace);
      }
    }
    return null;
  }
}
