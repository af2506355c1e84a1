package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import java.util.List;

/**
 * A call to be compiled. Its checks refuse a fragment whose types do not fit the function.
 *
 * @param checkpoint throws once the statement is cancelled; a slow function runs it as it works
 */
public record CallSite(
    String function, DataType type, List<Evaluator> arguments, Runnable checkpoint) {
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

  Evaluator strict(Kernel kernel) {
    return new StrictCall(type, arguments, kernel, true);
  }

  Evaluator perRow(Kernel.RowKernel kernel) {
    return strict(Kernel.perRow(kernel));
  }

  Evaluator perRowWithNulls(Kernel.RowKernel kernel) {
    return new StrictCall(type, arguments, Kernel.perRow(kernel), false);
  }

  /** A body's time may grow with its text, so that one batch may take long. */
  Evaluator rowByRow(Declaration.Body body, boolean strict) {
    Row values = new Row();
    Kernel.RowKernel kernel =
        (in, row, out) -> {
          checkpoint.run();
          out.set(row, body.apply(values.at(in, row)));
          Texts.checkSize(out.bytes() - (in.length == 0 ? 0 : in[0].bytes()));
        };
    return strict ? perRow(kernel) : perRowWithNulls(kernel);
  }
}
