package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.algebra.Expansion;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The set-returning calls of one select list, which become an {@link Expansion} beneath it. */
final class Expansions {
  private RelNode rows;
  private @Nullable Expansion latest;
  private boolean nested;

  Expansions(RelNode input) {
    rows = input;
  }

  /** The input, with all calls so far. */
  RelNode rows() {
    return rows;
  }

  /** Gives the call's column. Equal calls share one, and others go in step with it. */
  RexNode add(RexCall call) {
    for (RelNode level = rows;
        latest != null && level instanceof Expansion done;
        level = done.getInput()) {
      if (done.calls().contains(call)) {
        return RexInputRef.of(
            widthOf(done.getInput()) + done.calls().indexOf(call), rows.getRowType());
      }
    }
    if (latest == null || RelOptUtil.InputFinder.bits(call).length() > widthOf(latest.getInput())) {
      nested = latest != null;
      latest = new Expansion(rows, List.of(call), false);
    } else if (nested) {
      throw ErrorCode.UNSUPPORTED.error(
          "Functions that give sets are nested beside others; write them in FROM.");
    } else {
      latest =
          new Expansion(
              latest.getInput(),
              Stream.concat(latest.calls().stream(), Stream.of(call)).toList(),
              false);
    }
    rows = latest;
    return RexInputRef.of(widthOf(rows) - 1, rows.getRowType());
  }

  private static int widthOf(RelNode rel) {
    return rel.getRowType().getFieldCount();
  }
}
