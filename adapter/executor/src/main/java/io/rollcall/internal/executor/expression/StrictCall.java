package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.LongVector;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Kernel} only once for each dictionary entry and, as a rule, on no row with a NULL.
 */
final class StrictCall implements Evaluator {
  private final List<Evaluator> arguments;
  private final Kernel kernel;
  private final boolean skipsNulls;
  private final Vector[] in;
  private final Output output;
  private final Vector out;
  private final int onlyVariable;
  private final Selection present = new Selection();
  private final Selection firstRows = new Selection();
  private final Selection firstRowOfCode = new Selection();

  StrictCall(Output output, List<Evaluator> arguments, Kernel kernel, boolean skipsNulls) {
    this.skipsNulls = skipsNulls;
    this.arguments = arguments;
    this.kernel = kernel;
    in = new Vector[arguments.size()];
    this.output = output;
    out = output.vector();
    onlyVariable = onlyVariable(arguments);
  }

  /** The position of the one argument that is no constant, or else -1. */
  static int onlyVariable(List<Evaluator> arguments) {
    int[] variables =
        IntStream.range(0, arguments.size())
            .filter(i -> !(arguments.get(i) instanceof Constant))
            .toArray();
    return variables.length == 1 ? variables[0] : -1;
  }

  @Override
  public DataType type() {
    return out.type();
  }

  Kernel kernel() {
    return kernel;
  }

  @Override
  public Vector evaluate(Batch batch) {
    apply(evaluateArguments(batch));
    return out;
  }

  @Override
  public int select(Batch batch, int[] selected) {
    Batch rows = evaluateArguments(batch);
    TextVector text = repetitiveText(rows);
    if (text != null) {
      return selectPerEntry(text, rows, selected);
    }
    apply(rows);
    return Evaluator.selectTrue((LongVector) out, batch, selected);
  }

  /** Returns the rows where none is NULL, and gives NULL for the others. */
  private Batch evaluateArguments(Batch batch) {
    output.reset(batch.span());
    Batch rows = batch;
    for (int a = 0; a < in.length; a++) {
      in[a] = arguments.get(a).evaluate(batch);
      if (skipsNulls && in[a].mayHaveNulls()) {
        for (int i = 0; i < rows.count(); i++) {
          if (in[a].isNull(rows.rows()[i])) {
            out.setNull(rows.rows()[i]);
          }
        }
        rows = present.withoutNulls(rows, in[a]);
      }
    }
    return rows;
  }

  private @Nullable TextVector repetitiveText(Batch rows) {
    return onlyVariable >= 0
            && in[onlyVariable] instanceof TextVector text
            && (skipsNulls || !text.mayHaveNulls())
            && text.entryCount() * 4 <= rows.count() * 3
        ? text
        : null;
  }

  private void apply(Batch rows) {
    TextVector text = repetitiveText(rows);
    if (text != null) {
      applyPerEntry(text, rows.rows(), rows.count());
    } else if (rows.count() > 0) {
      kernel.apply(in, rows.rows(), rows.count(), out);
    }
    output.countValues();
  }

  private int selectPerEntry(TextVector text, Batch batch, int[] selected) {
    int[] codes = text.codes();
    int[] rows = batch.rows();
    int[] verdicts = applyToFirstRows(text, rows, batch.count());
    for (int code = 0; code < text.entryCount(); code++) {
      verdicts[code] = verdicts[code] >= 0 && Selection.isTrue(out, verdicts[code]) ? 1 : 0;
    }
    int count = 0;
    for (int i = 0, n = batch.count(); i < n; i++) {
      int row = rows[i];
      selected[count] = row;
      count += verdicts[codes[row]];
    }
    return count;
  }

  /**
   * Computes the first row of each code, and returns those rows by code. An entry that no selected
   * row uses is skipped, and has -1: casting it might fail.
   */
  private int[] applyToFirstRows(TextVector text, int[] rows, int count) {
    int[] codes = text.codes();
    int[] firstRow = firstRowOfCode.array(text.entryCount());
    int[] chosen = firstRows.array(text.entryCount());
    Arrays.fill(firstRow, 0, text.entryCount(), -1);
    int chosenCount = 0;
    for (int i = 0, entries = text.entryCount(); i < count && chosenCount < entries; i++) {
      int row = rows[i];
      if (firstRow[codes[row]] < 0) {
        firstRow[codes[row]] = row;
        chosen[chosenCount++] = row;
      }
    }
    if (chosenCount > 0) {
      kernel.apply(in, chosen, chosenCount, out);
    }
    return firstRow;
  }

  private void applyPerEntry(TextVector text, int[] rows, int count) {
    int[] codes = text.codes();
    int[] firstRow = applyToFirstRows(text, rows, count);
    if (out instanceof TextVector result && !out.mayHaveNulls()) {
      int[] own = result.codes();
      for (int code = 0; code < text.entryCount(); code++) {
        firstRow[code] = firstRow[code] < 0 ? 0 : own[firstRow[code]];
      }
      for (int i = 0; i < count; i++) {
        own[rows[i]] = firstRow[codes[rows[i]]];
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      int first = firstRow[codes[row]];
      if (out instanceof TextVector result && !out.isNull(first)) {
        result.codes()[row] = result.codes()[first];
      } else {
        out.copy(row, out, first);
      }
    }
  }
}
