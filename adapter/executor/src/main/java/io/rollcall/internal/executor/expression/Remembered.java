package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.TextVector;
import io.rollcall.internal.protocol.Vector;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes a function of one text once for each distinct value, across batches, while there is
 * memory to spare. Equal results share an entry of the dictionary, which later steps then use.
 */
final class Remembered implements Kernel.RowKernel {
  private static final int BYTES_PER_VALUE = 200;

  private final Kernel.RowKernel kernel;
  private final int argument;
  private final Output output;
  private final Workspace workspace;
  private Map<String, Result> byArgument = new HashMap<>();
  private Map<Object, Result> byValue = new HashMap<>();
  private long bytes;
  private boolean full;
  private boolean abandoned;

  /** Hits less misses, which may say that the values do not repeat. */
  private long credit;

  private static final class Result {
    final @Nullable Object value;
    long batch = -1;
    int code;

    Result(@Nullable Object value) {
      this.value = value;
    }
  }

  /** All other arguments are constant. */
  Remembered(Kernel.RowKernel kernel, int argument, Output output, Workspace workspace) {
    this.kernel = kernel;
    this.argument = argument;
    this.output = output;
    this.workspace = workspace;
  }

  @Override
  public void apply(Vector[] in, int row, Vector out) {
    if (abandoned || in[argument].isNull(row)) {
      kernel.apply(in, row, out);
      return;
    }
    String text = Kernel.text(in[argument], row);
    Result known = byArgument.get(text);
    if (known == null) {
      kernel.apply(in, row, out);
      remember(text, out, row);
      return;
    }
    credit++;
    if (known.value instanceof String value && out instanceof TextVector texts) {
      if (known.batch != output.batch()) {
        known.batch = output.batch();
        known.code = texts.addEntry(value);
      }
      texts.codes()[row] = known.code;
    } else {
      out.set(row, known.value);
    }
  }

  private void remember(String text, Vector out, int row) {
    credit--;
    long more = BYTES_PER_VALUE + Character.BYTES * (text.length() + Footprint.lengthAt(out, row));
    full = full || !workspace.trySpare(more);
    if (!full) {
      bytes += more;
      Object value = out.get(row);
      byArgument.put(
          text, value == null ? new Result(null) : byValue.computeIfAbsent(value, Result::new));
    } else if (credit < 0) {
      abandoned = true;
      byArgument = Map.of();
      byValue = Map.of();
      workspace.trySpare(-bytes);
    }
  }
}
