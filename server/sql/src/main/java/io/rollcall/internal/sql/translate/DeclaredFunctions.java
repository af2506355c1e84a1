package io.rollcall.internal.sql.translate;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.expression.Declaration;
import io.rollcall.internal.executor.expression.Description;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.executor.expression.NodeFunctions;
import io.rollcall.internal.executor.expression.ScalarFunction;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** Every declared function. Those that nodes do not have run on the server alone. */
public final class DeclaredFunctions {
  private static final List<Declaration> ALL =
      Stream.of(
              NodeFunctions.all(),
              BinaryFunctions.DECLARED,
              CalciteFunctions.DECLARED,
              ServerValueFunctions.DECLARED,
              ofLibraries())
          .flatMap(List::stream)
          .toList();

  private static final Map<String, DeclaredOperator> OPERATORS = operators();

  private DeclaredFunctions() {}

  /** One for each name, in order. */
  public static List<Description> descriptions() {
    Map<String, Description> byName = new TreeMap<>();
    ALL.forEach(each -> each.descriptions().forEach(text -> byName.putIfAbsent(text.name(), text)));
    return List.copyOf(byName.values());
  }

  /** What stands for all functions of that name, if there are any. */
  public static @Nullable SqlOperator named(String name) {
    String folded = Names.fold(name);
    return OPERATORS.get(folded.equals("translate3") ? "translate" : folded);
  }

  /** Nothing unless a declared function of the operator's name takes the operands. */
  static Optional<Expression> translate(
      String name, List<RexNode> operands, Translator translator) {
    return named(name) instanceof DeclaredOperator operator
        ? Optional.ofNullable(operator.choose(RexUtil.types(operands)))
            .map(overload -> translate(overload, operands, translator))
        : Optional.empty();
  }

  static Expression translate(Overload overload, List<RexNode> operands, Translator translator) {
    Declaration function = overload.function();
    List<Expression> given =
        IntStream.range(0, operands.size())
            .mapToObj(
                i -> CastTranslation.convert(operands.get(i), overload.types().get(i), translator))
            .toList();
    List<Expression> arguments = new ArrayList<>(function.completed(given));
    if (function.inZone()) {
      arguments.add(Conversions.zone());
    }
    if (function.spelling() != null) {
      return function.spelling().of(arguments, overload.result());
    }
    ScalarFunction kernel = requireNonNull(function.kernel());
    String name = function.wireName();
    boolean onNodes = kernel.equals(NodeFunctions.kernel(name));
    return Expressions.call(
        onNodes ? name : translator.scope().register(name, kernel), overload.result(), arguments);
  }

  private static List<Declaration> ofLibraries() {
    return ServiceLoader.load(FunctionLibrary.class, DeclaredFunctions.class.getClassLoader())
        .stream()
        .flatMap(library -> library.get().declarations().stream())
        .toList();
  }

  private static Map<String, DeclaredOperator> operators() {
    Map<String, List<Declaration>> overloads = new HashMap<>();
    for (Declaration function : ALL) {
      function
          .names()
          .forEach(
              name -> overloads.computeIfAbsent(name, first -> new ArrayList<>()).add(function));
    }
    return overloads.entrySet().stream()
        .collect(
            Collectors.toUnmodifiableMap(
                Map.Entry::getKey,
                each -> new DeclaredOperator(each.getKey(), each.getValue(), null)));
  }
}
