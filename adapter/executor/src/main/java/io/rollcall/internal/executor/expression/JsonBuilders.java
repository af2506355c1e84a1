package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.JSON;
import static io.rollcall.internal.protocol.DataType.JSONB;

import io.rollcall.internal.executor.json.Json;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.protocol.Vector;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that make JSON of other values, spaced as PostgreSQL spaces each. */
final class JsonBuilders {
  static final List<Declaration> DECLARED =
      Stream.concat(of(JSON, "json"), of(JSONB, "jsonb")).toList();

  private final Json out;
  private final Row in;
  private final Zone zone;

  private JsonBuilders(Row in, Zone zone) {
    this.in = in;
    this.zone = zone;
    out = new Json(in.workspace());
  }

  private static Stream<Declaration> of(DataType json, String name) {
    return Stream.of(
        building(
            json,
            function("to_" + name)
                .takes(given -> given.size() == 1 ? Signature.asGiven(given) : null)
                .described("The value as JSON", "to_" + name + "(1.5)"),
            each -> each.argument(0)),
        building(
            json,
            function(name + "_build_array")
                .takes(Signature::asGiven)
                .passingNulls()
                .described("A JSON array of the arguments", name + "_build_array(1, 'a')"),
            JsonBuilders::array),
        building(
            json,
            function(name + "_build_object")
                .takes(given -> given.size() % 2 == 0 ? Signature.asGiven(given) : null)
                .passingNulls()
                .described(
                    "A JSON object of alternating keys and values", name + "_build_object('a', 1)"),
            JsonBuilders::object),
        function("array_to_" + name)
            .takes(Elements.givenAnArray(Elements.Role.ARRAY))
            .gives(json)
            .inZone()
            .as((in, type) -> call("to_" + name, type, in)));
  }

  private static Declaration building(
      DataType json, Declaration.Builder function, Consumer<JsonBuilders> writer) {
    return function
        .gives(json)
        .inZone()
        .reservingItself()
        .byEach(
            call -> {
              Zone zone = TimeFunctions.zone(call, call.arguments().size() - 1);
              return in -> {
                JsonBuilders builder = new JsonBuilders(in, zone);
                writer.accept(builder);
                String text = builder.out.toString();
                return json.equals(JSONB) ? Json.canonical(text, in.workspace()) : text;
              };
            });
  }

  private void array() {
    out.raw("[");
    for (int a = 0; a < in.size() - 1; a++) {
      out.next(", ");
      argument(a);
    }
    out.raw("]");
  }

  private void object() {
    out.raw("{");
    for (int a = 0; a < in.size() - 1; a += 2) {
      out.next(", ");
      key(in.element(a), in.type(a));
      argument(a + 1);
    }
    out.raw("}");
  }

  private void argument(int index) {
    value(in.element(index), in.type(index));
  }

  private void key(@Nullable String element, DataType type) {
    if (element == null || type.isArray() || type.isJson()) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "The key of a JSON object cannot be %s.", element == null ? "NULL" : type);
    }
    out.string(plain(element, type)).raw(" : ");
  }

  /** The value is as an array holds it. */
  private void value(@Nullable String element, DataType type) {
    if (element == null) {
      out.raw("null");
    } else if (type.isArray()) {
      elements(element, type.elementType());
    } else if (type.isJson()
        || type.equals(BOOLEAN)
        || (type.kind().isNumeric() && Character.isDigit(element.charAt(element.length() - 1)))) {
      out.raw(plain(element, type));
    } else {
      out.string(plain(element, type));
    }
  }

  private void elements(String array, DataType type) {
    out.raw("[");
    for (ArrayText.Cursor elements = new ArrayText.Cursor(array); elements.hasNext(); ) {
      in.workspace().checkpoint();
      out.next(",");
      value(elements.next(), type);
    }
    out.raw("]");
  }

  /** Times are those of ISO 8601, with the minutes of their offset. */
  private String plain(String element, DataType type) {
    if (type.kind() != Kind.TIMESTAMP) {
      return type.equals(BOOLEAN) ? Boolean.toString(element.equals("t")) : element;
    }
    Vector time = Vector.of(type, 1);
    ValueText.parse(element, time, 0);
    return ValueText.format(time, 0, zone)
        .replaceFirst(" ", "T")
        .replaceFirst("(:[\\d.]+[+-]\\d\\d)( BC)?$", "$1:00$2");
  }
}
