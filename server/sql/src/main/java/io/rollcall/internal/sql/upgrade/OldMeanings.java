package io.rollcall.internal.sql.upgrade;

import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.grammar.Calls;
import io.rollcall.internal.sql.grammar.IntervalWords;
import io.rollcall.internal.sql.grammar.LooseOperators;
import io.rollcall.internal.sql.grammar.SyntaxTrees;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlTimestampLiteral;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Spells each form whose meaning has changed so that it has its old one. Where that depends on a
 * type, it calls {@code legacy_type} or {@code legacy_text}, which see the type when they are
 * planned.
 */
final class OldMeanings {
  private static final String AS_DOUBLE = "CAST(# AS DOUBLE)";
  private static final String AS_MOMENT = "CAST(# AS TIMESTAMPTZ)";
  private static final Set<SqlKind> AROUND_AGGREGATE = Set.of(SqlKind.FILTER, SqlKind.OVER);
  private static final Pattern TIMESTAMP_TYPE =
      Pattern.compile("(?is)(?:TIMESTAMP|DATETIME)\\s*(\\(.*\\))?\\s*(?:WITHOUT\\s.*)?");

  private final TextEdits edits;
  private final Set<SqlNode> withinClause = new HashSet<>();

  OldMeanings(TextEdits edits) {
    this.edits = edits;
  }

  void restoreIn(SqlNode query) {
    List<SqlCall> calls = SyntaxTrees.allCallsIn(query).toList();
    boolean regrouped =
        calls.stream()
            .anyMatch(call -> isComma(call) && ((SqlJoin) call).getRight() instanceof SqlJoin);
    for (SqlCall call : calls) {
      if (regrouped && isComma(call)) {
        // A comma joined from left to right, like any join.
        edits.wrap(((SqlJoin) call).getJoinTypeNode(), " CROSS JOIN ");
      }
      aggregate(call);
      operator(call);
      function(call);
    }
    for (SqlCall call : calls) {
      call.getOperandList().forEach(this::value);
    }
  }

  private static boolean isComma(SqlCall call) {
    return call instanceof SqlJoin join && join.getJoinType() == JoinType.COMMA;
  }

  private void value(@Nullable SqlNode value) {
    if (value instanceof SqlNodeList list) {
      list.forEach(this::value);
    } else if (value instanceof SqlUnknownLiteral literal
        && literal.tag.matches("TIMESTAMP|DATETIME")) {
      edits.change(
          value, "moment", text -> text.replaceFirst("(?i)TIMESTAMP|DATETIME", "TIMESTAMPTZ"));
    } else if (value instanceof SqlNumericLiteral
        && edits.written(value).matches("(?i)[^a-z]*e[-+\\d)]+")) {
      edits.wrap(value, AS_DOUBLE);
    } else if (value instanceof SqlTimestampLiteral) {
      edits.wrap(value, AS_MOMENT);
    } else if (value instanceof SqlIdentifier name
        && name.isSimple()
        && edits.written(name).equalsIgnoreCase("localtimestamp")) {
      edits.wrap(value, "now()");
    } else if (value instanceof SqlIntervalLiteral literal
        && literal.getValue() instanceof SqlIntervalLiteral.IntervalValue interval
        && interval.getIntervalLiteral().matches("-?\\d*\\.\\d+")) {
      // The fraction of a unit was kept.
      edits.wrap(
          value,
          "(INTERVAL '%s %s' * %d)"
              .formatted(
                  interval.getIntervalLiteral(),
                  IntervalWords.lastUnit(interval.getIntervalQualifier()),
                  interval.getSign()));
    }
  }

  /** A call with its FILTER and its OVER is wrapped as a whole. */
  private void aggregate(SqlCall whole) {
    SqlCall call = whole;
    while (call.isA(AROUND_AGGREGATE) && call.operand(0) instanceof SqlCall inner) {
      withinClause.add(inner);
      call = inner;
    }
    if (!withinClause.contains(whole)
        && Calls.nameOf(call).matches("sum|avg")
        && call.operandCount() == 1) {
      edits.wrap(whole, "legacy_type(#)");
      edits.wrap(call.operand(0), "legacy_type(#)");
    }
  }

  private void operator(SqlCall call) {
    List<SqlNode> operands = call.getOperandList();
    switch (call.getKind()) {
      case LIKE, SIMILAR -> {
        if (operands.size() == 2
            && !(operands.get(1) instanceof SqlCharStringLiteral text
                && !text.getValueAs(String.class).contains("\\"))) {
          edits.append(operands.get(1), " ESCAPE ''");
        }
      }
      case SOME, ALL -> {
        if (operands.size() == 2
            && operands.get(1) instanceof SqlNodeList list
            && list.size() == 1) {
          edits.wrap(list.get(0), "#, #");
        }
      }
      case CAST, SAFE_CAST -> cast(operands.get(0), operands.get(1));
      case PLUS, MINUS -> dateArithmetic(call);
      case EXTRACT -> field(call, IntervalWords.lastUnit((SqlIntervalQualifier) operands.get(0)));
      default -> {
        if (call.getOperator().equals(LooseOperators.CONCAT)) {
          operands.forEach(operand -> asText(operand, "legacy_text(#, 'unless bytes')"));
        }
      }
    }
  }

  private void function(SqlCall call) {
    List<SqlNode> operands = call.getOperandList();
    if (operands.isEmpty()) {
      return;
    }
    SqlNode first = operands.get(0);
    SqlNode last = Util.last(operands);
    String name =
        call.getKind() == SqlKind.JDBC_FN
            ? Names.fold(call.getOperator().getName()).replaceAll("^\\{fn |}$", "")
            : Calls.nameOf(call);
    switch (name) {
      case "regexp_like" -> edits.wrap(last, operands.size() == 2 ? "#, 'r'" : "'r' || (#)");
      case "regexp_replace" -> edits.wrap(last, operands.size() == 3 ? "#, 'r'" : "'r' || (#)");
      case "regexp_substr" ->
          edits.change(
              call,
              name,
              unused ->
                  "regexp_extract(%s, '(' || (%s) || ')')"
                      .formatted(edits.changed(first), edits.changed(last)));
      case "substring", "substr" ->
          operands.stream()
              .skip(1)
              .filter(each -> !(each instanceof SqlNumericLiteral))
              .forEach(each -> edits.wrap(each, "CAST(# AS BIGINT)"));
      case "concat", "concat_ws" -> operands.forEach(each -> asText(each, "legacy_text(#)"));
      case "string_agg", "listagg", "group_concat" -> asText(first, "legacy_text(#)");
      case "sha256" ->
          edits.change(
              call,
              name,
              unused -> "encode(sha256((%s) || ''), 'hex')".formatted(edits.changed(first)));
      case "convert_tz", "localtimestamp" -> edits.wrap(call, AS_MOMENT);
      case "date" -> edits.wrap(first, AS_MOMENT);
      case "date_add", "date_sub" -> dateArithmetic(call);
      case "date_part" ->
          field(
              call,
              first instanceof SqlCharStringLiteral text ? text.getValueAs(String.class) : "");
      case "sqrt",
          "exp",
          "ln",
          "log",
          "log10",
          "power",
          "pow",
          "var_pop",
          "var_samp",
          "variance",
          "stddev",
          "stddev_pop",
          "stddev_samp" ->
          operands.forEach(each -> edits.wrap(each, AS_DOUBLE));
      case "floor", "ceil", "ceiling", "round", "trunc", "truncate", "sign" -> {
        if (!(last instanceof SqlIntervalQualifier)) {
          keepTypeOf(call, first);
        }
        if (name.equals("round") && operands.size() == 1) {
          edits.change(call, name, unused -> "round(" + edits.changed(first) + ", 0)");
        }
      }
      default -> {}
    }
  }

  private void cast(SqlNode value, SqlNode type) {
    String written = edits.written(type).toUpperCase(Locale.ROOT);
    Matcher timestamp = TIMESTAMP_TYPE.matcher(written);
    if (timestamp.matches()) {
      edits.wrap(type, "TIMESTAMPTZ" + Objects.requireNonNullElse(timestamp.group(1), ""));
    } else if (written.matches("DECIMAL|DEC|NUMERIC")) {
      edits.wrap(type, "DECIMAL(38, 9)");
    } else if (written.equals("DATE")) {
      // Text with an offset gave the day in UTC.
      edits.wrap(value, AS_MOMENT);
    } else if (written.matches("(?s)BYTEA|(VAR)?BINARY.*")) {
      edits.wrap(value, "legacy_text(#, 'bytes')");
    } else if (written.matches("(?s)TEXT|STRING|(VAR)?CHAR.*")) {
      asText(value, "legacy_text(#)");
      if (written.matches("CHAR|CHARACTER")) {
        edits.wrap(type, "VARCHAR");
      }
    }
  }

  private void asText(SqlNode value, String template) {
    if (!(value instanceof SqlCharStringLiteral)
        && !SqlUtil.isCallTo(value, LooseOperators.CONCAT)) {
      edits.wrap(value, template);
    }
  }

  private void field(SqlCall call, String unit) {
    SqlNode source = call.operand(1);
    String field = Names.fold(unit);
    if (field.equals("dow") && call.getKind() == SqlKind.EXTRACT) {
      edits.change(call, field, unused -> "dayofweek(" + edits.changed(source) + ")");
      return;
    }
    edits.wrap(
        call,
        field.equals("epoch")
            ? "CAST(# AS DECIMAL(19, 3))"
            : field.contains("second") ? "CAST(trunc(#) AS BIGINT)" : "CAST(# AS BIGINT)");
    if (field.matches("(day|hour)s?") && !(source instanceof SqlIdentifier)) {
      edits.wrap(source, "legacy_type(#)");
    }
  }

  /** A date plus whole days or months was a date. */
  private void dateArithmetic(SqlCall call) {
    for (int side = 0; call.operandCount() == 2 && side < 2; side++) {
      if (isWholeDays(call.operand(side)) && !Calls.nameOf(call.operand(1 - side)).equals("now")) {
        keepTypeOf(call, call.operand(1 - side));
      }
    }
  }

  private void keepTypeOf(SqlCall call, SqlNode operand) {
    edits.change(call, "type", text -> "legacy_type(" + text + ", " + edits.changed(operand) + ")");
  }

  private static boolean isWholeDays(SqlNode amount) {
    if (amount instanceof SqlIntervalLiteral literal
        && literal.getValue() instanceof SqlIntervalLiteral.IntervalValue value) {
      return isWholeDays(
          value.getIntervalLiteral(), IntervalWords.lastUnit(value.getIntervalQualifier()));
    }
    if (amount instanceof SqlCharStringLiteral text) {
      return text.getValueAs(String.class).matches(".*[a-zA-Z]")
          && isWholeDays(text.getValueAs(String.class), "SECOND");
    }
    return amount instanceof SqlCall call
        && switch (call.getKind()) {
          case INTERVAL ->
              IntervalWords.lastUnit(call.operand(1)).matches("DAY|WEEK|MONTH|QUARTER|YEAR");
          case CAST, MINUS_PREFIX -> isWholeDays(call.operand(0));
          case TIMES ->
              call.getOperandList().stream().anyMatch(OldMeanings::isWholeDays)
                  && call.getOperandList().stream()
                      .noneMatch(
                          each -> each instanceof SqlNumericLiteral number && !number.isInteger());
          default -> false;
        };
  }

  private static boolean isWholeDays(String text, String unit) {
    try {
      return Interval.parse(text, unit).millis() % Interval.DAY_MILLIS == 0;
    } catch (RollcallException noInterval) {
      return false;
    }
  }
}
