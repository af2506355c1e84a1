package io.rollcall.internal.sql.create;

import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.plan.Plan;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** Plans and runs the queries within one statement. The values are its parameters' literals. */
interface Queries {
  /** The plan holds for all values of the same types. */
  Plan plan(SqlNode query, List<Expression> values);

  SourceRows rows(Plan plan, List<Expression> values);

  /** The tables that the plans so far read, also through views, as they were resolved. */
  List<TableDescriptor> tablesRead();
}
