package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.memory.Footprint;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Vector;
import java.util.List;
import java.util.function.Function;

/** A call to be compiled. Its checks refuse a fragment whose types do not fit the function. */
public record CallSite(
    String function, DataType type, List<Evaluator> arguments, Workspace workspace) {
  /** Throws once the statement is cancelled. */
  public Runnable checkpoint() {
    return workspace::checkpoint;
  }

  Evaluator argument(int index) {
    require(index < arguments.size());
    return arguments.get(index);
  }

  Kind kind(int index) {
    return argument(index).type().kind();
  }

  void require(boolean condition) {
    if (!condition) {
      throw ErrorCode.UNSUPPORTED.error(
          "There is no function %s%s that gives %s.",
          function, arguments.stream().map(Evaluator::type).toList(), type);
    }
  }

  void requireSignature(Kind result, Kind... kinds) {
    require(type.kind() == result && arguments.size() == kinds.length);
    for (int i = 0; i < kinds.length; i++) {
      require(kind(i) == kinds[i]);
    }
  }

  void requireAll(DataType each) {
    require(!arguments.isEmpty() && arguments.stream().allMatch(a -> a.type().equals(each)));
  }

  /** An argument that has to be a constant word, such as a unit of time. */
  String word(int index) {
    require(argument(index) instanceof Constant && kind(index) == Kind.VARCHAR);
    return String.valueOf(((Constant) argument(index)).value().get(0));
  }

  /** A vector for results that are chosen among the arguments. */
  Output choices() {
    return new Output(type, workspace, false);
  }

  Evaluator strict(Kernel kernel) {
    return new StrictCall(new Output(type, workspace, true), arguments, kernel, true);
  }

  Evaluator perRow(Kernel.RowKernel kernel) {
    return Footprint.isOfAnyLength(type)
        ? counted(kernel, true, true, Kernel::perRow)
        : strict(Kernel.perRow(kernel));
  }

  Evaluator perRowWithNulls(Kernel.RowKernel kernel) {
    return new StrictCall(
        new Output(type, workspace, true), arguments, Kernel.perRow(kernel), false);
  }

  /** As {@link Declaration.Builder#by} makes it. */
  public Evaluator rowByRow(Declaration.Body body, boolean strict, boolean reservesItself) {
    return counted(
        kernelOf(body), strict, Footprint.isOfAnyLength(type) && !reservesItself, Kernel::perRow);
  }

  /** The same for a strict function that is {@link Stepwise}. */
  Evaluator runByRun(Declaration.Body body, Stepwise.Steps steps) {
    return counted(kernelOf(body), true, true, exact -> Stepwise.of(this, exact, steps));
  }

  private Kernel.RowKernel kernelOf(Declaration.Body body) {
    Row values = new Row(workspace);
    return (in, row, out) -> out.set(row, body.apply(values.at(in, row)));
  }

  /**
   * For work that grows with its text, so that one batch may take long and hold much. Room can be
   * made first for a result as long as all the arguments.
   */
  private Evaluator counted(
      Kernel.RowKernel kernel,
      boolean strict,
      boolean makesRoom,
      Function<Kernel.RowKernel, Kernel> loops) {
    Output output = new Output(type, workspace, true);
    Kernel.RowKernel guarded =
        (in, row, out) -> {
          workspace.checkpoint();
          if (makesRoom) {
            long length = 0;
            for (Vector argument : in) {
              length += Footprint.lengthAt(argument, row);
            }
            workspace.reserveBuilder(length);
          }
          kernel.apply(in, row, out);
          output.countValues();
        };
    int variable = StrictCall.onlyVariable(arguments);
    boolean ofOneText = variable >= 0 && kind(variable) == Kind.VARCHAR;
    Kernel loop =
        loops.apply(ofOneText ? new Remembered(guarded, variable, output, workspace) : guarded);
    return new StrictCall(output, arguments, loop, strict);
  }
}
