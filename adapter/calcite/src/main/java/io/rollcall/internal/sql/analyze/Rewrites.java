package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.parse.Dialect;
import io.rollcall.internal.sql.parse.Positions;
import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Changes to a syntax tree, before validation, that give it our meaning. */
final class Rewrites {
  /** What may wrap a key of ORDER BY. */
  static final Set<SqlKind> DIRECTIONS =
      Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST);

  private static final int MAX_LABEL = 64;
  private static final Set<String> TEMPORAL_TAGS = Set.of("DATE", "TIME", "TIMESTAMP");
  private static final SqlDialect PLAIN =
      new SqlDialect(SqlDialect.EMPTY_CONTEXT.withConformance(Dialect.INSTANCE));

  private Rewrites() {}

  /** The node itself, or what stands for it. Its operands are not looked at. */
  static SqlNode apply(SqlNode node) {
    if (node instanceof SqlUnknownLiteral literal && TEMPORAL_TAGS.contains(literal.tag)) {
      // So that a literal takes all that a cast takes, such as 2026-01-01T10:00:00Z.
      return cast(
          SqlLiteral.createCharString(literal.getValue(), node.getParserPosition()),
          SqlTypeName.valueOf(literal.tag));
    }
    if (node instanceof SqlCharStringLiteral text) {
      // Without the character set of U&'..' or N'..', it can be compared with any other text.
      return SqlLiteral.createCharString(text.getValueAs(String.class), node.getParserPosition());
    }
    return node instanceof SqlCall call ? apply(call) : node;
  }

  private static SqlNode apply(SqlCall call) {
    if (call.getKind() == SqlKind.CAST
        && call.operandCount() == 2
        && call.operand(1) instanceof SqlDataTypeSpec spec) {
      SqlNode value = call.operand(0);
      if (value instanceof SqlLiteral literal && literal.getValue() instanceof Boolean) {
        // Calcite would look through the cast, and take TRUE for a number.
        value = SqlStdOperatorTable.IS_TRUE.createCall(value.getParserPosition(), value);
      }
      SqlCall standard = SqlStdOperatorTable.CAST.createCall(call.getParserPosition(), value, spec);
      return spec.getTypeNameSpec() instanceof SqlBasicTypeNameSpec type
          ? cast(standard, type)
          : standard;
    }
    if (call.getOperator().getName().equalsIgnoreCase("DATE") && call.operandCount() == 1) {
      return cast(call.operand(0), SqlTypeName.DATE);
    }
    if (call.getKind() == SqlKind.WITHIN_GROUP
        && call.operand(0).getKind() == SqlKind.PERCENTILE_CONT) {
      // Calcite gives the result its order key's type, which would make the median of 2 and 3 be 2.
      SqlNodeList order = call.operand(1);
      order.replaceAll(Rewrites::orderedAsDouble);
    }
    return call;
  }

  private static SqlNode orderedAsDouble(SqlNode key) {
    if (key.isA(DIRECTIONS)) {
      return ((SqlCall) key)
          .getOperator()
          .createCall(key.getParserPosition(), orderedAsDouble(((SqlCall) key).operand(0)));
    }
    return cast(key, SqlTypeName.DOUBLE);
  }

  /** Text has no length in our types, and a bare DECIMAL keeps a fraction. */
  private static SqlNode cast(SqlCall call, SqlBasicTypeNameSpec type) {
    SqlParserPos position = call.getParserPosition();
    String name = type.getTypeName().getSimple();
    if (name.equals("CHAR") || name.equals("VARCHAR")) {
      SqlNode text = cast(call.operand(0), SqlTypeName.VARCHAR);
      return type.getPrecision() < 0
          ? text
          : SqlLibraryOperators.LEFT.createCall(
              position,
              text,
              SqlLiteral.createExactNumeric(Integer.toString(type.getPrecision()), position));
    }
    if (name.equals("DECIMAL") && type.getPrecision() < 0) {
      SqlBasicTypeNameSpec withFraction =
          new SqlBasicTypeNameSpec(SqlTypeName.DECIMAL, DataType.MAX_PRECISION, 9, position);
      return SqlStdOperatorTable.CAST.createCall(
          position, call.operand(0), new SqlDataTypeSpec(withFraction, position));
    }
    if (name.equals("DECIMAL")
        && (type.getPrecision() > DataType.MAX_PRECISION
            || type.getScale() > type.getPrecision())) {
      throw Positions.error(
          ErrorCode.INVALID_STATEMENT,
          "A DECIMAL has at most 38 digits, its fraction among them,",
          position);
    }
    return call;
  }

  private static SqlNode cast(SqlNode value, SqlTypeName type) {
    SqlParserPos position = value.getParserPosition();
    return SqlStdOperatorTable.CAST.createCall(
        position, value, new SqlDataTypeSpec(new SqlBasicTypeNameSpec(type, position), position));
  }

  /**
   * Labels the query's unnamed columns by their text, and returns the labels that the user gave.
   */
  static Set<String> labelColumns(SqlNode query) {
    SqlSelect select = firstSelect(query);
    Set<String> given = new HashSet<>();
    for (int i = 0; select != null && i < select.getSelectList().size(); i++) {
      SqlNode item = select.getSelectList().get(i);
      if (item.getKind() == SqlKind.AS) {
        given.add(((SqlCall) item).operand(1).toString());
      } else if (!(item instanceof SqlIdentifier)) {
        SqlIdentifier label = new SqlIdentifier(textOf(item), item.getParserPosition());
        select
            .getSelectList()
            .set(i, SqlStdOperatorTable.AS.createCall(item.getParserPosition(), item, label));
      }
    }
    return given;
  }

  private static @Nullable SqlSelect firstSelect(SqlNode query) {
    if (query instanceof SqlWith with) {
      return firstSelect(with.body);
    }
    if (query instanceof SqlOrderBy || query.isA(SqlKind.SET_QUERY)) {
      return firstSelect(((SqlCall) query).operand(0));
    }
    return query instanceof SqlSelect select ? select : null;
  }

  private static String textOf(SqlNode item) {
    String text =
        item.toSqlString(
                config ->
                    config
                        .withDialect(PLAIN)
                        .withKeywordsLowerCase(true)
                        .withAlwaysUseParentheses(false)
                        .withQuoteAllIdentifiers(false)
                        .withClauseStartsLine(false))
            .getSql()
            .replaceAll("\\s+", " ");
    return text.length() <= MAX_LABEL
        ? text
        : text.substring(0, text.offsetByCodePoints(0, text.codePointCount(0, MAX_LABEL - 3)))
            + "...";
  }
}
