package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.rows.Selection;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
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
    return Selection.selectTrue(out, batch, selected);
  }

  /** Returns the rows where none is NULL, and gives NULL for the others. */
  private Batch evaluateArguments(Batch batch) {
    output.reset(batch.span());
    Batch rows = batch;
    for (int a = 0; a < in.length; a++) {
      in[a] = arguments.get(a).evaluate(batch);
      if (skipsNulls && in[a].mayHaveNulls()) {
        out.addNulls(in[a], rows.rows(), rows.count());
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
    int[] verdicts = applyToFirstRows(text, batch.rows(), batch.count());
    toVerdicts(verdicts, text.entryCount());
    return selectByCode(text.codes(), verdicts, batch.rows(), batch.count(), selected);
  }

  private void toVerdicts(int[] firstRows, int entries) {
    for (int code = 0; code < entries; code++) {
      firstRows[code] = firstRows[code] >= 0 && Selection.isTrue(out, firstRows[code]) ? 1 : 0;
    }
  }

  private static int selectByCode(
      int[] codes, int[] verdicts, int[] rows, int count, int[] selected) {
    int kept = 0;
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      selected[kept] = row;
      kept += verdicts[codes[row]];
    }
    return kept;
  }

  /**
   * Computes the first row of each code, and returns those rows by code. An entry that no selected
   * row uses is skipped, and has -1: casting it might fail.
   */
  private int[] applyToFirstRows(TextVector text, int[] rows, int count) {
    int entries = text.entryCount();
    int[] firstRow = firstRowOfCode.array(entries);
    int[] chosen = firstRows.array(entries);
    Arrays.fill(firstRow, 0, entries, -1);
    int chosenCount = noteFirstRows(text.codes(), entries, rows, count, firstRow, chosen);
    if (chosenCount > 0) {
      kernel.apply(in, chosen, chosenCount, out);
    }
    return firstRow;
  }

  private static int noteFirstRows(
      int[] codes, int entries, int[] rows, int count, int[] firstRow, int[] chosen) {
    int found = 0;
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      if (firstRow[codes[row]] < 0) {
        firstRow[codes[row]] = row;
        chosen[found++] = row;
        if (found == entries) {
          break;
        }
      }
    }
    return found;
  }

  private void applyPerEntry(TextVector text, int[] rows, int count) {
    int[] firstRow = applyToFirstRows(text, rows, count);
    long[] integers = out.integers();
    if (out.mayHaveNulls()) {
      spread(text.codes(), firstRow, rows, count, out.nulls());
    }
    if (out instanceof TextVector result) {
      spread(text.codes(), firstRow, rows, count, result.codes());
    } else if (integers != null) {
      spread(text.codes(), firstRow, rows, count, integers);
    } else {
      spreadValues(text.codes(), firstRow, rows, count);
    }
  }

  private static void spread(int[] codes, int[] firstRow, int[] rows, int count, boolean[] values) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      values[row] = values[firstRow[codes[row]]];
    }
  }

  private static void spread(int[] codes, int[] firstRow, int[] rows, int count, int[] values) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      values[row] = values[firstRow[codes[row]]];
    }
  }

  private static void spread(int[] codes, int[] firstRow, int[] rows, int count, long[] values) {
    boolean dense = Batch.isDense(rows, count);
    for (int i = 0; i < count; i++) {
      int row = dense ? i : rows[i];
      values[row] = values[firstRow[codes[row]]];
    }
  }

  private void spreadValues(int[] codes, int[] firstRow, int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      out.copy(rows[i], out, firstRow[codes[rows[i]]]);
    }
  }
}
