package io.rollcall.adapter;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Writes the conditions that mean to a server just what they mean to Calcite, and no others. */
final class ConditionWriter {
  private final List<Select.Item> columns;
  private final List<RexDynamicParam> parameters = new ArrayList<>();

  private ConditionWriter(List<Select.Item> columns) {
    this.columns = columns;
  }

  static Optional<Select.Condition> write(RexNode condition, RemoteScan scan) {
    ConditionWriter writer = new ConditionWriter(scan.select().items());
    return writer
        .condition(RexUtil.expandSearch(scan.getCluster().getRexBuilder(), null, condition))
        .map(sql -> new Select.Condition(sql, List.copyOf(writer.parameters)));
  }

  private Optional<String> condition(RexNode node) {
    if (!(node instanceof RexCall call)) {
      return SqlTypeUtil.isBoolean(node.getType()) ? column(node) : Optional.empty();
    }
    String operator = call.getOperator().getName();
    Optional<String> text =
        switch (call.getKind()) {
          case AND, OR -> connective(call.operands, " " + operator + " ");
          case NOT -> condition(call.operands.get(0)).map(sql -> "NOT " + sql);
          case IS_TRUE, IS_NOT_TRUE, IS_FALSE, IS_NOT_FALSE ->
              condition(call.operands.get(0)).map(sql -> sql + " " + operator);
          case IS_NULL, IS_NOT_NULL ->
              column(call.operands.get(0)).map(sql -> sql + " " + operator);
          case LIKE -> like(call);
          case EQUALS,
              NOT_EQUALS,
              LESS_THAN,
              LESS_THAN_OR_EQUAL,
              GREATER_THAN,
              GREATER_THAN_OR_EQUAL ->
              column(call.operands.get(0)).isPresent()
                  ? comparison(call.getKind(), call.operands.get(0), call.operands.get(1))
                  : comparison(
                      call.getKind().reverse(), call.operands.get(1), call.operands.get(0));
          default -> Optional.empty();
        };
    return text.map(sql -> "(" + sql + ")");
  }

  private Optional<String> connective(List<RexNode> operands, String word) {
    List<String> parts = new ArrayList<>();
    operands.forEach(operand -> condition(operand).ifPresent(parts::add));
    return parts.size() == operands.size()
        ? Optional.of(String.join(word, parts))
        : Optional.empty();
  }

  /** Calcite's _ matches no line end. */
  private Optional<String> like(RexCall call) {
    return call.getOperator().equals(SqlStdOperatorTable.LIKE)
            && call.operands.size() == 2
            && call.operands.get(1) instanceof RexLiteral pattern
        ? value(pattern)
            .filter(sql -> !sql.contains("_") && !sql.contains("\\"))
            .flatMap(sql -> column(call.operands.get(0)).map(column -> column + " LIKE " + sql))
        : Optional.empty();
  }

  private Optional<String> comparison(SqlKind kind, RexNode left, RexNode right) {
    RelDataType type = left.getType();
    boolean ordered = kind != SqlKind.EQUALS && kind != SqlKind.NOT_EQUALS;
    boolean floating = type.getSqlTypeName() == SqlTypeName.DOUBLE;
    boolean alike =
        SqlTypeUtil.isExactNumeric(type)
            ? SqlTypeUtil.isExactNumeric(right.getType())
            : SqlTypeUtil.isCharacter(type)
                // Calcite orders text by UTF-16 unit.
                ? SqlTypeUtil.isCharacter(right.getType()) && !ordered
                : floating
                    ? SqlTypeUtil.isIntType(right.getType())
                        || right.getType().getSqlTypeName() == SqlTypeName.DOUBLE
                    : type.getSqlTypeName() == right.getType().getSqlTypeName();
    String column = alike ? column(left).orElse(null) : null;
    if (column == null) {
      return Optional.empty();
    }
    // To Calcite NaN is not greater than any number, and to the server it is the greatest.
    String guard =
        floating && (kind == SqlKind.GREATER_THAN || kind == SqlKind.GREATER_THAN_OR_EQUAL)
            ? " AND " + column + " <> CAST('NaN' AS DOUBLE)"
            : "";
    return value(right).map(value -> column + " " + kind.sql + " " + value + guard);
  }

  /** It looks through a cast to a wider integer. */
  private Optional<String> column(RexNode node) {
    if (node instanceof RexCall cast && cast.isA(SqlKind.CAST)) {
      RexNode operand = cast.operands.get(0);
      return SqlTypeUtil.isIntType(cast.getType())
              && SqlTypeUtil.isIntType(operand.getType())
              && cast.getType().getPrecision() >= operand.getType().getPrecision()
          ? column(operand)
          : Optional.empty();
    }
    return node instanceof RexInputRef column
        ? Optional.of(columns.get(column.getIndex()).sql())
        : Optional.empty();
  }

  private Optional<String> value(RexNode node) {
    if (node instanceof RexDynamicParam parameter
        && (SqlTypeUtil.isIntType(node.getType()) || SqlTypeUtil.isCharacter(node.getType()))) {
      parameters.add(parameter);
      return Optional.of("?");
    }
    if (!(node instanceof RexLiteral literal) || literal.isNull()) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        switch (literal.getType().getSqlTypeName()) {
          case BOOLEAN -> String.valueOf(literal.getValueAs(Boolean.class));
          case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL ->
              valueOf(literal, BigDecimal.class).toPlainString();
          case DOUBLE ->
              Double.isFinite(valueOf(literal, Double.class))
                  ? typed(valueOf(literal, Double.class), "DOUBLE")
                  : null;
          case CHAR, VARCHAR -> "'" + valueOf(literal, String.class).replace("'", "''") + "'";
          case DATE -> typed(LocalDate.ofEpochDay(valueOf(literal, Integer.class)), "DATE");
          case TIMESTAMP -> typed(Instant.ofEpochMilli(valueOf(literal, Long.class)), "TIMESTAMP");
          default -> null;
        });
  }

  private static <T> T valueOf(RexLiteral literal, Class<T> form) {
    return requireNonNull(literal.getValueAs(form));
  }

  private static String typed(Object value, String type) {
    return "CAST('" + value + "' AS " + type + ")";
  }
}
