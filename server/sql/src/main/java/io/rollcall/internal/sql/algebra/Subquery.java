package io.rollcall.internal.sql.algebra;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/**
 * A subquery, which Calcite's algebra sees as a function of the outer values that it uses. So its
 * rules move and renumber those values as they do any operand, and never look inside.
 *
 * <p>The operands of a call are the values that {@code ANY} compares, then one for each parameter.
 */
public final class Subquery extends SqlSpecialOperator {
  /** What is asked of the subquery's rows. {@code IN} and {@code ALL} are spelled with ANY. */
  public enum Form {
    VALUE,
    EXISTS,
    ANY
  }

  /**
   * What a subquery is, apart from the values that it is given.
   *
   * @param comparison what ANY compares by
   * @param parameters where the rows' algebra reads the outer values
   */
  public record Body(Form form, SqlKind comparison, RelNode rows, List<Integer> parameters) {}

  private final Body body;
  private final boolean deterministic;

  public Subquery(int number, Body body, boolean deterministic) {
    super("$SUBQUERY" + number, SqlKind.OTHER_FUNCTION);
    this.body = body;
    this.deterministic = deterministic;
  }

  /** Null unless the expression itself is a subquery. */
  public static @Nullable Body bodyOf(RexNode expression) {
    return expression instanceof RexCall call && call.op instanceof Subquery subquery
        ? subquery.body
        : null;
  }

  public static boolean isIn(RexNode expression) {
    return bodyOf(expression) != null
        || (expression instanceof RexCall call && call.operands.stream().anyMatch(Subquery::isIn));
  }

  @Override
  public boolean isDeterministic() {
    return deterministic;
  }
}
