package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CASE and COALESCE. A branch is evaluated only for the rows that reach it. */
final class Choice implements Evaluator {
  private final List<Branch> branches;
  private final Evaluator otherwise;
  private final Output output;
  private final Vector out;
  private final Selection taken = new Selection();
  private final Selection rest = new Selection();

  /** Without a condition, a branch is taken where its value is not NULL. */
  private record Branch(@Nullable Evaluator condition, Evaluator value) {}

  private Choice(CallSite call, List<Branch> branches) {
    this.branches = branches;
    otherwise = call.argument(call.arguments().size() - 1);
    call.require(otherwise.type().equals(call.type()));
    call.require(branches.stream().allMatch(branch -> branch.value.type().equals(call.type())));
    output = call.choices();
    out = output.vector();
  }

  static Evaluator caseWhen(CallSite call) {
    call.require(call.arguments().size() % 2 == 1);
    List<Branch> branches = new ArrayList<>();
    for (int i = 0; i + 1 < call.arguments().size(); i += 2) {
      call.require(call.kind(i) == Kind.BOOLEAN);
      branches.add(new Branch(call.argument(i), call.argument(i + 1)));
    }
    return new Choice(call, branches);
  }

  static Evaluator coalesce(CallSite call) {
    call.requireAll(call.type());
    List<Evaluator> candidates = call.arguments().subList(0, call.arguments().size() - 1);
    return new Choice(call, candidates.stream().map(value -> new Branch(null, value)).toList());
  }

  @Override
  public DataType type() {
    return out.type();
  }

  @Override
  public Vector evaluate(Batch batch) {
    output.reset(batch.span());
    Batch remaining = batch;
    for (Branch branch : branches) {
      if (branch.condition == null) {
        Vector value = branch.value.evaluate(remaining);
        copy(value, taken.withoutNulls(remaining, value));
        remaining = rest.where(remaining, value::isNull);
      } else {
        Vector truth = branch.condition.evaluate(remaining);
        Batch chosen = taken.where(remaining, row -> Selection.isTrue(truth, row));
        if (chosen.count() > 0) {
          copy(branch.value.evaluate(chosen), chosen);
        }
        remaining = rest.where(remaining, row -> !Selection.isTrue(truth, row));
      }
      if (remaining.count() == 0) {
        return out;
      }
    }
    copy(otherwise.evaluate(remaining), remaining);
    return out;
  }

  private void copy(Vector value, Batch rows) {
    for (int i = 0; i < rows.count(); i++) {
      out.copy(rows.rows()[i], value, rows.rows()[i]);
    }
  }
}
