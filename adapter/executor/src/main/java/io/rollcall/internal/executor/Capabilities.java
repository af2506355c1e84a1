package io.rollcall.internal.executor;

import io.rollcall.internal.executor.aggregate.AggregateFunction;
import io.rollcall.internal.executor.expression.NodeFunctions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.wire.AggregateCall;
import io.rollcall.internal.protocol.wire.Capability;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.TypeForm;
import io.rollcall.internal.protocol.wire.TypeKind;
import io.rollcall.internal.protocol.wire.TypeSpec;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a node can run. A server sends a node only what both know in the same revision. */
public final class Capabilities {
  /** Every name has this one so far: a function whose results change takes a new name. */
  private static final int REVISION = 1;

  /** Protobuf parsers stop at 100 nested messages, and each level of an expression takes two. */
  private static final int MAX_EXPRESSION_DEPTH = 40;

  /** A host receives a fragment whole, before any budget can refuse it. */
  private static final int MAX_BYTES = 1 << 20;

  private static final String STRUCTURED_TYPES = "type.structured";

  private static final List<Capability> ALL = listAll();

  private final Map<String, Set<TypeKind>> kindsByName = new HashMap<>();

  public Capabilities(List<Capability> declared) {
    for (Capability capability : declared) {
      if (capability.getRevision() == REVISION) {
        kindsByName.put(capability.getName(), Set.copyOf(capability.getKindsList()));
      }
    }
  }

  /** All that this executor can run, for a node to declare when it joins. */
  public static List<Capability> all() {
    return ALL;
  }

  /** How many leading operators of a fragment the node can run. */
  public int knownOperators(Fragment fragment) {
    List<DataType> types = Pipeline.scanTypes(fragment);
    int known = 0;
    long bytes = 0;
    for (Operator operator : fragment.getOperatorsList()) {
      bytes += operator.getSerializedSize();
      if (bytes > MAX_BYTES || !knows(operator, types)) {
        break;
      }
      types = Operators.outputTypes(operator, types);
      known++;
    }
    return known;
  }

  private boolean knows(Operator operator, List<DataType> input) {
    for (AggregateCall call : operator.getAggregate().getCallsList()) {
      Stream<TypeSpec> types =
          Stream.concat(call.getArgumentTypesList().stream(), Stream.of(call.getResultType()));
      if (!knows("aggregate." + call.getFunction(), types)) {
        return false;
      }
    }
    List<Expression> expressions = Operators.expressions(operator);
    Stream<TypeSpec> types =
        Stream.concat(
            input.stream().map(DataType::toWire), expressions.stream().map(Expression::getType));
    return knows(nameOf(operator.getKindCase()), types)
        && expressions.stream().allMatch(expression -> knows(expression, 1));
  }

  private boolean knows(Expression expression, int depth) {
    if (!expression.hasCall()) {
      return true;
    }
    List<Expression> arguments = expression.getCall().getArgumentsList();
    Stream<TypeSpec> types =
        Stream.concat(arguments.stream(), Stream.of(expression)).map(Expression::getType);
    return depth <= MAX_EXPRESSION_DEPTH
        && knows("function." + expression.getCall().getFunction(), types)
        && arguments.stream().allMatch(argument -> knows(argument, depth + 1));
  }

  private boolean knows(String name, Stream<TypeSpec> types) {
    Set<TypeKind> kinds = kindsByName.get(name);
    return kinds != null
        && types.allMatch(type -> kinds.contains(type.getKind()) && knowsForm(type));
  }

  /** A node that does not know JSON, arrays or intervals would compare them as text. */
  private boolean knowsForm(TypeSpec type) {
    return type.getKind() != TypeKind.VARCHAR
        || type.getForm() == TypeForm.PLAIN
        || kindsByName.containsKey(STRUCTURED_TYPES);
  }

  private static String nameOf(Operator.KindCase operator) {
    return "operator." + operator.name().toLowerCase(Locale.ROOT);
  }

  private static List<Capability> listAll() {
    Set<String> names = new TreeSet<>(Set.of(STRUCTURED_TYPES));
    EnumSet.complementOf(EnumSet.of(Operator.KindCase.KIND_NOT_SET))
        .forEach(kind -> names.add(nameOf(kind)));
    NodeFunctions.all().stream()
        .filter(function -> function.kernel() != null)
        .forEach(function -> names.add("function." + function.wireName()));
    Arrays.stream(AggregateFunction.values())
        .filter(AggregateFunction::isSplittable)
        .forEach(function -> names.add("aggregate." + function.wireName()));
    List<TypeKind> kinds = Arrays.stream(Kind.values()).map(Kind::toWire).toList();
    return names.stream()
        .map(
            name ->
                Capability.newBuilder()
                    .setName(name)
                    .addAllKinds(kinds)
                    .setRevision(REVISION)
                    .build())
        .toList();
  }
}
