package io.rollcall.internal.sql.analyze;

import java.util.List;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlAbstractTimeFunction;
import org.apache.calcite.sql.type.SqlTypeName;

/** The one clock without parentheses that Calcite gives another type: it is a moment. */
final class TimeOperators {
  static final List<SqlOperator> ALL =
      List.of(
          new SqlAbstractTimeFunction(
              "CURRENT_TIMESTAMP", SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE) {});

  private TimeOperators() {}
}
