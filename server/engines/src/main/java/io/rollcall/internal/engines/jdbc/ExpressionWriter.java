package io.rollcall.internal.engines.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.internal.engines.jdbc.Term.Trust;
import io.rollcall.internal.executor.expression.ExpressionCompiler;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.wire.Expression;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes our expressions as a source's SQL. It writes only what cannot fail: a source evaluates in
 * its own order, so {@code x <> 0 AND 10 / x > 1} could fail there, and overflows in its own way.
 */
final class ExpressionWriter {
  static final Map<String, String> COMPARISONS =
      Map.of("eq", "=", "ne", "<>", "lt", "<", "le", "<=", "gt", ">", "ge", ">=");
  private static final Set<String> CONNECTIVES = Set.of("and", "or", "not");
  private static final Set<String> TIME_UNITS =
      Set.of("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND");

  // Well within what every source parses.
  private static final int MAX_DEPTH = 20;
  private static final int MAX_OPERANDS = 40;
  private static final int MAX_LENGTH = 200_000;
  private static final int SORTABLE_LENGTH = 1024;

  private final Dialect dialect;
  private final List<Term> input;

  ExpressionWriter(Dialect dialect, List<Term> input) {
    this.dialect = dialect;
    this.input = input;
  }

  static boolean isConstant(Expression expression) {
    return !Expressions.anyPart(expression, Expression::hasColumn);
  }

  /** A constant's value. Null also while planning, if it depends on a parameter. */
  static @Nullable Object valueOf(Expression constant) {
    NotExact.unless(isConstant(constant));
    if (Expressions.anyPart(constant, Expression::hasParameter)) {
      return null;
    }
    Object value;
    try {
      value = ExpressionCompiler.STANDARD.constant(constant);
    } catch (RollcallException onlyIfEvaluated) {
      throw new NotExact();
    }
    // Half a surrogate pair would be sent as a question mark.
    NotExact.unless(!(value instanceof String text) || UTF_8.newEncoder().canEncode(text));
    return value;
  }

  Term write(Expression expression) {
    return write(expression, 0);
  }

  private Term write(Expression expression, int depth) {
    if (expression.hasColumn()) {
      return input.get(expression.getColumn());
    }
    if (isConstant(expression)) {
      return constant(valueOf(expression), Expressions.typeOf(expression));
    }
    NotExact.unless(depth < MAX_DEPTH);
    Term term = call(expression, depth + 1);
    NotExact.unless(term.sql().text().length() <= MAX_LENGTH);
    return term;
  }

  private Term constant(@Nullable Object value, DataType type) {
    NotExact.unless(!type.isStructured());
    boolean lengthy =
        (value instanceof String text && text.length() > SORTABLE_LENGTH)
            || (value instanceof byte[] bytes && bytes.length > SORTABLE_LENGTH);
    Term term = Term.of(dialect.constant(value, type), type, lengthy ? Trust.COMPARE : Trust.SORT);
    return value instanceof Long number
        ? term.withDigits(BigDecimal.valueOf(number).precision())
        : term;
  }

  private Term call(Expression expression, int depth) {
    String function = expression.getCall().getFunction();
    List<Expression> arguments = expression.getCall().getArgumentsList();
    DataType type = Expressions.typeOf(expression);
    NotExact.unless(dialect.computes() || isPlain(function, arguments));
    Term first = write(arguments.get(0), depth);
    if (function.equals("is_null")) {
      return Term.exact(Sql.of("({} IS NULL)", first.sql()), type);
    }
    Sql left = first.trusted(Trust.COMPARE);
    return switch (function) {
      case "cast" -> cast(first, type);
      case "like", "starts_with", "ends_with" -> Term.exact(like(function, left, arguments), type);
      case "floor_time" -> {
        String unit = String.valueOf(valueOf(arguments.get(1)));
        NotExact.unless(TIME_UNITS.contains(unit) && arguments.size() == 2);
        yield Term.exact(dialect.floorTime(left, unit), type);
      }
      case "divide", "modulo" -> divide(function, first, arguments.get(1), type);
      default -> {
        List<Term> terms = new ArrayList<>(List.of(first));
        arguments.stream().skip(1).forEach(each -> terms.add(write(each, depth)));
        yield combine(function, terms, type);
      }
    };
  }

  /** What every SQL database has. Not all of them take a condition for a value. */
  private static boolean isPlain(String function, List<Expression> arguments) {
    boolean ofNumbers = Expressions.typeOf(arguments.get(0)).kind().isNumeric();
    return switch (function) {
      case "is_null" -> arguments.get(0).hasColumn();
      case "cast" -> ofNumbers;
      case "in" -> ofNumbers && arguments.size() <= 1000;
      default -> CONNECTIVES.contains(function) || (ofNumbers && COMPARISONS.containsKey(function));
    };
  }

  private Term combine(String function, List<Term> terms, DataType type) {
    List<Sql> operands = terms.stream().map(term -> term.trusted(Trust.COMPARE)).toList();
    NotExact.unless(function.equals("in") || operands.size() <= MAX_OPERANDS);
    NotExact.unless(dialect.combines(terms.stream().map(Term::type).toList()));
    if (COMPARISONS.containsKey(function)) {
      return Term.exact(infix(COMPARISONS.get(function), operands), type);
    }
    return switch (function) {
      case "and" -> Term.exact(infix("AND", operands), type);
      case "or" -> Term.exact(infix("OR", operands), type);
      case "not" -> Term.exact(Sql.of("(NOT {})", operands.get(0)), type);
      case "is_not_distinct" ->
          Term.exact(dialect.isNotDistinct(operands.get(0), operands.get(1)), type);
      case "in" ->
          Term.exact(
              Sql.of(
                  "({} IN ({}))",
                  operands.get(0),
                  Sql.join(", ", operands.subList(1, operands.size()))),
              type);
      case "coalesce" ->
          terms.size() == 1
              ? terms.get(0)
              : choice(Sql.of("COALESCE({})", Sql.join(", ", operands)), terms, type);
      case "case" -> choice(caseWhen(operands), terms, type);
      case "add" -> arithmetic("+", terms.get(0), terms.get(1), type);
      case "subtract" -> arithmetic("-", terms.get(0), terms.get(1), type);
      case "multiply" -> arithmetic("*", terms.get(0), terms.get(1), type);
      default -> throw new NotExact();
    };
  }

  private static Sql infix(String operator, List<Sql> operands) {
    return Sql.of("({})", Sql.join(" " + operator + " ", operands));
  }

  private static Sql caseWhen(List<Sql> operands) {
    List<Sql> branches = new ArrayList<>();
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      branches.add(Sql.of("WHEN {} THEN {}", operands.get(i), operands.get(i + 1)));
    }
    NotExact.unless(!branches.isEmpty());
    return Sql.of(
        "(CASE {} ELSE {} END)", Sql.join(" ", branches), operands.get(operands.size() - 1));
  }

  private static Term choice(Sql sql, List<Term> parts, DataType type) {
    return Term.of(sql, type, Collections.min(parts.stream().map(Term::trust).toList()));
  }

  private Sql like(String function, Sql text, List<Expression> arguments) {
    List<String> words = new ArrayList<>();
    for (Expression argument : arguments.subList(1, arguments.size())) {
      Object value = valueOf(argument);
      NotExact.unless(value != null || Expressions.anyPart(argument, Expression::hasParameter));
      words.add(value == null ? "" : (String) value);
    }
    return dialect.like(
        text,
        switch (function) {
          case "starts_with" -> TextPattern.startingWith(words.get(0));
          case "ends_with" -> TextPattern.endingWith(words.get(0));
          default -> TextPattern.ofLike(words.get(0), words.get(1));
        });
  }

  private Term cast(Term value, DataType type) {
    DataType from = value.type();
    if (from.kind() == Kind.TIMESTAMP && type.kind() == Kind.TIMESTAMP) {
      // Only in UTC is this a cast, and there a moment and its digits are held alike.
      return new Term(value.sql(), type, value.trust(), value.digits(), value.stored());
    }
    if (isExact(from) && isExact(type)) {
      boolean widens =
          fits(value.digits(), type)
              || (from.kind().isInteger()
                  && type.kind().isInteger()
                  && from.integerDigits() <= type.integerDigits());
      NotExact.unless(widens && from.scale() <= type.scale());
      // Refuses a type that the source lacks.
      dialect.constant(null, type);
      return new Term(
          dialect.widen(value.sql(), type), type, value.trust(), value.digits(), value.stored());
    }
    NotExact.unless(
        (from.kind().isNumeric() && type.kind() == Kind.DOUBLE)
            || (from.kind() == Kind.DATE && type.kind() == Kind.TIMESTAMP)
            || (from.kind() == Kind.TIMESTAMP && type.kind() == Kind.DATE));
    NotExact.unless(dialect.combines(List.of(from, type)));
    return Term.exact(dialect.cast(value.sql(), type), type);
  }

  /** Only where the operands are too small to overflow, and no digit is rounded away. */
  private Term arithmetic(String operator, Term left, Term right, DataType type) {
    boolean product = operator.equals("*");
    int digits =
        product ? left.digits() + right.digits() : Math.max(left.digits(), right.digits()) + 1;
    int scale =
        product
            ? left.type().scale() + right.type().scale()
            : Math.max(left.type().scale(), right.type().scale());
    NotExact.unless(isExact(type) && fits(digits, type) && scale <= type.scale());
    // Refuses a result with more places than the source keeps.
    dialect.constant(null, type);
    Sql result = infix(operator, List.of(operand(left), operand(right)));
    return Term.exact(dialect.widen(result, type), type).withDigits(digits);
  }

  /** Only integers, by a known constant. The least integer divided by -1 overflows. */
  private Term divide(String function, Term left, Expression right, DataType type) {
    NotExact.unless(type.kind().isInteger());
    Object divisor = valueOf(right);
    NotExact.unless(divisor instanceof Long by && by > 0);
    Term by = constant(divisor, type);
    return function.equals("divide")
        ? Term.exact(dialect.divide(operand(left), by.sql()), type).withDigits(left.digits())
        : Term.exact(infix("%", List.of(operand(left), by.sql())), type).withDigits(by.digits());
  }

  /** The column beneath may be narrower than the term, or unsigned. */
  private Sql operand(Term term) {
    return dialect.cast(term.sql(), term.type());
  }

  private static boolean isExact(DataType type) {
    return type.kind().isInteger() || type.kind() == Kind.DECIMAL;
  }

  private static boolean fits(int digits, DataType type) {
    return type.kind().isInteger() ? digits < type.integerDigits() : digits <= type.integerDigits();
  }
}
