package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Declaration.listed;
import static io.rollcall.internal.executor.expression.Declaration.operation;
import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.cast;
import static io.rollcall.internal.executor.expression.Expressions.literal;
import static io.rollcall.internal.executor.expression.Expressions.text;
import static io.rollcall.internal.executor.expression.Expressions.typeOf;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.VARCHAR;

import io.rollcall.internal.executor.memory.Latest;
import io.rollcall.internal.executor.memory.Utf8;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.Wildcard;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.List;
import java.util.stream.Stream;

/** The functions on text. {@link Texts} does their work. */
final class TextFunctions {
  private static final long BYTES_PER_SYMBOL = 16;
  private static final Expression SPACE = text(" ");
  private static final Expression ALL = bigint(Long.MAX_VALUE);

  static final List<Declaration> DECLARED =
      List.of(
          function("upper")
              .takes(VARCHAR)
              .described("The text in upper case", "upper('a')")
              .by(in -> Texts.map(in.text(0), Character::toUpperCase)),
          function("lower")
              .takes(VARCHAR)
              .described("The text in lower case", "lower('A')")
              .by(in -> Texts.map(in.text(0), Character::toLowerCase)),
          function("initcap")
              .takes(VARCHAR)
              .described("The text with each word capitalised", "initcap('a b')")
              .by(in -> Texts.capitalize(in.text(0))),
          function("reverse")
              .takes(VARCHAR)
              .described("The text backwards", "reverse('abc')")
              .by(in -> new StringBuilder(in.text(0)).reverse().toString()),
          function("length", "char_length", "character_length")
              .takes(VARCHAR)
              .gives(INTEGER)
              .described("The number of characters", "length('abc')")
              .by(in -> Texts.length(in.text(0))),
          function("||")
              .sentAs("concat")
              .takes(VARCHAR, VARCHAR)
              .reservingItself()
              .by(in -> Texts.concat(in.workspace(), in.text(0), in.text(1))),
          function("concat")
              .takes(printed(1))
              .gives(VARCHAR)
              .described("The arguments joined, passing over NULLs", "concat('a', 1)")
              .as((texts, type) -> joined(texts.stream().map(TextFunctions::asPrinted))),
          function("concat_ws")
              .takes(printed(2))
              .gives(VARCHAR)
              .described(
                  "The later arguments joined, with the first between them",
                  "concat_ws(',', 'a', 'b')")
              .as(
                  (texts, type) ->
                      separated(asPrinted(texts.get(0)), texts.subList(1, texts.size()))),
          function("format")
              .takes(printed(1))
              .gives(VARCHAR)
              .described(
                  "The template with the values in place of %s, %I and %L",
                  "format('%s of %s', 1, 2)")
              .as(
                  (in, type) ->
                      call("format", type, in.stream().map(TextFunctions::asPrinted).toList())),
          operation("format")
              .takes(Signature.repeatingLast(VARCHAR))
              .passingNulls()
              .by(Formats::format),
          function("quote_ident")
              .takes(VARCHAR)
              .described("The name, in double quotes if SQL needs them", "quote_ident('a b')")
              .as((in, type) -> unlessNull(in.get(0), call("format", type, text("%I"), in.get(0)))),
          function("quote_literal")
              .takes(VARCHAR)
              .described("The text as a literal of SQL", "quote_literal('a')")
              .as((in, type) -> unlessNull(in.get(0), call("format", type, text("%L"), in.get(0)))),
          function("quote_nullable")
              .takes(VARCHAR)
              .described("The text as a literal of SQL, or the word NULL", "quote_nullable(NULL)")
              .as((in, type) -> call("format", type, text("%L"), in.get(0))),
          function("ascii")
              .takes(VARCHAR)
              .gives(INTEGER)
              .described("The code of the first character", "ascii('a')")
              .by(in -> in.text(0).isEmpty() ? 0 : in.text(0).codePointAt(0)),
          function("chr")
              .takes(BIGINT)
              .gives(VARCHAR)
              .described("The character with that code", "chr(65)")
              .by(in -> Texts.character(in.integer(0))),
          function("octet_length")
              .takes(VARCHAR)
              .gives(INTEGER)
              .described("The number of bytes, in UTF-8", "octet_length('é')")
              .by(in -> Utf8.length(in.text(0))),
          function("bit_length")
              .takes(VARCHAR)
              .gives(INTEGER)
              .described("The number of bits, in UTF-8", "bit_length('é')")
              .as(
                  (in, type) ->
                      call(
                          "multiply",
                          type,
                          call("octet_length", type, in),
                          literal(Byte.SIZE, type))),
          function("ltrim")
              .takes(VARCHAR)
              .optionally(SPACE)
              .described(
                  "The text without leading spaces, or other given characters", "ltrim(' a')")
              .reservingItself()
              .by(in -> Texts.trimStart(in.workspace(), in.text(0), in.text(1))),
          function("rtrim")
              .takes(VARCHAR)
              .optionally(SPACE)
              .described(
                  "The text without trailing spaces, or other given characters", "rtrim('a ')")
              .reservingItself()
              .by(in -> Texts.trimEnd(in.workspace(), in.text(0), in.text(1))),
          function("btrim")
              .takes(VARCHAR)
              .optionally(SPACE)
              .described("The text without those characters at either end", "btrim('xax', 'x')")
              .as((in, type) -> call("rtrim", type, call("ltrim", type, in), in.get(1))),
          listed("trim(' a ')", "The text without spaces at either end"),
          function("left")
              .takes(VARCHAR, BIGINT)
              .described("The first characters", "left('abc', 2)")
              .reservingItself()
              .by(in -> Texts.left(in.workspace(), in.text(0), in.integer(1))),
          function("right")
              .takes(VARCHAR, BIGINT)
              .described("The last characters", "right('abc', 2)")
              .reservingItself()
              .by(in -> Texts.right(in.workspace(), in.text(0), in.integer(1))),
          function("substring", "substr")
              .takes(VARCHAR, BIGINT)
              .optionally(ALL)
              .described("The characters from a position, counted from 1", "substring('abc', 2, 1)")
              .reservingItself()
              .by(in -> Texts.substring(in.workspace(), in.text(0), in.integer(1), in.integer(2))),
          function("split_part")
              .takes(VARCHAR, VARCHAR, BIGINT)
              .described(
                  "One field of a delimited text, counted from 1", "split_part('a.b', '.', 2)")
              .reservingItself()
              .by(in -> Texts.splitPart(in.workspace(), in.text(0), in.text(1), in.integer(2))),
          function("repeat")
              .takes(VARCHAR, BIGINT)
              .described("The text, several times", "repeat('ab', 2)")
              .reservingItself()
              .by(in -> Texts.repeat(in.workspace(), in.text(0), in.integer(1))),
          function("replace")
              .takes(VARCHAR, VARCHAR, VARCHAR)
              .described("The text with each occurrence replaced", "replace('abc', 'b', 'x')")
              .reservingItself()
              .by(in -> Texts.replace(in.workspace(), in.text(0), in.text(1), in.text(2))),
          function("translate")
              .takes(VARCHAR, VARCHAR, VARCHAR)
              .described(
                  "The text with characters exchanged one for one", "translate('abc', 'ab', 'xy')")
              .by(in -> Texts.translate(in.text(0), in.text(1), in.text(2))),
          function("lpad")
              .takes(VARCHAR, BIGINT)
              .optionally(SPACE)
              .described("The text, padded on the left to a length", "lpad('7', 3, '0')")
              .reservingItself()
              .by(in -> Texts.pad(in.workspace(), in.text(0), in.integer(1), in.text(2), true)),
          function("rpad")
              .takes(VARCHAR, BIGINT)
              .optionally(SPACE)
              .described("The text, padded on the right to a length", "rpad('7', 3, '0')")
              .reservingItself()
              .by(in -> Texts.pad(in.workspace(), in.text(0), in.integer(1), in.text(2), false)),
          function("strpos")
              .sentAs("position")
              .takes(VARCHAR, VARCHAR)
              .gives(INTEGER)
              .described("Where the second text begins in the first, or 0", "strpos('abc', 'b')")
              .by(in -> Texts.position(in.text(0), in.text(1))),
          function("locate")
              .takes(VARCHAR, VARCHAR)
              .gives(INTEGER)
              .described("Where the first text begins in the second, or 0", "locate('b', 'abc')")
              .as((in, type) -> call("position", type, in.get(1), in.get(0))),
          listed("position('b' IN 'abc')", "Where the first text begins in the second, or 0"),
          function("starts_with", "^@")
              .takes(VARCHAR, VARCHAR)
              .gives(BOOLEAN)
              .described("Whether the text starts so", "starts_with('abc', 'a')")
              .by(in -> in.text(0).startsWith(in.text(1))),
          function("ends_with")
              .takes(VARCHAR, VARCHAR)
              .gives(BOOLEAN)
              .described("Whether the text ends so", "ends_with('abc', 'c')")
              .by(in -> in.text(0).endsWith(in.text(1))),
          operation("like")
              .takes(VARCHAR, VARCHAR, VARCHAR)
              .gives(BOOLEAN)
              .byEach(TextFunctions::like));

  private TextFunctions() {}

  /**
   * At least that many values of any type. Truth values stay, since a cast spells them otherwise.
   */
  private static Signature printed(int least) {
    return given ->
        given.size() < least
            ? null
            : given.stream().map(type -> BOOLEAN.equals(type) ? BOOLEAN : VARCHAR).toList();
  }

  private static Expression asPrinted(Expression value) {
    return typeOf(value).equals(BOOLEAN)
        ? call("left", VARCHAR, cast(value, VARCHAR), bigint(1))
        : value;
  }

  private static Expression unlessNull(Expression value, Expression result) {
    return call("case", VARCHAR, call("is_null", BOOLEAN, value), literal(null, VARCHAR), result);
  }

  private static Expression joined(Stream<Expression> texts) {
    return texts
        .map(each -> call("coalesce", VARCHAR, each, text("")))
        .reduce((left, right) -> call("concat", VARCHAR, left, right))
        .orElseThrow();
  }

  /** Puts the separator before each value that is not NULL, and cuts the first one off. */
  private static Expression separated(Expression separator, List<Expression> texts) {
    Expression all =
        joined(texts.stream().map(each -> call("concat", VARCHAR, separator, asPrinted(each))));
    Expression skipped = cast(call("length", INTEGER, separator), BIGINT);
    return call("substring", VARCHAR, all, call("add", BIGINT, skipped, bigint(1)), ALL);
  }

  static Latest<Wildcard> likePatterns(Workspace room) {
    return new Latest<>(
        room, (pattern, escape) -> BYTES_PER_SYMBOL * pattern.length(), Wildcard::like);
  }

  private static Declaration.Body like(CallSite call) {
    Latest<Wildcard> patterns = likePatterns(call.workspace());
    return in -> {
      Texts.checkSearch(in.text(0), in.text(1));
      return patterns.of(in.text(1), in.text(2)).matches(in.text(0));
    };
  }
}
