package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that there is to say of a function. The validator, the translator, a node's capabilities and
 * the driver's list derive from it. Functions of one name are overloads.
 *
 * @param names what statements call it; none if only the translator writes it
 * @param wireName what fragments call it. A change of meaning takes a new one, so that older nodes
 *     are not sent it
 * @param defaults the values of the last arguments, where a call leaves them out
 * @param inZone whether a call is given the statement's time zone, after all other arguments
 * @param kernel computes it; null if it has a {@code spelling} instead
 */
public record Declaration(
    List<String> names,
    String wireName,
    Signature signature,
    List<Expression> defaults,
    boolean inZone,
    Result result,
    List<Description> descriptions,
    @Nullable ScalarFunction kernel,
    @Nullable Spelling spelling) {

  /** The type of a result that depends on the arguments. */
  @FunctionalInterface
  public interface Result {
    /** The literals give the value of an argument that is written as one, and else null. */
    DataType of(List<DataType> arguments, IntFunction<@Nullable Object> literals);
  }

  /** Computes one row's value, as {@link Vector#set} takes it. */
  @FunctionalInterface
  public interface Body {
    @Nullable Object apply(Row in);
  }

  /** Writes a call in terms of other functions. */
  @FunctionalInterface
  public interface Spelling {
    Expression of(List<Expression> arguments, DataType type);
  }

  public static Builder function(String name, String... aliases) {
    return new Builder(Stream.concat(Stream.of(name), Stream.of(aliases)).toList(), name);
  }

  /** What SQL writes in a syntax of its own, so that only the translator calls it. */
  public static Builder operation(String wireName) {
    return new Builder(List.of(), wireName);
  }

  /** The same, with a kernel that checks its own types. */
  public static Declaration operation(String wireName, ScalarFunction kernel) {
    return operation(wireName).build(kernel, null);
  }

  /** Only the description of a function that Calcite's validator knows. */
  public static Declaration listed(String example, String text) {
    Builder unnamed = operation(example.substring(0, example.indexOf('(')));
    unnamed.descriptions = List.of(new Description(unnamed.wireName, text, example));
    return unnamed.build(null, null);
  }

  /** The arguments of a call, with the defaults of those that it left out. */
  public List<Expression> completed(List<Expression> given) {
    return Stream.concat(given.stream(), missing(given.size()).stream()).toList();
  }

  /** As {@link Signature#accept}, for a call that may leave arguments out. */
  public @Nullable List<DataType> accept(List<@Nullable DataType> given) {
    List<@Nullable DataType> all = new ArrayList<>(given);
    missing(given.size()).forEach(value -> all.add(Expressions.typeOf(value)));
    return signature.accept(all);
  }

  private List<Expression> missing(int given) {
    int count = signature instanceof Fixed fixed ? fixed.types.size() - given : 0;
    return count < 0 || count > defaults.size()
        ? List.of()
        : defaults.subList(defaults.size() - count, defaults.size());
  }

  private record Fixed(List<DataType> types) implements Signature {
    @Override
    public @Nullable List<DataType> accept(List<@Nullable DataType> given) {
      return given.size() == types.size() ? types : null;
    }
  }

  /** Ends with {@link #by}, {@link #byEach}, {@link #compiledBy} or {@link #as}. */
  public static final class Builder {
    private final List<String> names;
    private String wireName;
    private Signature signature = new Fixed(List.of());
    private List<Expression> defaults = List.of();
    private boolean inZone;
    private boolean strict = true;
    private boolean reservesItself;
    private Result result = (arguments, literals) -> arguments.get(0);
    private List<Description> descriptions = List.of();

    private Builder(List<String> names, String wireName) {
      this.names = names;
      this.wireName = wireName;
    }

    public Builder takes(DataType... types) {
      return takes(new Fixed(List.of(types)));
    }

    public Builder takes(Signature accepted) {
      signature = accepted;
      return this;
    }

    /** Further arguments, of these literals' types, and the values that they have by default. */
    public Builder optionally(Expression... values) {
      defaults = List.of(values);
      Stream<DataType> required = ((Fixed) signature).types.stream();
      return takes(
          new Fixed(Stream.concat(required, defaults.stream().map(Expressions::typeOf)).toList()));
    }

    /** Without this, the result has the first argument's type. */
    public Builder gives(DataType type) {
      return gives((arguments, literals) -> type);
    }

    public Builder gives(Result type) {
      result = type;
      return this;
    }

    /** Lists it under each of its names that is a word. The example calls the first. */
    public Builder described(String text, String example) {
      String call = example.substring(names.get(0).length());
      descriptions =
          names.stream()
              .filter(name -> Character.isLetter(name.charAt(0)))
              .map(name -> new Description(name, text, name + call))
              .toList();
      return this;
    }

    public Builder sentAs(String name) {
      wireName = name;
      return this;
    }

    public Builder inZone() {
      inZone = true;
      return this;
    }

    /** Its body sees NULLs too. Otherwise one among the arguments makes the result NULL. */
    public Builder passingNulls() {
      strict = false;
      return this;
    }

    /**
     * Its body reserves what it makes. Otherwise room is made for a result as long as all the
     * arguments, which is too much to take a little of a long text.
     */
    public Builder reservingItself() {
      reservesItself = true;
      return this;
    }

    public Declaration by(Body body) {
      return byEach(call -> body);
    }

    /** For a body that keeps something between rows, such as a compiled pattern. */
    public Declaration byEach(Function<CallSite, Body> bodies) {
      return compiledBy(call -> call.rowByRow(bodies.apply(call), strict, reservesItself));
    }

    /** For a kernel that works on whole vectors. */
    public Declaration compiledBy(ScalarFunction kernel) {
      return build(
          call -> {
            check(call);
            return kernel.compile(call);
          },
          null);
    }

    public Declaration as(Spelling spelling) {
      return build(null, spelling);
    }

    private void check(CallSite call) {
      List<DataType> all = call.arguments().stream().map(Evaluator::type).toList();
      call.require(!inZone || !all.isEmpty());
      List<DataType> types = all.subList(0, all.size() - (inZone ? 1 : 0));
      call.require(
          types.equals(signature.accept(new ArrayList<>(types)))
              && result.of(types, unknown -> null).kind() == call.type().kind());
    }

    private Declaration build(@Nullable ScalarFunction kernel, @Nullable Spelling spelling) {
      return new Declaration(
          names, wireName, signature, defaults, inZone, result, descriptions, kernel, spelling);
    }
  }
}
