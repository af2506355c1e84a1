package io.rollcall.internal.engines.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.wire.AggregateCall;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a query selects, and how each of our columns is read from that. */
final class SelectList {
  private final Dialect dialect;
  private final List<Sql> items = new ArrayList<>();
  private final List<Query.Cell> cells = new ArrayList<>();

  SelectList(Dialect dialect) {
    this.dialect = dialect;
  }

  /** Rows are counted even where no column is needed. */
  Sql sql() {
    return items.isEmpty() ? Sql.text("1") : Sql.join(", ", items);
  }

  List<Query.Cell> cells() {
    return cells;
  }

  /** Returns the term's position, from 1. */
  int add(Term term) {
    int position = select(dialect.output(term.sql(), term.type()));
    cells.add(new Query.Cell(nameOf(term), term.type(), dialect.reader(term, position)));
    return position;
  }

  /** Adds the state columns of a partial aggregate, as the executor's merge takes them. */
  void addState(AggregateCall call, List<Term> input) {
    String function = call.getFunction();
    NotExact.unless(!call.getDistinct() && !call.getMerge() && call.getInputsCount() <= 1);
    NotExact.unless(dialect.computes() || (function.equals("count") && call.getInputsCount() == 0));
    Term argument =
        call.getInputsCount() == 0
            ? Term.exact(Sql.text(call.hasFilter() ? "1" : "*"), DataType.INTEGER)
            : input.get(call.getInputs(0));
    Sql value = argument.trusted(function.equals("count") ? Term.Trust.READ : Term.Trust.COMPARE);
    if (call.hasFilter()) {
      Sql condition = input.get(call.getFilter()).trusted(Term.Trust.COMPARE);
      value = Sql.of("(CASE WHEN {} THEN {} END)", condition, value);
    }
    DataType type = argument.type();
    switch (function) {
      case "count" -> addCount(value);
      case "sum", "avg" -> {
        addCount(value);
        if (type.kind().isFloating()) {
          addFloatingSum(nameOf(argument), value);
        } else {
          addExactSum(nameOf(argument), value, type);
        }
      }
      case "min", "max" -> {
        // PostgreSQL has neither for these types.
        NotExact.unless(type.kind() != Kind.BOOLEAN && type.kind() != Kind.VARBINARY);
        Sql extreme = Sql.of(function.toUpperCase(Locale.ROOT) + "({})", value);
        add(Term.exact(extreme, type).storedAs(argument.stored()));
      }
      default -> throw new NotExact();
    }
  }

  private void addCount(Sql value) {
    add(Term.exact(Sql.of("COUNT({})", value), DataType.BIGINT));
  }

  /** Follows the count of its values. */
  private void addFloatingSum(String name, Sql value) {
    int position = select(dialect.floatingSum(value));
    cells.add(
        new Query.Cell(
            name,
            DataType.DOUBLE,
            row ->
                requireNonNullElse(
                    row.getObject(position), row.getLong(position - 1) == 0 ? 0.0 : Double.NaN)));
  }

  /** The executor keeps a decimal total as its low 64 bits and what it carries beyond them. */
  private void addExactSum(String name, Sql value, DataType type) {
    List<Integer> parts = dialect.exactSum(value, type).stream().map(this::select).toList();
    DataType wide = DataType.decimal(DataType.MAX_PRECISION, 0);
    if (type.kind() != Kind.DECIMAL) {
      cells.add(new Query.Cell(name, wide, row -> total(row, parts, name, type)));
      return;
    }
    cells.add(new Query.Cell(name, wide, row -> total(row, parts, name, type).longValue()));
    cells.add(
        new Query.Cell(
            name,
            wide,
            row -> {
              BigInteger total = total(row, parts, name, type);
              return total.subtract(BigInteger.valueOf(total.longValue())).shiftRight(Long.SIZE);
            }));
  }

  /** Unscaled. */
  private static BigInteger total(ResultSet row, List<Integer> parts, String name, DataType type)
      throws SQLException {
    BigInteger total = BigInteger.ZERO;
    for (int i = 0; i < parts.size(); i++) {
      Object part = requireNonNullElse(row.getObject(parts.get(i)), 0L);
      try {
        BigInteger unscaled = Cells.number(part).movePointRight(type.scale()).toBigIntegerExact();
        total = total.add(unscaled.shiftLeft(i * Integer.SIZE));
      } catch (ArithmeticException | IllegalArgumentException e) {
        throw Cells.misfit("the sum of " + name, part, type);
      }
    }
    return total;
  }

  private int select(Sql item) {
    items.add(item);
    return items.size();
  }

  private static String nameOf(Term term) {
    return term.stored() == null ? "a computed column" : "column " + term.stored().column().name();
  }
}
