package io.rollcall.internal.sql.plan;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.operator.Concatenation;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.algebra.SessionValues;
import io.rollcall.internal.sql.translate.RootScope;
import java.util.Iterator;
import java.util.List;

/**
 * Computes a value first, and runs its input with that as a parameter, which nodes can be sent.
 *
 * @param value gives one row, or none for NULL
 */
public record Let(int parameter, PlanNode value, PlanNode input) implements PlanNode {
  /** Above those of users and sessions, and below those of literals. */
  public static final int FIRST_PARAMETER = SessionValues.USER + 1000;

  static boolean binds(int parameter) {
    return parameter >= FIRST_PARAMETER && parameter < RootScope.FIRST_LITERAL;
  }

  static String nameOf(int parameter) {
    return "value" + (parameter - FIRST_PARAMETER + 1);
  }

  @Override
  public PlanOutput output() {
    return input.output();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(value, input);
  }

  @Override
  public String label() {
    return "Let";
  }

  @Override
  public String info() {
    return nameOf(parameter) + " = " + value.output().names().get(0);
  }

  @Override
  public BatchSource open(PlanRun run) {
    Iterator<PlanNode> once = List.of(input).iterator();
    return new Concatenation(
        () -> once.hasNext() ? run.knowing(parameter, compute(run)).open(once.next()) : null);
  }

  /** It reads to the end, since only then have all nodes answered. */
  private Expression compute(PlanRun run) {
    Object found = null;
    try (BatchSource rows = run.open(value)) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        found = batch.count() == 0 ? found : batch.values(0).get(0);
      }
    }
    return Expressions.literal(found, value.output().types().get(0));
  }
}
