package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Elements.Role.ARRAY;
import static io.rollcall.internal.executor.expression.Elements.Role.ELEMENT;
import static io.rollcall.internal.executor.expression.Elements.Role.NUMBER;
import static io.rollcall.internal.executor.expression.Elements.Role.TEXT;
import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.literal;
import static io.rollcall.internal.executor.expression.Expressions.typeOf;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static io.rollcall.internal.protocol.DataType.arrayOf;

import io.rollcall.internal.protocol.ArrayText.Cursor;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions on arrays, which have one dimension and are counted from 1. */
final class ArrayFunctions {
  private static final DataType TEXTS = arrayOf(VARCHAR);
  private static final Expression NO_TEXT = literal(null, VARCHAR);
  private static final Declaration.Result SECOND = (types, literals) -> types.get(1);

  static final List<Declaration> DECLARED =
      Stream.of(making(), reading(), searching()).flatMap(List::stream).toList();

  private ArrayFunctions() {}

  private static List<Declaration> making() {
    return List.of(
        function("$array")
            .sentAs("array")
            .takes(ArrayFunctions::ofOneType)
            .passingNulls()
            .gives((types, literals) -> arrayOf(types.isEmpty() ? VARCHAR : types.get(0)))
            .by(ArrayFunctions::array),
        function("array_cat")
            .takes(Elements.of(ARRAY, ARRAY))
            .passingNulls()
            .described("Two arrays joined", "array_cat(ARRAY[1], ARRAY[2])")
            .by(ArrayFunctions::concat),
        function("array_append")
            .takes(Elements.of(ARRAY, ELEMENT))
            .described("The array with an element at its end", "array_append(ARRAY[1], 2)")
            .as(ArrayFunctions::joined),
        function("array_prepend")
            .takes(Elements.of(ELEMENT, ARRAY))
            .gives(SECOND)
            .described("The array with an element at its start", "array_prepend(1, ARRAY[2])")
            .as(ArrayFunctions::joined),
        function("||").takes(Elements.givenAnArray(ARRAY, ARRAY)).as(ArrayFunctions::joined),
        function("||")
            .takes(
                given ->
                    isTyped(given, 1) ? Elements.givenAnArray(ARRAY, ELEMENT).accept(given) : null)
            .as(ArrayFunctions::joined),
        function("||")
            .takes(
                given ->
                    isTyped(given, 0) ? Elements.givenAnArray(ELEMENT, ARRAY).accept(given) : null)
            .gives(SECOND)
            .as(ArrayFunctions::joined),
        function("array_remove")
            .takes(Elements.of(ARRAY, ELEMENT))
            .passingNulls()
            .described(
                "The array without the elements of that value", "array_remove(ARRAY[1, 2], 1)")
            .by(ArrayFunctions::replace),
        function("array_replace")
            .takes(Elements.of(ARRAY, ELEMENT, ELEMENT))
            .passingNulls()
            .described(
                "The array with one value in place of another", "array_replace(ARRAY[1, 2], 1, 3)")
            .by(ArrayFunctions::replace),
        function("string_to_array")
            .takes(VARCHAR, VARCHAR)
            .optionally(NO_TEXT)
            .gives(TEXTS)
            .passingNulls()
            .described("The fields of a delimited text", "string_to_array('a,b', ',')")
            .by(ArrayFunctions::split));
  }

  private static List<Declaration> reading() {
    return List.of(
        function("$item")
            .sentAs("array_element")
            .takes(Elements.givenAnArray(ARRAY, NUMBER))
            .gives((types, literals) -> types.get(0).elementType())
            .by(ArrayFunctions::element),
        function("$slice")
            .sentAs("array_slice")
            .takes(Elements.givenAnArray(ARRAY, NUMBER, NUMBER))
            .by(ArrayFunctions::slice),
        function("cardinality")
            .takes(Elements.of(ARRAY))
            .gives(INTEGER)
            .described("The number of elements", "cardinality(ARRAY[1, 2])")
            .by(in -> size(in.text(0))),
        function("array_length", "array_upper")
            .takes(Elements.of(ARRAY, NUMBER))
            .gives(INTEGER)
            .described(
                "The number of elements in the dimension 1, or NULL if there are none",
                "array_length(ARRAY[1, 2], 1)")
            .by(in -> (in.integer(1) != 1 || size(in.text(0)) == 0) ? null : size(in.text(0))),
        function("array_lower")
            .takes(Elements.of(ARRAY, NUMBER))
            .gives(INTEGER)
            .described("1, or NULL if the array is empty", "array_lower(ARRAY[1, 2], 1)")
            .as((in, type) -> oneUnlessEmpty(in)),
        function("array_ndims")
            .takes(Elements.of(ARRAY))
            .gives(INTEGER)
            .described("1, or NULL if the array is empty", "array_ndims(ARRAY[1, 2])")
            .as((in, type) -> oneUnlessEmpty(List.of(in.get(0), bigint(1)))),
        function("array_to_string")
            .takes(printed(ARRAY, TEXT))
            .gives(VARCHAR)
            .described(
                "The elements joined, with a text between them",
                "array_to_string(ARRAY[1, 2], ',')")
            .as((in, type) -> call("array_to_string", type, in.get(0), in.get(1), NO_TEXT)),
        function("array_to_string")
            .takes(printed(ARRAY, TEXT, TEXT))
            .gives(VARCHAR)
            .passingNulls()
            .by(ArrayFunctions::join));
  }

  private static List<Declaration> searching() {
    return List.of(
        function("array_position")
            .takes(Elements.of(ARRAY, ELEMENT))
            .gives(INTEGER)
            .described(
                "Where a value first is in the array, or NULL", "array_position(ARRAY[1, 2], 2)")
            .as((in, type) -> call("array_position", type, in.get(0), in.get(1), bigint(1))),
        function("array_position")
            .takes(Elements.of(ARRAY, ELEMENT, NUMBER))
            .gives(INTEGER)
            .passingNulls()
            .by(ArrayFunctions::position),
        function("array_positions")
            .takes(Elements.of(ARRAY, ELEMENT))
            .gives(arrayOf(INTEGER))
            .passingNulls()
            .described("Wherever a value is in the array", "array_positions(ARRAY[1, 2, 1], 1)")
            .by(ArrayFunctions::positions),
        function("@>")
            .sentAs("array_contains")
            .takes(Elements.givenAnArray(ARRAY, ARRAY))
            .gives(BOOLEAN)
            .byEach(call -> sharing(call, false)),
        function("<@")
            .takes(Elements.givenAnArray(ARRAY, ARRAY))
            .gives(BOOLEAN)
            .as((in, type) -> call("array_contains", type, in.get(1), in.get(0))),
        function("&&")
            .sentAs("array_overlaps")
            .takes(Elements.of(ARRAY, ARRAY))
            .gives(BOOLEAN)
            .byEach(call -> sharing(call, true)));
  }

  private static @Nullable List<DataType> ofOneType(List<@Nullable DataType> given) {
    DataType element = Elements.common(given);
    return element == null ? null : Collections.nCopies(given.size(), element);
  }

  /** Beside an array, a quoted literal is an array too. */
  private static boolean isTyped(List<@Nullable DataType> given, int argument) {
    return given.size() == 2 && given.get(argument) != null;
  }

  /** Moments are cast to text first, which follows the statement's zone. */
  private static Signature printed(Elements.Role... roles) {
    return given -> {
      List<DataType> types = Elements.of(roles).accept(given);
      return types == null
          ? null
          : types.stream()
              .map(type -> (type.isArray() && type.elementType().isMoment()) ? TEXTS : type)
              .toList();
    };
  }

  private static Expression joined(List<Expression> parts, DataType type) {
    return call(
        "array_cat",
        type,
        parts.stream()
            .map(part -> typeOf(part).isArray() ? part : call("array", type, part))
            .toList());
  }

  private static Expression oneUnlessEmpty(List<Expression> arrayAndDimension) {
    Expression length = call("array_length", INTEGER, arrayAndDimension);
    return call(
        "case",
        INTEGER,
        call("is_null", BOOLEAN, length),
        literal(null, INTEGER),
        literal(1, INTEGER));
  }

  private static int size(String array) {
    int size = 0;
    for (Cursor elements = new Cursor(array); elements.hasNext(); elements.next()) {
      size++;
    }
    return size;
  }

  private static String array(Row in) {
    ArrayBuilder array = new ArrayBuilder(in.workspace());
    for (int a = 0; a < in.size(); a++) {
      array.add(in.element(a));
    }
    return array.build();
  }

  /** A NULL beside an array counts as an empty one. */
  private static @Nullable Object concat(Row in) {
    if (in.value(0) == null || in.value(1) == null) {
      return in.value(in.value(0) == null ? 1 : 0);
    }
    String left = in.text(0);
    String right = in.text(1);
    return left.equals("{}")
        ? right
        : right.equals("{}")
            ? left
            : left.substring(0, left.length() - 1) + "," + right.substring(1);
  }

  /** Without a third argument, it removes. */
  private static @Nullable String replace(Row in) {
    if (in.value(0) == null) {
      return null;
    }
    String sought = in.element(1);
    ArrayBuilder array = new ArrayBuilder(in.workspace());
    for (Cursor elements = new Cursor(in.text(0)); elements.hasNext(); ) {
      String element = elements.next();
      if (!Elements.same(element, sought, in.type(1))) {
        array.add(element);
      } else if (in.size() > 2) {
        array.add(in.element(2));
      }
    }
    return array.build();
  }

  /** A NULL for the delimiter makes each character a field. The third argument stands for NULL. */
  private static @Nullable String split(Row in) {
    if (in.value(0) == null) {
      return null;
    }
    String text = in.text(0);
    String delimiter = (String) in.value(1);
    Texts.checkSearch(text, delimiter == null ? "" : delimiter);
    ArrayBuilder fields = new ArrayBuilder(in.workspace());
    int start = 0;
    while (start < text.length() || (start == text.length() && start > 0 && delimiter != null)) {
      int found =
          delimiter == null
              ? text.offsetByCodePoints(start, 1)
              : delimiter.isEmpty() ? -1 : text.indexOf(delimiter, start);
      String field = text.substring(start, found < 0 ? text.length() : found);
      fields.add(field.equals(in.value(2)) ? null : field);
      start = found < 0 ? text.length() + 1 : found + (delimiter == null ? 0 : delimiter.length());
    }
    return fields.build();
  }

  private static @Nullable Object element(Row in) {
    Cursor elements = new Cursor(in.text(0));
    for (long place = 1; place < in.integer(1) && elements.hasNext(); place++) {
      elements.next();
    }
    return (in.integer(1) >= 1 && elements.hasNext())
        ? Elements.value(elements.next(), in.type(0).elementType())
        : null;
  }

  private static String slice(Row in) {
    ArrayBuilder array = new ArrayBuilder(in.workspace());
    Cursor elements = new Cursor(in.text(0));
    for (long place = 1; place <= in.integer(2) && elements.hasNext(); place++) {
      String element = elements.next();
      if (place >= in.integer(1)) {
        array.add(element);
      }
    }
    return array.build();
  }

  /** The third argument stands for NULL elements, which are left out otherwise. */
  private static @Nullable String join(Row in) {
    if (in.value(0) == null || in.value(1) == null) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    String separator = "";
    for (Cursor elements = new Cursor(in.text(0)); elements.hasNext(); ) {
      String element = elements.next();
      String written = element == null ? (String) in.value(2) : element;
      if (written != null) {
        in.workspace().reserveBuilder((long) text.length() + separator.length() + written.length());
        text.append(separator).append(written);
        separator = in.text(1);
      }
    }
    return text.toString();
  }

  private static @Nullable Integer position(Row in) {
    if (in.value(0) == null) {
      return null;
    } else if (in.value(2) == null) {
      throw ErrorCode.INVALID_ARGUMENT.error("array_position cannot start at NULL.");
    }
    String sought = in.element(1);
    Cursor elements = new Cursor(in.text(0));
    for (int place = 1; elements.hasNext(); place++) {
      if (Elements.same(elements.next(), sought, in.type(1)) && place >= in.integer(2)) {
        return place;
      }
    }
    return null;
  }

  private static @Nullable String positions(Row in) {
    if (in.value(0) == null) {
      return null;
    }
    String sought = in.element(1);
    ArrayBuilder places = new ArrayBuilder(in.workspace());
    Cursor elements = new Cursor(in.text(0));
    for (int place = 1; elements.hasNext(); place++) {
      if (Elements.same(elements.next(), sought, in.type(1))) {
        places.add(Integer.toString(place));
      }
    }
    return places.build();
  }

  /** Whether some element of the second array is in the first, or else whether all are. */
  private static Declaration.Body sharing(CallSite call, boolean some) {
    Function<String, Elements.Lookup> lookups =
        Elements.Lookup.keptIn(call.workspace(), call.argument(0).type().elementType());
    return in -> {
      Elements.Lookup first = lookups.apply(in.text(0));
      for (Cursor elements = new Cursor(in.text(1)); elements.hasNext(); ) {
        in.workspace().checkpoint();
        if (first.has(elements.next()) == some) {
          return some;
        }
      }
      return !some;
    };
  }
}
