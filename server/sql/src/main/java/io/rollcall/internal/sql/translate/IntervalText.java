package io.rollcall.internal.sql.translate;

import io.rollcall.internal.protocol.wire.Expression;
import org.apache.calcite.rel.type.RelDataType;

/** The planner still asks this for an interval's text, which is now how it is held. */
public final class IntervalText {
  private IntervalText() {}

  public static Expression of(Expression interval, RelDataType type, RootScope scope) {
    return interval;
  }
}
