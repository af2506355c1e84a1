package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.literal;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.JSON;
import static io.rollcall.internal.protocol.DataType.JSONB;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static io.rollcall.internal.protocol.DataType.arrayOf;

import io.rollcall.internal.executor.json.Json;
import io.rollcall.internal.executor.json.JsonEdits;
import io.rollcall.internal.executor.json.JsonSearch;
import io.rollcall.internal.protocol.ArrayText;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.JsonValue;
import io.rollcall.internal.protocol.JsonValue.Member;
import io.rollcall.internal.protocol.JsonValue.ValueType;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that read and change JSON. Text is taken for JSON wherever that is wanted. */
final class JsonFunctions {
  private static final DataType TEXTS = arrayOf(VARCHAR);

  /** An element of an array of text, as a string in a list or a set. */
  private static final long BYTES_PER_PATH_CHARACTER = 50;

  static final List<Declaration> DECLARED =
      Stream.of(readers(JSON, "json"), readers(JSONB, "jsonb"), tests(), edits())
          .flatMap(List::stream)
          .toList();

  private JsonFunctions() {}

  private static List<Declaration> readers(DataType json, String name) {
    String example = "('{\"a\": [1]}'";
    Stream<Declaration> others =
        Stream.of(
            function(name + "_typeof")
                .takes(json)
                .gives(VARCHAR)
                .reservingItself()
                .described(
                    "object, array, string, number, boolean or null",
                    name + "_typeof" + example + ")")
                .by(in -> value(in, 0).type().name().toLowerCase(Locale.ROOT)),
            function(name + "_array_length")
                .takes(json)
                .gives(INTEGER)
                .described(
                    "The number of elements of a JSON array", name + "_array_length('[1, 2]')")
                .by(in -> only(ValueType.ARRAY, in).size()),
            function(name + "_strip_nulls")
                .takes(json)
                .described(
                    "The JSON without the fields that are null",
                    name + "_strip_nulls('{\"a\": null}')")
                .by(in -> spelled(new Json(in.workspace()).withoutNulls(value(in, 0)), in)),
            function("$" + name + "_object_keys")
                .sentAs(name + "_keys")
                .takes(json)
                .gives(TEXTS)
                .by(in -> members(in, ValueType.OBJECT, Member::name)));
    return Stream.of(parts(json, name, false), parts(json, name, true), others)
        .flatMap(each -> each)
        .toList();
  }

  /** Each of these gives JSON, and has a twin that gives text. */
  private static Stream<Declaration> parts(DataType json, String name, boolean asText) {
    DataType type = asText ? VARCHAR : json;
    String suffix = asText ? "_text" : "";
    String arrow = asText ? ">>" : ">";
    String extract = name + "_extract_path" + suffix;
    return Stream.of(
        function("-" + arrow)
            .sentAs(name + "_field" + suffix)
            .takes(json, VARCHAR)
            .gives(type)
            .reservingItself()
            .by(in -> part(value(in, 0).field(in.text(1)), asText, in)),
        function("-" + arrow)
            .sentAs(name + "_element" + suffix)
            .takes(json, BIGINT)
            .gives(type)
            .reservingItself()
            .by(in -> part(element(in), asText, in)),
        function("#" + arrow)
            .sentAs(name + "_path" + suffix)
            .takes(json, TEXTS)
            .gives(type)
            .reservingItself()
            .by(in -> part(JsonSearch.at(value(in, 0), in.text(1)), asText, in)),
        function(extract)
            .takes(Signature.repeatingLast(json, VARCHAR))
            .gives(type)
            .described(
                "What is at a path of keys and indexes, as " + (asText ? "text" : "JSON"),
                extract + "('{\"a\": [1]}', 'a', '0')")
            .as(
                (in, result) ->
                    call(
                        name + "_path" + suffix,
                        result,
                        in.get(0),
                        call("array", TEXTS, in.subList(1, in.size())))),
        function("$" + name + "_array_elements" + suffix)
            .sentAs(name + "_elements" + suffix)
            .takes(json)
            .gives(arrayOf(type))
            .by(in -> members(in, ValueType.ARRAY, member -> part(member.value(), asText, in))),
        function("$" + name + "_each_values" + suffix)
            .sentAs(name + "_values" + suffix)
            .takes(json)
            .gives(arrayOf(type))
            .by(in -> members(in, ValueType.OBJECT, member -> part(member.value(), asText, in))));
  }

  private static List<Declaration> tests() {
    return List.of(
        function("@>", "jsonb_contains")
            .sentAs("jsonb_contains")
            .takes(JSONB, JSONB)
            .gives(BOOLEAN)
            .by(in -> JsonSearch.contains(value(in, 0), value(in, 1), in.workspace())),
        function("<@")
            .takes(JSONB, JSONB)
            .gives(BOOLEAN)
            .as((in, type) -> call("jsonb_contains", type, in.get(1), in.get(0))),
        function("jsonb_exists", "?")
            .takes(JSONB, VARCHAR)
            .gives(BOOLEAN)
            .described(
                "Whether the text is a key of the object, or a string of the array",
                "jsonb_exists('{\"a\": 1}', 'a')")
            .by(in -> JsonSearch.has(value(in, 0), in.text(1))),
        function("jsonb_exists_any", "?|")
            .takes(JSONB, TEXTS)
            .gives(BOOLEAN)
            .described(
                "Whether one of the texts is a key", "jsonb_exists_any('{\"a\": 1}', '{a,b}')")
            .by(in -> someKey(in, true)),
        function("jsonb_exists_all", "?&")
            .takes(JSONB, TEXTS)
            .gives(BOOLEAN)
            .described(
                "Whether each of the texts is a key", "jsonb_exists_all('{\"a\": 1}', '{a,b}')")
            .by(in -> !someKey(in, false)),
        function("$item")
            .takes(JSONB, VARCHAR)
            .as(
                (in, type) ->
                    call("jsonb_path", type, in.get(0), call("array", TEXTS, in.get(1)))));
  }

  private static List<Declaration> edits() {
    return List.of(
        function("||")
            .sentAs("jsonb_concat")
            .takes(
                given ->
                    (given.size() == 2
                            && given.stream().allMatch(type -> type == null || type.equals(JSONB)))
                        ? List.of(JSONB, JSONB)
                        : null)
            .by(in -> edit(in).concat(value(in, 0), value(in, 1))),
        function("$json_without")
            .takes(JSONB, VARCHAR)
            .as(
                (in, type) ->
                    call(
                        "case",
                        type,
                        call("is_null", BOOLEAN, in.get(1)),
                        literal(null, type),
                        call(
                            "jsonb_without_keys",
                            type,
                            in.get(0),
                            call("array", TEXTS, in.get(1))))),
        function("$json_without")
            .sentAs("jsonb_without_keys")
            .takes(JSONB, TEXTS)
            .by(in -> edit(in).without(value(in, 0), new HashSet<>(path(in))::contains)),
        function("$json_without")
            .sentAs("jsonb_without_element")
            .takes(JSONB, BIGINT)
            .by(in -> edit(in).withoutElement(value(in, 0), in.integer(1))),
        function("#-")
            .sentAs("jsonb_without_path")
            .takes(JSONB, TEXTS)
            .by(in -> edit(in).set(value(in, 0), path(in), null, false)),
        function("jsonb_set")
            .takes(JSONB, TEXTS, JSONB)
            .optionally(literal(true, BOOLEAN))
            .described("The JSON with a value at a path", "jsonb_set('{\"a\": 1}', '{a}', '2')")
            .by(in -> edit(in).set(value(in, 0), path(in), value(in, 2), in.integer(3) != 0)),
        function("jsonb_pretty")
            .takes(JSONB)
            .gives(VARCHAR)
            .described("The JSON, indented", "jsonb_pretty('{\"a\": 1}')")
            .by(in -> new Json(in.workspace()).pretty(value(in, 0), "").toString()));
  }

  private static JsonValue value(Row in, int argument) {
    return JsonValue.of(in.text(argument));
  }

  private static JsonEdits edit(Row in) {
    return new JsonEdits(in.workspace());
  }

  private static List<@Nullable String> path(Row in) {
    in.workspace().reserve(BYTES_PER_PATH_CHARACTER * in.text(1).length());
    return ArrayText.elements(in.text(1));
  }

  private static String spelled(Json text, Row in) {
    return in.type(0).equals(JSONB)
        ? Json.canonical(text.toString(), in.workspace())
        : text.toString();
  }

  /** PostgreSQL holds a scalar of JSONB as an array of one. */
  private static @Nullable JsonValue element(Row in) {
    JsonValue value = value(in, 0);
    boolean itself =
        in.type(0).equals(JSONB) && value.isScalar() && (in.integer(1) == 0 || in.integer(1) == -1);
    return itself ? value : value.element(in.integer(1));
  }

  private static @Nullable String part(@Nullable JsonValue value, boolean asText, Row in) {
    if (value == null || (asText && value.type() == ValueType.NULL)) {
      return null;
    }
    in.workspace().reserveBuilder(value.length());
    return (asText && value.type() == ValueType.STRING) ? value.string() : value.toString();
  }

  private static JsonValue only(ValueType type, Row in) {
    JsonValue value = value(in, 0);
    if (value.type() != type) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "The JSON %.60s is no %s.",
          in.text(0).replace('\n', ' '), type.name().toLowerCase(Locale.ROOT));
    }
    return value;
  }

  private static String members(
      Row in, ValueType type, Function<Member, @Nullable String> element) {
    ArrayBuilder array = new ArrayBuilder(in.workspace());
    only(type, in).forEach(member -> array.add(element.apply(member)));
    return array.build();
  }

  /** Whether some key of the array is there, or is missing. NULLs are passed over. */
  private static boolean someKey(Row in, boolean there) {
    JsonValue value = value(in, 0);
    for (ArrayText.Cursor keys = new ArrayText.Cursor(in.text(1)); keys.hasNext(); ) {
      in.workspace().checkpoint();
      String key = keys.next();
      if (key != null && JsonSearch.has(value, key) == there) {
        return true;
      }
    }
    return false;
  }
}
