package io.rollcall.internal.sql.service;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.analyze.VariableLiterals;
import io.rollcall.internal.sql.text.Positions;
import io.rollcall.internal.sql.translate.RootScope;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * The plain numbers and strings in a statement's text, found without parsing it. A find is a guess
 * until {@link VariableLiterals} has met the same value at the same place in the syntax tree.
 */
final class WrittenLiterals {
  /** Stands for a literal in a template. Text that holds one itself has no literals. */
  static final char GAP = '\0';

  private static final int MAX_TEXT = 20_000;
  private static final int MAX_LITERALS = 256;
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<string>'[^']*+(?:''[^']*+){0,50}+')"
              + "|(?<number>(?:(?<=[=<>(,] ?)-)?\\d{1,18}+(?:\\.\\d{1,18}+)?+(?![\\w.]))"
              + "|[\\w$.]++|\"[^\"]*+\"|`[^`]*+`|--[^\\n]*+|/\\*(?s:.*?)(?:\\*/|\\z)");

  private final String sql;
  private final List<Found> found = new ArrayList<>();

  /** The value is a String or a BigDecimal. */
  private record Found(int start, int end, Object value) {
    DataType type() {
      if (!(value instanceof BigDecimal number)) {
        return DataType.VARCHAR;
      }
      if (number.scale() > 0) {
        return DataType.decimal(Math.max(number.precision(), number.scale()), number.scale());
      }
      return number.unscaledValue().bitLength() < Integer.SIZE ? DataType.INTEGER : DataType.BIGINT;
    }

    /** All that planning learns from it. A zero hides whether the parser has negated it. */
    String kind() {
      if (!(value instanceof BigDecimal number)) {
        return "";
      }
      return type()
          + (number.scale() > 0 ? "/" + (end - start) : "")
          + (number.signum() == 0 ? "=0" : "");
    }

    Expression literal() {
      DataType type = type();
      return Expressions.literal(
          type.kind().isInteger() ? ((BigDecimal) value).longValue() : value, type);
    }
  }

  WrittenLiterals(String sql) {
    this.sql = sql;
    Matcher token = TOKEN.matcher(sql.length() > MAX_TEXT || sql.indexOf(GAP) >= 0 ? "" : sql);
    while (found.size() < MAX_LITERALS && token.find()) {
      if (token.start("string") >= 0) {
        String text = sql.substring(token.start() + 1, token.end() - 1).replace("''", "'");
        found.add(new Found(token.start(), token.end(), text));
      } else if (token.start("number") >= 0) {
        found.add(new Found(token.start(), token.end(), new BigDecimal(token.group())));
      }
    }
  }

  /** The text with a gap for every literal. */
  String outline() {
    BitSet all = new BitSet();
    all.set(0, found.size());
    return template(all);
  }

  /** Equal for statements that differ only in the values, not the types, of these literals. */
  String template(BitSet variable) {
    StringBuilder template = new StringBuilder();
    int copied = 0;
    for (int index : variable.stream().toArray()) {
      Found literal = found.get(index);
      template.append(sql, copied, literal.start).append(GAP).append(literal.kind()).append(GAP);
      copied = literal.end;
    }
    return template.append(sql, copied, sql.length()).toString();
  }

  /** The values of these literals, by the parameters that stand for them. */
  Map<Integer, Expression> values(BitSet variable) {
    Map<Integer, Expression> values = new HashMap<>();
    variable.stream()
        .forEach(index -> values.put(RootScope.FIRST_LITERAL + index, found.get(index).literal()));
    return values;
  }

  VariableLiterals variablesOf(SqlNode query) {
    return new VariableLiterals(query, this::indexOf);
  }

  private int indexOf(SqlParserPos position, Object value) {
    int end =
        Positions.start(sql, new SqlParserPos(position.getEndLineNum(), position.getEndColumnNum()))
            + 1;
    return IntStream.range(0, found.size())
        .filter(index -> found.get(index).end == end && found.get(index).value.equals(value))
        .findFirst()
        .orElse(-1);
  }
}
