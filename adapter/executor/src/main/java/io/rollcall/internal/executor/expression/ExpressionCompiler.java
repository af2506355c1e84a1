package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Call;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks an expression whole, and turns it into an {@link Evaluator}. */
public final class ExpressionCompiler {

  /** Knows the functions that a fragment may use, and no others. */
  public static final ExpressionCompiler STANDARD = new ExpressionCompiler(Map.of());

  private static final int BYTES_PER_LEAF = 250;
  private static final int BYTES_PER_CALL = 600;

  private final Map<String, ScalarFunction> additional;
  private final Supplier<Workspace> workspaces;

  /** The additional functions are called for every row, since they may be random. */
  public ExpressionCompiler(Map<String, ScalarFunction> additional) {
    this(Map.copyOf(additional), () -> Workspace.unshared(() -> {}));
  }

  private ExpressionCompiler(
      Map<String, ScalarFunction> additional, Supplier<Workspace> workspaces) {
    this.additional = additional;
    this.workspaces = workspaces;
  }

  /** A compiler whose slow functions run the checkpoint, which may throw to stop them. */
  public ExpressionCompiler stoppedBy(Runnable checkpoint) {
    return new ExpressionCompiler(additional, () -> Workspace.unshared(checkpoint));
  }

  /** A compiler whose expressions count there. Otherwise each has a small budget of its own. */
  public ExpressionCompiler within(Workspace workspace) {
    return new ExpressionCompiler(additional, () -> workspace);
  }

  /** The boxed value of an expression that reads no column. */
  public @Nullable Object constant(Expression expression) {
    return compile(expression, List.of()).evaluate(Batch.of(new Vector[0], 1)).get(0);
  }

  public Evaluator condition(Expression expression, List<DataType> input) {
    Evaluator condition = compile(expression, input);
    if (condition.type().kind() != Kind.BOOLEAN) {
      throw ErrorCode.MALFORMED_MESSAGE.error("A condition is %s, not BOOLEAN.", condition.type());
    }
    return condition;
  }

  public Evaluator compile(Expression expression, List<DataType> input) {
    return compile(expression, input, workspaces.get());
  }

  private Evaluator compile(Expression expression, List<DataType> input, Workspace workspace) {
    workspace.keep(expression.hasCall() ? BYTES_PER_CALL : BYTES_PER_LEAF);
    DataType type = DataType.fromWire(expression.getType());
    return switch (expression.getKindCase()) {
      case COLUMN -> column(expression.getColumn(), type, input);
      case LITERAL -> {
        Vector value = Literals.decode(expression.getLiteral(), type);
        yield new Constant(type, () -> value, workspace);
      }
      case CALL -> call(expression.getCall(), type, input, workspace);
      case PARAMETER -> throw ErrorCode.UNBOUND_PARAMETER.error("A parameter has no value.");
      case KIND_NOT_SET ->
          throw ErrorCode.UNSUPPORTED.error("An expression is of an unknown kind.");
    };
  }

  private static Evaluator column(int index, DataType type, List<DataType> input) {
    if (index < 0 || index >= input.size() || !input.get(index).equals(type)) {
      throw ErrorCode.MALFORMED_MESSAGE.error(
          "There is no %s column %d in %s.", type, index, input);
    }
    return new ColumnReference(index, type);
  }

  private Evaluator call(Call call, DataType type, List<DataType> input, Workspace workspace) {
    String name = call.getFunction();
    ScalarFunction standard = NodeFunctions.kernel(name);
    ScalarFunction function = standard == null ? additional.get(name) : standard;
    if (function == null) {
      throw ErrorCode.UNSUPPORTED.error("The function '%s' is unknown here.", name);
    }
    List<Evaluator> arguments = new ArrayList<>();
    for (Expression argument : call.getArgumentsList()) {
      arguments.add(compile(argument, input, workspace));
    }
    Evaluator compiled = function.compile(new CallSite(name, type, arguments, workspace));
    boolean constant = standard != null && arguments.stream().allMatch(Constant.class::isInstance);
    return constant ? Constant.folding(compiled, workspace) : compiled;
  }
}
