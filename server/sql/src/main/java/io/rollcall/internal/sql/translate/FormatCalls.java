package io.rollcall.internal.sql.translate;

import io.rollcall.internal.protocol.wire.Expression;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;

/** The translator still asks this for templates, which are all declared now. */
final class FormatCalls {
  private FormatCalls() {}

  static Optional<Expression> translate(RexCall rex, Translator translator, RootScope scope) {
    return Optional.empty();
  }
}
