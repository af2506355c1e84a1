package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.sql.translate.DeclaredAggregate;
import java.util.List;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;

/** The aggregates, and the functions on numbers that Calcite computes. */
final class ValueOperators {
  /** These hide the standard ones of their names. */
  static final List<SqlOperator> OWN = List.copyOf(DeclaredAggregate.ALL);

  static final List<SqlOperator> BORROWED = List.of(SqlLibraryOperators.RANDOM);

  private ValueOperators() {}
}
