package io.rollcall.adapter;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;

/**
 * Writes an expression so that it means to the server just what it means to Calcite, or throws
 * {@link NotAlike}. What needs no column, such as a parameter or the time of day, is left for
 * Calcite to compute, and stands in the statement as {@code $1}, {@code $2} and so on.
 */
final class ExpressionWriter {
  private final RexBuilder rex;
  private final List<Select.Item> columns;
  private final List<RexNode> constants;
  private final NumberWriter numbers = new NumberWriter(this);
  private final TextWriter texts = new TextWriter(this);
  private final TimeWriter times = new TimeWriter(this);

  ExpressionWriter(RemoteScan scan) {
    rex = scan.getCluster().getRexBuilder();
    columns = scan.select().items();
    constants = new ArrayList<>(scan.select().constants());
  }

  List<RexNode> constants() {
    return List.copyOf(constants);
  }

  /** Leaves no constant behind if it fails. */
  Optional<String> tryWrite(RexNode node) {
    int before = constants.size();
    Optional<String> sql = NotAlike.attempt(() -> write(node));
    constants.subList(sql.isPresent() ? constants.size() : before, constants.size()).clear();
    return sql;
  }

  String write(RexNode node) {
    if (node instanceof RexInputRef column) {
      return columns.get(column.getIndex()).sql();
    } else if (node instanceof RexLiteral literal) {
      return Literals.of(literal);
    } else if (isConstant(node)) {
      Literals.type(node.getType());
      if (!constants.contains(node)) {
        constants.add(node);
      }
      return "$" + (constants.indexOf(node) + 1);
    } else if (node instanceof RexCall call
        && !(node instanceof RexOver || node instanceof RexSubQuery)) {
      return call(call);
    }
    throw new NotAlike();
  }

  /** Whether it has one value throughout a statement. */
  static boolean isConstant(RexNode node) {
    return node instanceof RexLiteral
        || node instanceof RexDynamicParam
        || (node instanceof RexCall call
            && !(node instanceof RexOver || node instanceof RexSubQuery)
            // A user's function counts as deterministic whatever it does.
            && !(call.getOperator() instanceof SqlUserDefinedFunction)
            && call.getOperator().isDeterministic()
            // RAND() counts as deterministic, and like CURRENT_DATE as dynamic.
            && (!call.getOperator().isDynamicFunction() || SqlTypeUtil.isDatetime(call.getType()))
            && call.operands.stream().allMatch(ExpressionWriter::isConstant));
  }

  private String call(RexCall call) {
    String operator = call.getOperator().getName();
    return switch (call.getKind()) {
      case AND, OR ->
          call.operands.stream().map(this::write).collect(joining(" " + operator + " ", "(", ")"));
      case NOT -> "(NOT " + operand(call, 0) + ")";
      case IS_TRUE, IS_NOT_TRUE, IS_FALSE, IS_NOT_FALSE, IS_NULL, IS_NOT_NULL ->
          "(" + operand(call, 0) + " " + operator + ")";
      case SEARCH -> write(RexUtil.expandSearch(rex, null, call));
      case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
          isConstant(call.operands.get(0))
              ? comparison(call.getKind().reverse(), call.operands.get(1), call.operands.get(0))
              : comparison(call.getKind(), call.operands.get(0), call.operands.get(1));
      case CASE -> choice(call);
      case COALESCE ->
          call.operands.stream()
              .map(each -> branch(each, call))
              .collect(joining(", ", "coalesce(", ")"));
      case CAST -> {
        NotAlike.unless(call.operands.size() == 1);
        yield cast(call.operands.get(0), call.getType());
      }
      default -> {
        NotAlike.unless(
            !call.operands.isEmpty() && !(call.getOperator() instanceof SqlUserDefinedFunction));
        if (call.operands.stream().anyMatch(each -> SqlTypeUtil.isDatetime(each.getType()))) {
          yield times.call(call);
        }
        yield SqlTypeUtil.isCharacter(call.operands.get(0).getType()) || call.isA(SqlKind.TRIM)
            ? texts.call(call)
            : numbers.call(call);
      }
    };
  }

  String operand(RexCall call, int index) {
    return write(call.operands.get(index));
  }

  private String comparison(SqlKind kind, RexNode left, RexNode right) {
    RelDataType type = left.getType();
    if (SqlTypeUtil.isCharacter(type) && SqlTypeUtil.isCharacter(right.getType())) {
      return texts.comparison(kind, left, right);
    } else if (NumberWriter.isDouble(left) || NumberWriter.isDouble(right)) {
      return numbers.comparison(kind, left, right);
    }
    NotAlike.unless(
        SqlTypeUtil.isExactNumeric(type)
            ? SqlTypeUtil.isExactNumeric(right.getType())
            : Literals.type(type).equals(Literals.type(right.getType())));
    return "(" + write(left) + " " + kind.sql + " " + write(right) + ")";
  }

  private String choice(RexCall call) {
    StringBuilder sql = new StringBuilder("CASE");
    int last = call.operands.size() - 1;
    for (int i = 0; i < last; i += 2) {
      sql.append(" WHEN ")
          .append(operand(call, i))
          .append(" THEN ")
          .append(branch(call.operands.get(i + 1), call));
    }
    return sql + " ELSE " + branch(call.operands.get(last), call) + " END";
  }

  private String branch(RexNode value, RexCall choice) {
    RelDataType type = choice.getType();
    if (RexUtil.isNullLiteral(value, true)) {
      return Literals.of(null, type);
    }
    // Calcite has padded the literals of a CHAR already.
    boolean asItIs = SqlTypeUtil.isCharacter(type) && SqlTypeUtil.isCharacter(value.getType());
    return asItIs ? write(value) : cast(value, type);
  }

  /** Only casts that neither round, cut nor fail. */
  private String cast(RexNode value, RelDataType type) {
    RelDataType from = value.getType();
    SqlTypeName source = from.getSqlTypeName();
    boolean unbounded = type.getSqlTypeName() == SqlTypeName.VARCHAR && type.getPrecision() < 0;
    if (SqlTypeUtil.equalSansNullability(from, type)
        || (unbounded && source == SqlTypeName.VARCHAR)
        || (SqlTypeUtil.isIntType(from)
            && SqlTypeUtil.isIntType(type)
            && from.getPrecision() <= type.getPrecision())) {
      return write(value);
    }
    NotAlike.unless(
        switch (type.getSqlTypeName()) {
          case DOUBLE -> SqlTypeUtil.isNumeric(from);
          case DECIMAL ->
              SqlTypeUtil.isExactNumeric(from)
                  && from.getScale() <= type.getScale()
                  && from.getPrecision() - from.getScale() <= type.getPrecision() - type.getScale();
          case VARCHAR -> unbounded && SqlTypeUtil.isIntType(from);
          case DATE -> source == SqlTypeName.TIMESTAMP;
          case TIMESTAMP ->
              source == SqlTypeName.DATE
                  || (source == SqlTypeName.TIMESTAMP
                      && from.getPrecision() <= type.getPrecision());
          default -> false;
        });
    return Literals.cast(write(value), type);
  }

  /** Keys by which the server sorts as Calcite sorts by the value. */
  List<String> sortKeys(RexNode value) {
    String sql = write(value);
    RelDataType type = value.getType();
    if (SqlTypeUtil.isCharacter(type)) {
      return List.of(TextWriter.inUnitOrder(sql));
    }
    NotAlike.unless(!SqlTypeUtil.isCollection(type) && !SqlTypeUtil.isBinary(type));
    return SqlTypeUtil.isApproximateNumeric(type)
        ? List.of(sql, NumberWriter.ifZero(sql))
        : List.of(sql);
  }
}
