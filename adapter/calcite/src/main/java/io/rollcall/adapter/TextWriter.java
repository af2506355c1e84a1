package io.rollcall.adapter;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.fun.SqlTrimFunction;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Text as Calcite has it: counted and ordered by UTF-16 unit, where the server goes by code point.
 */
final class TextWriter {
  /** Only these characters come after the surrogates as units, and before them as code points. */
  private static final String HIGH = "[\\x{E000}-\\x{FFFF}]";

  private static final String LAST = Character.toString(Character.MAX_CODE_POINT);

  /** What {@code _} stands for, which in some versions of Calcite is no line end. */
  private static final String ANY_ONE =
      new SqlFunctions.LikeFunction().like("\n", "_")
          ? "[\\s\\S]"
          : "[^\\n\\r\\x{85}\\x{2028}\\x{2029}]";

  /** The letters of which Java makes several capitals, as SS of ß. The server makes one of each. */
  private static final List<String> EXPANDING = List.of("ß", "ﬀ", "ﬁ", "ﬂ", "ﬃ", "ﬄ", "ﬅ", "ﬆ");

  private final ExpressionWriter writer;

  TextWriter(ExpressionWriter writer) {
    this.writer = writer;
  }

  /**
   * A further key, so that the server finds the least and the greatest only where both orders
   * agree.
   */
  static String ifOutOfOrder(String sql) {
    return "CASE WHEN regexp_like(%1$s, '%2$s') THEN %1$s END".formatted(sql, HIGH);
  }

  /** Puts the last code point before each high character, and keeps that one below them. */
  static String inUnitOrder(String sql) {
    return "regexp_replace(replace(%s, '%s', '%2$s '), '(%s)', '%2$s\\1', 'g')"
        .formatted(sql, LAST, HIGH);
  }

  /** With two stand-ins for each character of two units. */
  private static String inUnits(String sql) {
    return "regexp_replace(" + sql + ", '[\\x{10000}-\\x{10FFFF}]', '\uFFFD\uFFFD', 'g')";
  }

  private static boolean isBelow(RexNode node, int limit) {
    return NotAlike.attempt(() -> Literals.textOf(node))
        .filter(text -> text.chars().allMatch(unit -> unit < limit))
        .isPresent();
  }

  String comparison(SqlKind kind, RexNode left, RexNode right) {
    String b = writer.write(right);
    if (kind == SqlKind.EQUALS || kind == SqlKind.NOT_EQUALS) {
      return "("
          + (isBelow(right, 128) ? againstAscii(left, Literals.textOf(right)) : writer.write(left))
          + " "
          + kind.sql
          + " "
          + b
          + ")";
    }
    return isBelow(right, Character.MIN_SURROGATE)
        ? "(" + writer.write(left) + " " + kind.sql + " " + b + ")"
        : "(" + inUnitOrder(writer.write(left)) + " " + kind.sql + " " + inUnitOrder(b) + ")";
  }

  /** Not Calcite's value, but one that equals the given text whenever that does. */
  private String againstAscii(RexNode node, String other) {
    if (!(node instanceof RexCall call) || ExpressionWriter.isConstant(node)) {
      return writer.write(node);
    } else if (call.getOperator().equals(SqlStdOperatorTable.LOWER)) {
      return lower(call);
    } else if (call.getOperator().equals(SqlStdOperatorTable.UPPER)) {
      String text = writer.operand(call, 0);
      for (String letter : EXPANDING) {
        String capitals = letter.toUpperCase(Locale.ROOT);
        text =
            other.contains(capitals)
                ? "replace(%s, '%s', '%s')".formatted(text, letter, capitals)
                : text;
      }
      return "upper(" + text + ")";
    } else if (call.getOperator().equals(SqlStdOperatorTable.SUBSTRING)) {
      List<Integer> bounds = boundsOf(call);
      return "substring(%s, %s)"
          .formatted(
              inUnits(writer.operand(call, 0)),
              bounds.stream().map(String::valueOf).collect(joining(", ")));
    }
    return writer.write(node);
  }

  /** Calcite's but for a final sigma, which no ASCII text tells from another. */
  private String lower(RexCall call) {
    return "lower(replace(" + writer.operand(call, 0) + ", '\u0130', 'i\u0307'))";
  }

  /** A substring's start and, if it has one, its length. */
  static List<Integer> boundsOf(RexCall substring) {
    List<BigDecimal> bounds = substring.operands.stream().skip(1).map(Literals::numberOf).toList();
    NotAlike.unless(bounds.stream().allMatch(bound -> bound.signum() > 0 && bound.precision() < 9));
    return bounds.stream().map(BigDecimal::intValue).toList();
  }

  String call(RexCall call) {
    SqlOperator operator = call.getOperator();
    if (operator.equals(SqlStdOperatorTable.LIKE)) {
      return like(call);
    } else if (operator.equals(SqlStdOperatorTable.CONCAT)) {
      NotAlike.unless(SqlTypeUtil.isCharacter(call.operands.get(1).getType()));
      return "(" + writer.operand(call, 0) + " || " + writer.operand(call, 1) + ")";
    } else if (call.isA(SqlKind.CHAR_LENGTH)) {
      return "char_length(" + inUnits(writer.operand(call, 0)) + ")";
    } else if (operator.equals(SqlStdOperatorTable.POSITION) && call.operands.size() == 2) {
      NotAlike.unless(isBelow(call.operands.get(0), Character.MIN_SURROGATE));
      return "position("
          + writer.operand(call, 0)
          + " IN "
          + inUnits(writer.operand(call, 1))
          + ")";
    } else if (operator.equals(SqlStdOperatorTable.REPLACE)) {
      NotAlike.unless(!Literals.textOf(call.operands.get(1)).isEmpty());
      return call.operands.stream().map(writer::write).collect(joining(", ", "replace(", ")"));
    }
    NotAlike.unless(
        operator.equals(SqlStdOperatorTable.TRIM)
            && Literals.textOf(call.operands.get(1)).length() == 1);
    SqlTrimFunction.Flag side =
        ((RexLiteral) call.operands.get(0)).getValueAs(SqlTrimFunction.Flag.class);
    return "trim("
        + side
        + " "
        + writer.operand(call, 1)
        + " FROM "
        + writer.operand(call, 2)
        + ")";
  }

  private String like(RexCall call) {
    String pattern = Literals.textOf(call.operands.get(1));
    String escape = call.operands.size() > 2 ? Literals.textOf(call.operands.get(2)) : "";
    String text =
        call.operands.get(0) instanceof RexCall inner
                && inner.getOperator().equals(SqlStdOperatorTable.LOWER)
                && isBelow(call.operands.get(1), 128)
            ? lower(inner)
            : writer.operand(call, 0);
    if (call.operands.size() == 2 && !pattern.contains("_") && !pattern.contains("\\")) {
      return "(" + text + " LIKE " + Literals.text(pattern) + ")";
    }
    NotAlike.unless(call.operands.size() == 2 || escape.length() == 1);
    StringBuilder regex = new StringBuilder("\\A");
    boolean escaped = false;
    for (String symbol : pattern.codePoints().mapToObj(Character::toString).toList()) {
      if (!escaped && symbol.equals(escape)) {
        escaped = true;
        continue;
      }
      // Calcite refuses an escape before anything else.
      NotAlike.unless(!escaped || ("_%" + escape).contains(symbol));
      regex.append(
          !escaped && symbol.equals("%")
              ? "[\\s\\S]*"
              : !escaped && symbol.equals("_")
                  ? ANY_ONE
                  : symbol.replaceAll("[\\p{Punct}&&[^_]]", "\\\\$0"));
      escaped = false;
    }
    NotAlike.unless(!escaped);
    return "regexp_like(" + text + ", " + Literals.text(regex + "\\z") + ")";
  }
}
