package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CASE and COALESCE. A branch is evaluated only for the rows that reach it. */
final class Choice implements Evaluator {
  private final List<Branch> branches;
  private final Evaluator otherwise;
  private final Output output;
  private final Vector out;
  private final Selection taken = new Selection();
  private final Selection ownCodes = new Selection();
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
      Vector test =
          (branch.condition == null ? branch.value : branch.condition).evaluate(remaining);
      int[] rows = remaining.rows();
      int[] chosen = taken.array(remaining.count());
      int[] others = rest.array(remaining.count());
      long[] truths = branch.condition == null ? null : Kernel.longs(test);
      int count = 0;
      for (int i = 0, n = remaining.count(); i < n; i++) {
        int row = rows[i];
        chosen[count] = row;
        others[i - count] = row;
        count += test.isNull(row) ? 0 : truths == null ? 1 : (int) truths[row];
      }
      if (count > 0) {
        Batch reached = remaining.select(chosen, count);
        copy(branch.condition == null ? test : branch.value.evaluate(reached), reached);
      }
      remaining = remaining.select(others, remaining.count() - count);
      if (remaining.count() == 0) {
        return out;
      }
    }
    copy(otherwise.evaluate(remaining), remaining);
    return out;
  }

  private void copy(Vector value, Batch batch) {
    int[] rows = batch.rows();
    int count = batch.count();
    if (value instanceof TextVector text && text.entryCount() <= count) {
      copyCodes(text, rows, count);
    } else if (value instanceof LongVector longs && !value.mayHaveNulls()) {
      long[] from = longs.values();
      long[] to = Kernel.longs(out);
      for (int i = 0; i < count; i++) {
        to[rows[i]] = from[rows[i]];
      }
    } else if (value instanceof DoubleVector doubles && !value.mayHaveNulls()) {
      double[] from = doubles.values();
      double[] to = Kernel.doubles(out);
      for (int i = 0; i < count; i++) {
        to[rows[i]] = from[rows[i]];
      }
    } else {
      for (int i = 0; i < count; i++) {
        out.copy(rows[i], value, rows[i]);
      }
    }
  }

  /** Keeps a small dictionary small, so that a text is still hashed once for all its rows. */
  private void copyCodes(TextVector from, int[] rows, int count) {
    TextVector to = (TextVector) out;
    int[] own = ownCodes.array(from.entryCount());
    Arrays.fill(own, 0, from.entryCount(), -1);
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      if (from.isNull(row)) {
        to.setNull(row);
        continue;
      }
      int code = from.codes()[row];
      if (own[code] < 0) {
        own[code] = to.addEntry(from.entry(code));
      }
      to.codes()[row] = own[code];
    }
  }
}
