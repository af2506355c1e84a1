package io.rollcall.internal.sql.service;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.analyze.VariableLiterals;
import io.rollcall.internal.sql.text.Lexeme;
import io.rollcall.internal.sql.text.Lexer;
import io.rollcall.internal.sql.text.Positions;
import io.rollcall.internal.sql.translate.RootScope;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
  private static final Pattern PLAIN_NUMBER = Pattern.compile("\\d{1,18}(\\.\\d{1,18})?");
  private static final Set<String> BEFORE_SIGN =
      Set.of("=", "<", ">", "<=", ">=", "<>", "!=", "(", ",");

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
    Lexer lexer = new Lexer(sql.length() > MAX_TEXT || sql.indexOf(GAP) >= 0 ? "" : sql);
    Lexeme previous = lexer.nextSignificant();
    boolean signed = false;
    while (found.size() < MAX_LITERALS && previous.kind() != Lexeme.Kind.END) {
      Lexeme next = lexer.nextSignificant();
      if (next.kind() == Lexeme.Kind.STRING) {
        found.add(new Found(next.start(), next.end(), next.value()));
      } else if (next.kind() == Lexeme.Kind.NUMBER && PLAIN_NUMBER.matcher(next.text()).matches()) {
        int start = signed && previous.end() == next.start() ? previous.start() : next.start();
        found.add(new Found(start, next.end(), new BigDecimal(sql.substring(start, next.end()))));
      }
      signed = next.is("-") && BEFORE_SIGN.contains(previous.text());
      previous = next;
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
