package io.rollcall.internal.executor.aggregate;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.expression.Description;
import io.rollcall.internal.executor.expression.Signature;
import io.rollcall.internal.protocol.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names, types and accumulator of an aggregate. Unless it says otherwise, it takes one value of
 * any type, and gives its first argument's type. Only {@link AggregateFunction} builds one.
 */
public final class AggregateDeclaration {
  private final List<String> names;
  private String wireName;
  private List<Description> descriptions = List.of();
  private Signature signature = given -> given.size() == 1 ? AggregateTypes.asGiven(given) : null;
  private Function<List<DataType>, DataType> computed = types -> types.get(0);
  private ResultCast cast = (given, type) -> type;
  private @Nullable Function<List<DataType>, Accumulator> accumulators;
  private boolean splittable;
  private boolean counts;
  private boolean reversed;
  private int orderedArguments;

  /** The type that SQL gives, where it is not the one that the accumulator computes. */
  interface ResultCast {
    DataType of(@Nullable DataType firstGiven, DataType computed);
  }

  private AggregateDeclaration(List<String> names) {
    this.names = names;
    wireName = names.get(0).replace("$", "");
  }

  /** A name that starts with a dollar sign is one that only rewrites use. */
  static AggregateDeclaration aggregate(String... names) {
    return new AggregateDeclaration(List.of(names));
  }

  AggregateDeclaration described(String text, String example) {
    String call = example.substring(example.indexOf('('));
    descriptions =
        names.stream()
            .map(name -> name.replace("$", ""))
            .map(name -> new Description(name, "Aggregate: " + text, name + call))
            .toList();
    return this;
  }

  AggregateDeclaration takes(DataType... types) {
    return takes(given -> given.size() == types.length ? List.of(types) : null);
  }

  AggregateDeclaration takes(Signature accepted) {
    signature = accepted;
    return this;
  }

  AggregateDeclaration reversed() {
    reversed = true;
    return this;
  }

  AggregateDeclaration computes(Function<List<DataType>, DataType> type) {
    computed = type;
    return this;
  }

  AggregateDeclaration castsTo(ResultCast type) {
    cast = type;
    return this;
  }

  /** Gives a BIGINT, which for no rows is 0 and not NULL. */
  AggregateDeclaration counting() {
    counts = true;
    return computes(types -> DataType.BIGINT);
  }

  /** Nodes accumulate their own rows, and the server merges what they send. */
  AggregateDeclaration split(Function<List<DataType>, Accumulator> fresh) {
    accumulators = fresh;
    splittable = true;
    return this;
  }

  AggregateDeclaration sentAs(AggregateFunction other) {
    wireName = other.wireName();
    return split(other.declaration()::accumulator);
  }

  /** Needs all rows of a group, but for those with a NULL in so many leading arguments. */
  AggregateDeclaration whole(int notNull, Holistic.Finisher finisher) {
    accumulators = types -> new Holistic(types, notNull, orderedArguments, finisher);
    return this;
  }

  /** The same, where so many arguments may be followed by the keys of an order. */
  AggregateDeclaration inOrder(int arguments, int notNull, Holistic.Finisher finisher) {
    orderedArguments = arguments;
    return whole(notNull, Holistic.inOrder(arguments, finisher));
  }

  public List<String> names() {
    return names;
  }

  public List<Description> descriptions() {
    return descriptions;
  }

  public boolean counts() {
    return counts;
  }

  /**
   * How many arguments it has of its own if the order of rows matters to it, and else 0. After
   * those, each key of the order is three: a value, whether it descends, and whether NULL is first.
   */
  public int orderedArguments() {
    return orderedArguments;
  }

  /** The arguments of a call in SQL, in the order that a fragment has them. */
  public <T extends @Nullable Object> List<T> arranged(List<T> arguments) {
    List<T> arranged = new ArrayList<>(arguments);
    if (reversed) {
      Collections.reverse(arranged);
    }
    return arranged;
  }

  /** As {@link Signature#accept}, for arranged arguments. */
  public @Nullable List<DataType> accept(List<@Nullable DataType> given) {
    int own = orderedArguments > 0 ? Math.min(orderedArguments, given.size()) : given.size();
    List<DataType> wanted = signature.accept(given.subList(0, own));
    List<DataType> keys = AggregateTypes.asGiven(given.subList(own, given.size()));
    return wanted == null || keys.size() % 3 != 0
        ? null
        : Stream.concat(wanted.stream(), keys.stream()).toList();
  }

  /** What the accumulator gives, or null if those are not just the types that it takes. */
  public @Nullable DataType computedFrom(List<DataType> arguments) {
    return arguments.equals(accept(new ArrayList<>(arguments))) ? computed.apply(arguments) : null;
  }

  /** The type in SQL, for arguments that it accepts. */
  public DataType resultOf(List<@Nullable DataType> given) {
    return cast.of(
        given.isEmpty() ? null : given.get(0), computed.apply(requireNonNull(accept(given))));
  }

  String wireName() {
    return wireName;
  }

  boolean isSplittable() {
    return splittable;
  }

  Accumulator accumulator(List<DataType> arguments) {
    return requireNonNull(accumulators).apply(arguments);
  }
}
