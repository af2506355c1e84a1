package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Declaration.operation;
import static io.rollcall.internal.executor.expression.Elements.Role.ARRAY;
import static io.rollcall.internal.executor.expression.Elements.Role.ELEMENT;
import static io.rollcall.internal.executor.expression.Elements.Role.TEXT;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.literal;
import static io.rollcall.internal.executor.expression.Expressions.text;
import static io.rollcall.internal.executor.expression.Expressions.typeOf;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;

import io.rollcall.internal.executor.memory.Latest;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.executor.regex.RegexSearch;
import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Wildcard;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * {@code x = ANY (array)} and its like. The arguments are the operator, the value and the array.
 */
final class Quantifiers {
  private static final int KEPT_PATTERNS = 64;
  private static final Set<String> ORDERS = Set.of("=", "<>", "<", "<=", ">", ">=");
  private static final Map<String, String> NEGATED =
      Map.of("NOT LIKE", "LIKE", "NOT ILIKE", "ILIKE", "!~", "~", "!~*", "~*");

  static final List<Declaration> DECLARED =
      Stream.concat(of("any", true), of("all", false)).toList();

  private Quantifiers() {}

  /** The decisive outcome is the one that settles the result: true for ANY, false for ALL. */
  private static Stream<Declaration> of(String name, boolean decisive) {
    Signature signature = Elements.of(TEXT, ELEMENT, ARRAY);
    return Stream.of(
        function("$" + name)
            .takes(signature)
            .gives(BOOLEAN)
            .as((in, type) -> spelled("array_" + name, in, decisive)),
        operation("array_" + name)
            .takes(signature)
            .gives(BOOLEAN)
            .passingNulls()
            .byEach(call -> compile(call, decisive)));
  }

  /** A literal array is a list for IN, by which nodes are chosen and files are passed over. */
  private static Expression spelled(String function, List<Expression> in, boolean decisive) {
    DataType type = typeOf(in.get(1));
    String array = in.get(2).getLiteral().getText();
    if (!in.get(0).equals(text(decisive ? "=" : "<>")) || array.isEmpty() || array.equals("{}")) {
      return call(function, BOOLEAN, in);
    }
    List<Expression> list = new ArrayList<>(List.of(in.get(1)));
    ArrayText.elements(array)
        .forEach(element -> list.add(literal(Elements.value(element, type), type)));
    return decisive ? call("in", BOOLEAN, list) : call("not", BOOLEAN, call("in", BOOLEAN, list));
  }

  private static Declaration.Body compile(CallSite call, boolean decisive) {
    DataType type = call.argument(1).type();
    Function<String, Elements.Lookup> lookups = Elements.Lookup.keptIn(call.workspace(), type);
    BiPredicate<String, Elements.Lookup> someDecides = someDecides(call, decisive);
    return in -> {
      if (in.value(2) == null || in.text(2).equals("{}")) {
        return in.value(2) == null ? null : !decisive;
      }
      String value = in.element(1);
      Elements.Lookup array = lookups.apply(in.text(2));
      if (value != null && someDecides.test(value, array)) {
        return decisive;
      }
      return (value == null || array.holdsNull()) ? null : !decisive;
    };
  }

  private static BiPredicate<String, Elements.Lookup> someDecides(CallSite call, boolean decisive) {
    DataType type = call.argument(1).type();
    String operator = call.word(0);
    if (operator.equals(decisive ? "=" : "<>")) {
      return (value, array) -> array.has(value);
    }
    BiPredicate<String, String> test =
        ORDERS.contains(operator)
            ? order(operator, type)
            : match(call, NEGATED.getOrDefault(operator, operator));
    boolean wanted = decisive != NEGATED.containsKey(operator);
    return (value, array) -> {
      for (String element : array.elements()) {
        call.workspace().checkpoint();
        if (test.test(value, element) == wanted) {
          return true;
        }
      }
      return false;
    };
  }

  private static BiPredicate<String, String> order(String operator, DataType type) {
    return (value, element) -> {
      int order = Elements.compare(value, element, type);
      return operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
    };
  }

  /** Each of the first few patterns keeps its compiled form. Further ones take turns. */
  private static BiPredicate<String, String> match(CallSite call, String operator) {
    call.require(
        call.argument(1).type().isText() && Set.of("LIKE", "ILIKE", "~", "~*").contains(operator));
    Map<String, BiPredicate<String, String>> matchers = new HashMap<>();
    BiPredicate<String, String> shared = matcher(call.workspace(), operator);
    return (value, pattern) ->
        (matchers.size() < KEPT_PATTERNS
                ? matchers.computeIfAbsent(pattern, first -> matcher(call.workspace(), operator))
                : matchers.getOrDefault(pattern, shared))
            .test(value, pattern);
  }

  private static BiPredicate<String, String> matcher(Workspace room, String operator) {
    if (operator.startsWith("~")) {
      RegexSearch search = new RegexSearch(room);
      return (value, pattern) ->
          search.in(value, pattern, operator.equals("~") ? "" : "i").occurs();
    }
    Latest<Wildcard> patterns = TextFunctions.likePatterns(room);
    UnaryOperator<String> folded =
        text -> {
          room.reserveBuilder(operator.equals("LIKE") ? 0 : text.length());
          return operator.equals("LIKE") ? text : Texts.map(text, Character::toLowerCase);
        };
    return (value, pattern) -> {
      Texts.checkSearch(value, pattern);
      return patterns.of(folded.apply(pattern), "\\").matches(folded.apply(value));
    };
  }
}
