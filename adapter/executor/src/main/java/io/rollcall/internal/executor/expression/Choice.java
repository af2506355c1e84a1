package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.DoubleVector;
import io.rollcall.internal.protocol.Kind;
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
  private final Selection rest = new Selection();
  private boolean[] marks = {};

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
      int[] chosen = taken.array(remaining.count());
      Vector value = null;
      int count;
      if (branch.condition != null) {
        count = branch.condition.select(remaining, chosen);
      } else {
        value = branch.value.evaluate(remaining);
        count = taken.withoutNulls(remaining, value).count();
      }
      Batch reached = count == remaining.count() ? remaining : remaining.select(chosen, count);
      if (count > 0) {
        value = value == null ? branch.value.evaluate(reached) : value;
        if (count == batch.count()) {
          return value;
        }
        copy(value, reached);
      }
      if (count == remaining.count()) {
        return out;
      }
      remaining = without(remaining, reached);
    }
    copy(otherwise.evaluate(remaining), remaining);
    return out;
  }

  private Batch without(Batch all, Batch some) {
    if (marks.length < all.span()) {
      marks = new boolean[all.span()];
    }
    mark(some.rows(), some.count(), marks);
    int[] others = rest.array(all.count());
    int count = Selection.byMask(marks, false, all.rows(), all.count(), others);
    Arrays.fill(marks, false);
    return all.select(others, count);
  }

  private static void mark(int[] rows, int count, boolean[] marks) {
    for (int i = 0; i < count; i++) {
      marks[rows[i]] = true;
    }
  }

  private void copy(Vector value, Batch batch) {
    int[] rows = batch.rows();
    int count = batch.count();
    long[] from = value.integers();
    long[] to = out.integers();
    out.addNulls(value, rows, count);
    if (value instanceof TextVector text && text.entryCount() <= count) {
      copyCodes(text, batch);
    } else if (from != null && to != null) {
      copy(from, rows, count, to);
    } else if (value instanceof DoubleVector doubles) {
      copy(doubles.values(), rows, count, Kernel.doubles(out));
    } else {
      copyEach(value, rows, count);
    }
  }

  private static void copy(long[] from, int[] rows, int count, long[] to) {
    for (int i = 0; i < count; i++) {
      to[rows[i]] = from[rows[i]];
    }
  }

  private static void copy(double[] from, int[] rows, int count, double[] to) {
    for (int i = 0; i < count; i++) {
      to[rows[i]] = from[rows[i]];
    }
  }

  private void copyEach(Vector value, int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      out.copy(rows[i], value, rows[i]);
    }
  }

  /** Keeps a small dictionary small, so that a text is still hashed once for all its rows. */
  private void copyCodes(TextVector from, Batch batch) {
    TextVector to = (TextVector) out;
    int first = to.entryCount();
    to.addEntries(from);
    shift(from.codes(), first, batch.rows(), batch.count(), to.codes());
  }

  private static void shift(int[] codes, int by, int[] rows, int count, int[] to) {
    for (int i = 0; i < count; i++) {
      to[rows[i]] = codes[rows[i]] + by;
    }
  }
}
