package io.rollcall.internal.sql.grammar;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.sql.text.Positions;
import io.rollcall.internal.sql.translate.DeclaredFunctions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Builds the parts of a FROM clause that Calcite lacks, or reads otherwise than PostgreSQL. */
public final class FromItems {
  /** Labels a column that can be named, and that no star stands for. */
  private static final class HiddenLabel extends SqlIdentifier {
    HiddenLabel(String name, SqlParserPos position) {
      super(name, position);
    }

    @Override
    public SqlNode clone(SqlParserPos position) {
      return new HiddenLabel(getSimple(), position);
    }
  }

  private FromItems() {}

  /** Whether the last column of a table in FROM is one that a star leaves out. */
  public static boolean hidesLastColumn(SqlNode table) {
    return table.getKind() == SqlKind.AS
        && Util.last(((SqlCall) table).getOperandList()) instanceof HiddenLabel;
  }

  /**
   * A function that gives a set or a value becomes a subquery that calls it. Any other is the
   * catalog's.
   */
  static SqlNode function(
      SqlIdentifier name,
      List<SqlNode> arguments,
      boolean numbered,
      @Nullable SqlIdentifier alias,
      SqlNodeList labels) {
    SqlParserPos at = name.getParserPosition();
    String table = alias == null ? Util.last(name.names) : alias.getSimple();
    List<SetFunctions.Column> columns =
        new ArrayList<>(SetFunctions.columnsOf(Names.fold(name.toString()), arguments, at));
    List<SqlNode> operands = new ArrayList<>(List.of(new SqlIdentifier(table, at)));
    operands.addAll(labels);
    if (columns.isEmpty() && name.isSimple() && DeclaredFunctions.named(name.getSimple()) != null) {
      columns.add(new SetFunctions.Column("", Calls.function(name.getSimple(), at, arguments)));
    }
    if (columns.isEmpty()) {
      if (numbered) {
        throw Calls.refusal("WITH ORDINALITY for " + name + "; write row_number() OVER ()", at);
      }
      operands.add(
          0, new TableCall(name, arguments.stream().map(each -> constant(each, name)).toList()));
      return SqlStdOperatorTable.AS.createCall(at, operands);
    }
    boolean scalar = columns.size() == 1 && !numbered;
    if (numbered) {
      columns.add(
          new SetFunctions.Column(
              "ordinality",
              SetFunctions.isIn(columns.get(0).value())
                  ? Calls.function(SetFunctions.ORDINALITY, at, List.of())
                  : SqlLiteral.createExactNumeric("1", at)));
    }
    Set<String> taken = new HashSet<>();
    SqlNodeList items = new SqlNodeList(at);
    for (SetFunctions.Column column : columns) {
      String label =
          SqlValidatorUtil.uniquify(
              column.name().isEmpty() ? table : column.name(),
              taken,
              SqlValidatorUtil.ATTEMPT_SUGGESTER);
      if (items.size() >= labels.size()) {
        operands.add(new SqlIdentifier(label, at));
      }
      items.add(column.value());
    }
    if (scalar && !operands.get(1).toString().equalsIgnoreCase(table) && operands.size() == 2) {
      // In FROM json_array_elements(x) AS e, both value and e are the element.
      items.add(SyntaxTrees.copy(items.get(0)));
      operands.add(new HiddenLabel(table, at));
    }
    SqlNode rows = Calls.select(at, items, null);
    operands.add(0, SqlStdOperatorTable.LATERAL.createCall(at, rows));
    return SqlStdOperatorTable.AS.createCall(at, operands);
  }

  private static String constant(SqlNode argument, SqlIdentifier function) {
    if (argument.getKind() == SqlKind.CAST) {
      return constant(((SqlCall) argument).operand(0), function);
    }
    if (argument.getKind() == SqlKind.INTERVAL && argument instanceof SqlCall interval) {
      return constant(interval.operand(0), function)
          + " "
          + interval.<SqlIntervalQualifier>operand(1).getStartUnit();
    }
    if (argument instanceof SqlIntervalLiteral literal) {
      return IntervalWords.valueOf(literal).toString();
    }
    if (argument instanceof SqlCharStringLiteral || argument instanceof SqlNumericLiteral) {
      return String.valueOf(((SqlLiteral) argument).toValue());
    }
    throw Positions.error(
        ErrorCode.UNSUPPORTED,
        "In FROM, " + function + " takes only literals",
        argument.getParserPosition());
  }

  /**
   * In {@code a, b RIGHT JOIN c} the comma joins last. Calcite goes from left to right, which is
   * the same for inner and left joins with ON.
   */
  static SqlNode commasLast(SqlNode from) {
    if (!(from instanceof SqlJoin join)) {
      return from;
    }
    join.setLeft(commasLast(join.getLeft()));
    boolean matters =
        join.getJoinType().generatesNullsOnLeft()
            || join.isNatural()
            || join.getConditionType() == JoinConditionType.USING;
    SqlJoin above = join;
    while (matters && above.getLeft() instanceof SqlJoin next) {
      if (next.getJoinType() == JoinType.COMMA) {
        above.setLeft(next.getRight());
        next.setRight(join);
        return next;
      }
      above = next;
    }
    return join;
  }
}
