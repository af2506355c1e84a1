package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.executor.expression.NumberTypes;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.sql.grammar.IntervalWords;
import io.rollcall.internal.sql.grammar.TypeWords;
import io.rollcall.internal.sql.text.Positions;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlCollectionTypeNameSpec;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Gives literals and casts our types. A typed literal is a cast, and so takes all that one takes.
 */
final class TypeRewrites {
  private TypeRewrites() {}

  /** The node itself, or what stands for it. */
  static SqlNode apply(SqlNode node) {
    SqlParserPos position = node.getParserPosition();
    if (node instanceof SqlUnknownLiteral literal) {
      String name = literal.tag.matches("TIMESTAMP WITH .*") ? "TIMESTAMPTZ" : literal.tag;
      return KnownType.cast(
          SqlLiteral.createCharString(literal.getValue(), position),
          typeNamed(name, List.of(), position));
    }
    if (node instanceof SqlIntervalLiteral literal) {
      return interval(IntervalWords.valueOf(literal), position);
    }
    if (node instanceof SqlNumericLiteral number && !number.isExact()) {
      return withExponent(number);
    }
    if (node instanceof SqlCharStringLiteral text) {
      // Without the character set of U&'..', it can be compared with any other text.
      return SqlLiteral.createCharString(text.getValueAs(String.class), position);
    }
    if (!(node instanceof SqlCall call) || KnownType.targetOf(call) != null) {
      return node;
    }
    return call.isA(Set.of(SqlKind.CAST, SqlKind.SAFE_CAST))
            && call.operandCount() == 2
            && call.operand(1) instanceof SqlDataTypeSpec spec
        ? cast(call, spec.getTypeNameSpec())
        : TimeRewrites.apply(call);
  }

  /** As in PostgreSQL, 1e9 is a DECIMAL. One that would leave no room to compute stays a DOUBLE. */
  private static SqlNode withExponent(SqlNumericLiteral number) {
    String digits = number.getValueAs(BigDecimal.class).toString();
    DataType type = TimeArithmetic.digitsOf(digits);
    return type == null || Math.max(type.integerDigits(), type.scale()) > NumberTypes.WHOLE_DIGITS
        ? number
        : KnownType.cast(SqlLiteral.createCharString(digits, number.getParserPosition()), type);
  }

  static SqlNode interval(Interval value, SqlParserPos position) {
    return KnownType.cast(
        SqlLiteral.createCharString(value.toString(), position), DataType.INTERVAL);
  }

  private static SqlNode cast(SqlCall call, SqlTypeNameSpec written) {
    SqlParserPos position = call.getParserPosition();
    SqlNode value = call.operand(0);
    if (value instanceof SqlLiteral literal && literal.getValue() instanceof Boolean) {
      // Calcite would look through the cast, and take TRUE for a number.
      value = SqlStdOperatorTable.IS_TRUE.createCall(value.getParserPosition(), value);
    }
    DataType type = typeOf(written);
    SqlTypeNameSpec element =
        written instanceof SqlCollectionTypeNameSpec array ? array.getElementTypeName() : written;
    List<Integer> sizes = sizesOf(written);
    boolean keepsDigits =
        (type.isArray() ? type.elementType() : type).kind() == Kind.DECIMAL
            && sizesOf(element).isEmpty();
    SqlOperator operator =
        call.getKind() == SqlKind.CAST ? SqlStdOperatorTable.CAST : SqlLibraryOperators.TRY_CAST;
    SqlNode cast =
        operator.createCall(
            position, value, KnownType.spec(type, keepsDigits, written.getParserPos()));
    if (sizes.isEmpty() && written.getTypeName().toString().equals("CHAR")) {
      throw Positions.error(
          ErrorCode.UNSUPPORTED,
          "Databases disagree on whether a cast to a bare CHAR cuts to one character, so write VARCHAR or CHAR(1)",
          position);
    }
    if (sizes.isEmpty() || !(type.isText() || type.kind().isTemporal())) {
      return cast;
    }
    // Our text has no length, and our times always hold milliseconds.
    return type.isText()
        ? Rewrites.function(
            "left",
            position,
            List.of(cast, SqlLiteral.createExactNumeric(sizes.get(0).toString(), position)))
        : TimeRewrites.withDigits(cast, sizes.get(0));
  }

  private static DataType typeOf(SqlTypeNameSpec written) {
    if (written instanceof SqlCollectionTypeNameSpec array
        && array.getTypeName().toString().equals("ARRAY")) {
      return DataType.arrayOf(typeOf(array.getElementTypeName()));
    }
    List<String> names = written.getTypeName().names;
    String name =
        names.size() == 2 && names.get(0).equalsIgnoreCase("pg_catalog")
            ? names.get(1)
            : String.join(".", names);
    List<Integer> sizes = sizesOf(written);
    SqlParserPos position = written.getParserPos();
    if (name.equals("DECIMAL")
        && sizes.stream().anyMatch(size -> size > Math.min(sizes.get(0), DataType.MAX_PRECISION))) {
      throw Positions.error(
          ErrorCode.UNSUPPORTED,
          "A DECIMAL has at most 38 digits, its fraction among them,",
          position);
    }
    DataType type = typeNamed(name, sizes, position);
    return type.kind() == Kind.DECIMAL && sizes.isEmpty() ? NumberTypes.ANY_DECIMAL : type;
  }

  private static List<Integer> sizesOf(SqlTypeNameSpec written) {
    return written instanceof SqlBasicTypeNameSpec basic && basic.getPrecision() >= 0
        ? IntStream.of(basic.getPrecision(), basic.getScale())
            .filter(size -> size != RelDataType.SCALE_NOT_SPECIFIED)
            .boxed()
            .toList()
        : List.of();
  }

  private static DataType typeNamed(String name, List<Integer> sizes, SqlParserPos position) {
    DataType type = TypeWords.find(name, sizes);
    if (type == null) {
      throw Positions.error(
          ErrorCode.UNSUPPORTED,
          "Rollcall has no type " + name.replace("_TZ", " WITH TIME ZONE"),
          position);
    }
    return type;
  }
}
