package io.rollcall.internal.sql.algebra;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.Setting;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The parameters through which a plan that many sessions share reads what each one has. */
public final class SessionValues {
  /** Above every parameter that a user can write. A setting's follows. */
  public static final int USER = 1 << 18;

  private SessionValues() {}

  public static int of(Setting setting) {
    return USER + 1 + List.of(Setting.values()).indexOf(setting);
  }

  public static Map<Integer, Expression> in(Execution execution) {
    Map<Integer, Expression> values = new HashMap<>();
    values.put(
        USER, Expressions.text(Objects.requireNonNullElse(execution.rights().user(), "anonymous")));
    for (Setting setting : Setting.values()) {
      values.put(of(setting), Expressions.text(execution.settings().get(setting)));
    }
    return values;
  }
}
