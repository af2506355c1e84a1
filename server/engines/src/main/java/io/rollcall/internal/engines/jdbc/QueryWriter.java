package io.rollcall.internal.engines.jdbc;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.wire.Aggregate;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.Scan;
import io.rollcall.internal.protocol.wire.Sort;
import io.rollcall.internal.protocol.wire.SortKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a fragment as one SELECT: filters and projections, then at most one reducing step. */
final class QueryWriter {
  private static final int MAX_PARAMETERS = 20_000;
  private static final int MAX_LENGTH = 500_000;
  private static final int MAX_CLAUSE_ITEMS = 400;

  private final Dialect dialect;
  private final String reference;
  private final List<Sql> conditions = new ArrayList<>();
  private final SelectList select;
  private List<Term> terms;
  private Sql ending = Sql.text("");
  private long maxRows;

  QueryWriter(Dialect dialect, SourceTable table, Scan scan) {
    this(dialect, table.reference(), scanned(dialect, table, scan));
  }

  /** The terms call the table {@code t}. */
  QueryWriter(Dialect dialect, String reference, List<Term> scanned) {
    this.dialect = dialect;
    this.reference = reference;
    select = new SelectList(dialect);
    terms = scanned;
  }

  private static List<Term> scanned(Dialect dialect, SourceTable table, Scan scan) {
    Map<String, SourceColumn> columns = new HashMap<>();
    table.columns().forEach(column -> columns.put(column.name(), column));
    return scan.getColumnsList().stream()
        .map(column -> table.term(requireNonNull(columns.get(column.getName())), dialect))
        .toList();
  }

  Query write(List<Operator> operators) {
    boolean ended = false;
    boolean aggregated = false;
    for (Operator operator : operators) {
      NotExact.unless(!ended);
      ended = !operator.hasFilter() && !operator.hasProject();
      aggregated = operator.hasAggregate();
      switch (operator.getKindCase()) {
        case FILTER -> filter(operator.getFilter().getCondition());
        case PROJECT -> project(operator.getProject().getExpressionsList());
        case AGGREGATE -> aggregate(operator.getAggregate());
        case SORT -> sort(operator.getSort());
        case LIMIT -> {
          NotExact.unless(!operator.getLimit().hasOffset());
          limit(operator.getLimit().getCount());
        }
        case LEADERS, UNNEST, KIND_NOT_SET -> throw new NotExact();
      }
    }
    if (!aggregated) {
      terms.forEach(select::add);
    }
    Sql sql =
        Sql.of(
            "SELECT {} FROM {} t{}{}",
            select.sql(),
            Sql.text(reference),
            conditions.isEmpty()
                ? Sql.text("")
                : Sql.of(" WHERE {}", Sql.join(" AND ", conditions)),
            ending);
    NotExact.unless(
        operators.isEmpty()
            || (sql.values().size() <= MAX_PARAMETERS
                && sql.text().length() - reference.length() <= MAX_LENGTH
                && conditions.size() <= MAX_CLAUSE_ITEMS
                && select.cells().size() <= MAX_CLAUSE_ITEMS));
    return new Query(
        sql,
        select.cells(),
        maxRows,
        operators.stream().anyMatch(each -> each.hasAggregate() || each.hasSort()));
  }

  private void filter(Expression condition) {
    ExpressionWriter writer = new ExpressionWriter(dialect, terms);
    for (Expression conjunct : Expressions.conjuncts(condition)) {
      Sql exact = writer.write(conjunct).trusted(Term.Trust.COMPARE);
      conditions.addAll(IndexHints.of(conjunct, terms, dialect));
      conditions.add(exact);
    }
  }

  private void project(List<Expression> expressions) {
    NotExact.unless(dialect.computes() || expressions.stream().allMatch(Expression::hasColumn));
    terms = expressions.stream().map(new ExpressionWriter(dialect, terms)::write).toList();
  }

  private void aggregate(Aggregate aggregate) {
    NotExact.unless(
        aggregate.getPartial() && (dialect.computes() || aggregate.getKeysCount() == 0));
    List<String> positions = new ArrayList<>();
    for (int key : aggregate.getKeysList()) {
      terms.get(key).trusted(Term.Trust.SORT);
      positions.add(Integer.toString(select.add(terms.get(key))));
    }
    aggregate.getCallsList().forEach(call -> select.addState(call, terms));
    NotExact.unless(!select.cells().isEmpty());
    // By position, since PostgreSQL cannot tell that two parameters are the same.
    // A partial aggregate gives no row for no input.
    ending =
        Sql.text(
            positions.isEmpty()
                ? " HAVING COUNT(*) > 0"
                : " GROUP BY " + String.join(", ", positions));
  }

  private void sort(Sort sort) {
    NotExact.unless(dialect.computes() && sort.hasLimit());
    List<Sql> keys = new ArrayList<>();
    for (SortKey key : sort.getKeysList()) {
      keys.add(
          dialect.sortKey(terms.get(key.getColumn()), key, keys.size() == sort.getKeysCount() - 1));
    }
    ending = Sql.of(" ORDER BY {}", Sql.join(", ", keys));
    limit(sort.getLimit());
  }

  private void limit(Expression count) {
    Object value = ExpressionWriter.valueOf(count);
    long rows = value instanceof Long known ? known : -1;
    if (Expressions.anyPart(count, Expression::hasParameter)) {
      rows = 1;
    }
    NotExact.unless(rows >= 0);
    if (dialect.computes()) {
      ending = Sql.of("{} LIMIT {}", ending, Sql.parameter(rows));
    } else {
      NotExact.unless(rows > 0 && rows <= Integer.MAX_VALUE);
      maxRows = rows;
    }
  }
}
